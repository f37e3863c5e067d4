package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// newProgress returns a function that shows each phase: on a terminal as a bar with the
// time left, and elsewhere as a line now and then.
func newProgress() func(phase string, done float64) {
	const ticks, lineEvery = 1000, 10 * time.Second
	var (
		current string
		bar     *progressbar.ProgressBar
		printed time.Time
	)
	terminal := term.IsTerminal(int(os.Stderr.Fd()))
	return func(phase string, done float64) {
		switch {
		case terminal:
			if phase != current {
				if bar != nil {
					_ = bar.Finish()
				}
				bar = progressbar.NewOptions(ticks, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(phase),
					progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
			}
			_ = bar.Set(int(done * ticks))
		case phase != current || time.Since(printed) > lineEvery:
			fmt.Fprintf(os.Stderr, "%s: %.0f%%\n", phase, 100*done)
			printed = time.Now()
		}
		current = phase
	}
}
