package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/arcline"
	"example.com/arcline/english"
)

const (
	// sentenceProbe names the probe that parses a sentence at a time. The others are parts.
	sentenceProbe = "sentences"
	// sentenceWords is the length of the sentences that it times: an ordinary one's.
	sentenceWords = 20
)

// A probeMode is the child process in which a comparison times the library, so that it has
// one core and empty caches. It prints seconds, as the peers do, and perhaps allocations.
type probeMode struct {
	Name string `arg:""`
	File string `arg:""`
}

// Run is called by kong.
func (p *probeMode) Run() error {
	m, err := english.Model()
	if err != nil {
		return err
	}
	data, err := os.ReadFile(p.File)
	if err != nil {
		return err
	}
	in := &material{text: string(data)}
	if p.Name == sentenceProbe {
		r, err := timeSentences(m, in.text)
		fmt.Println(r.took.Seconds(), r.allocations)
		return err
	}
	i := slices.IndexFunc(parts, func(q part) bool { return q.name == p.Name })
	if i < 0 {
		return fmt.Errorf("no part is called %q", p.Name)
	}
	start := time.Now()
	err = parts[i].run(m, in)
	fmt.Println(time.Since(start).Seconds())
	return err
}

// timeSentences parses each distinct line once, as a server would, and returns the medians
// for those that are one sentence of sentenceWords words.
func timeSentences(m *arcline.Model, lines string) (result, error) {
	var times []time.Duration
	var allocations []uint64
	var before, after runtime.MemStats
	seen := map[string]bool{}
	for line := range strings.Lines(lines) {
		if seen[line] {
			continue
		}
		seen[line] = true
		runtime.ReadMemStats(&before)
		start := time.Now()
		sentences, err := m.Parse(context.Background(), line)
		took := time.Since(start)
		runtime.ReadMemStats(&after)
		if err != nil {
			return result{}, err
		}
		if len(sentences) == 1 && len(sentences[0].Words) == sentenceWords {
			times, allocations = append(times, took), append(allocations, after.Mallocs-before.Mallocs)
		}
	}
	if len(times) == 0 {
		return result{}, fmt.Errorf("no sentence has %d words", sentenceWords)
	}
	return result{median(times), median(allocations)}, nil
}

func median[T time.Duration | uint64](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}
