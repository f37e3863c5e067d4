//go:build !unix

package main

import "time"

var started = time.Now()

// processorTime is elapsed time here, because Windows counts processor time in ticks of 16 ms.
func processorTime() time.Duration { return time.Since(started) }
