package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"

	"example.com/arcline/internal/stage"
)

// The heap may grow by this much over the loaded model before the collector works harder.
const (
	baseBytes   = 64 << 20 // the largest record, and its output
	workerBytes = 16 << 20 // caches and matrices
)

// tuneCollector lets a small heap grow further than Go would before it is collected, and
// holds a large one down. GOGC and GOMEMLIMIT override it.
func tuneCollector(workers int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	inUse := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(inUse)
	debug.SetGCPercent(200)
	debug.SetMemoryLimit(int64(inUse[0].Value.Uint64()) + baseBytes + int64(stage.Workers(workers))*workerBytes)
}
