package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/arcline/eval"
	"example.com/arcline/train"
)

// show prints a line for each epoch and, on a terminal, a bar with the time left. The
// function that it returns waits for training to end, and gives the best epoch.
func show(t *train.Trainer) (wait func() train.Epoch) {
	const ticks = 1000
	fmt.Fprintf(os.Stderr, "training on %d sentences, checking on %d; workers: %d\n", len(t.Train), len(t.Dev), t.Workers)
	bar := progressbar.NewOptions(ticks,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetPredictTime(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	var wg sync.WaitGroup
	var drawing sync.Mutex // the bar's Clear takes no lock of its own
	wg.Go(func() {
		phase := ""
		for cost := range t.Costs() {
			drawing.Lock()
			if cost.Phase != phase {
				phase = cost.Phase
				bar.Reset()
				bar.Describe(phase)
			}
			if cost.Words > 0 {
				bar.Describe(fmt.Sprintf("%s: %d words", phase, cost.Words))
			}
			_ = bar.Set(min(int(cost.Done*ticks), ticks-1))
			drawing.Unlock()
		}
	})
	var best train.Epoch
	wg.Go(func() {
		for e := range t.Epochs() {
			mark := ""
			if e.Best {
				best, mark = e, "  *"
			}
			drawing.Lock()
			_ = bar.Clear()
			left := e.Left.Round(time.Second)
			fmt.Fprintf(os.Stderr, "epoch %2d/%d  loss %.3f  %s  %s left%s\n", e.Number, e.Of, e.Loss, summary(e.Scores), left, mark)
			drawing.Unlock()
		}
	})
	return func() train.Epoch {
		wg.Wait()
		_ = bar.Finish()
		return best
	}
}

func summary(s eval.Scores) string {
	if s.Root.System == 0 { // a model that only tags
		return fmt.Sprintf("UPOS %.2f  all tags %.2f", 100*s.UPOS.F1(), 100*s.AllTags.F1())
	}
	return fmt.Sprintf("UPOS %.2f  UAS %.2f  LAS %.2f  exact %.2f  root %.2f",
		100*s.UPOS.F1(), 100*s.UAS.F1(), 100*s.LAS.F1(), 100*s.ExactMatch.F1(), 100*s.Root.F1())
}
