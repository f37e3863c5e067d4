package train

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/arcline/eval"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
)

// trainNetwork runs the epochs of the tagger and the parser.
func (t *Trainer) trainNetwork(ctx context.Context) error {
	n := newNetwork(&t.Options, t.parses)
	optimizer := nn.NewOptimizer(n.params, t.Config.schedule(), t.Workers)
	var best float64
	for number := 1; number <= t.Config.Epochs; number++ {
		e := Epoch{Number: number, Of: t.Config.Epochs}
		began := time.Now()
		var err error
		if e.Loss, err = t.pass(ctx, n, optimizer, number); err != nil {
			return err
		}
		m := n.freeze()
		m.Lexer = t.lexer
		if e.Scores, err = Evaluate(ctx, m, t.Dev); err != nil {
			return err
		}
		if e.Best = t.merit(e.Scores) >= best; e.Best {
			best = t.merit(e.Scores)
			if err := t.keep(m, e.Scores); err != nil {
				return err
			}
		}
		e.Took = time.Since(began)
		e.Left = e.Took * time.Duration(e.Of-number)
		t.epochs.add(e)
	}
	return nil
}

// merit is what the best epoch has most of.
func (t *Trainer) merit(s eval.Scores) float64 {
	if t.parses {
		return s.LAS.F1()
	}
	return s.AllTags.F1()
}

// pass trains for one epoch, and returns its mean loss.
func (t *Trainer) pass(ctx context.Context, n *network, optimizer *nn.Optimizer, epoch int) (float64, error) {
	c := t.Config
	sentences := t.sample(epoch)
	words := float64(countWords(sentences))
	var seen, total float64
	// A lone worker still takes two shards, whose matrices then fit its cache.
	for shards, size := range steps(sentences, c.StepWords, max(t.Workers, 2)) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		seen += float64(size)
		done := (float64(epoch-1) + seen/words) / float64(c.Epochs)
		optimizer.Pace = c.pace(done)
		loss, err := optimizer.Step(len(shards), func(tape *nn.Tape, i int) { n.loss(tape, shards[i]) })
		if err != nil {
			return 0, err
		}
		loss *= float64(c.StepWords)
		total += loss
		t.costs.add(Cost{Phase: "parser", Epoch: epoch, Done: done, Loss: loss / float64(size)})
	}
	return total / words, nil
}

// sample returns the sentences of one epoch, in an order fixed by the seed.
func (t *Trainer) sample(epoch int) []*syntax.Sentence {
	sentences := slices.Repeat(t.Train, passes(countWords(t.Train)))
	rng := rand.New(rand.NewPCG(t.Config.Seed, uint64(epoch)))
	rng.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	return sentences
}
