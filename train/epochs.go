package train

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/arcline"
	"example.com/arcline/eval"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/sealed"
	"example.com/arcline/syntax"
)

// ErrDiverged is wrapped by the error of a run whose loss grew out of bounds.
var ErrDiverged = nn.ErrDiverged

// trainNetwork runs the epochs of the tagger and the parser.
func (t *Trainer) trainNetwork(ctx context.Context) (err error) {
	// A failure to save outranks an interrupt, whose message says that the model is kept.
	defer func() { err = cmp.Or(t.saving.Wait(), err) }()
	n, err := t.newLearner(ctx)
	if err != nil {
		return err
	}
	optimizer := nn.NewOptimizer(n.params, n.config.schedule(), t.Workers)
	if err := t.restore(optimizer); err != nil {
		return err
	}
	for {
		p, number := t.Config.planAfter(t.state.History), len(t.state.History)+1
		if number > p.last {
			return nil
		}
		if err := t.epoch(ctx, n, optimizer, p, number); err != nil {
			return err
		}
	}
}

// epoch trains for one pass, scores the result, and keeps it if it is the best.
func (t *Trainer) epoch(ctx context.Context, n *learner, optimizer *nn.Optimizer, p plan, number int) (err error) {
	began := time.Now()
	e := Epoch{Number: number, Of: p.last}
	if e.Loss, err = t.pass(ctx, n, optimizer, p, number); err != nil {
		return err
	}
	frozen, m := n.Freeze(), &arcline.Model{Lexer: t.lexer}
	m.Tagger, m.Parser = sealed.Split(frozen)
	if e.Scores, err = t.evaluate(ctx, m); err != nil {
		return err
	}
	if err := t.cached.err(); err != nil {
		return err
	}
	e.Best = !t.devDecides() || t.leads(e)
	if e.Best {
		if t.devDecides() {
			frozen.Calibrate(t.Dev)
		}
		if err := t.keep(m, e.Scores); err != nil {
			return err
		}
	}
	e.Took = time.Since(began)
	e.Left = e.Took * time.Duration(e.Of-number)
	t.state.History = append(t.state.History, e)
	return t.save(optimizer, e)
}

// leads reports whether no earlier epoch did better than e. The best of many noisy scores flatters
// its epoch, so the last, which has cooled down, may be behind by the dev set's standard error.
func (t *Trainer) leads(e Epoch) bool {
	merit := t.merit(e.Scores)
	if e.Number == e.Of {
		merit += math.Sqrt(merit * (1 - merit) / float64(e.Scores.Words.Gold))
	}
	return !slices.ContainsFunc(t.state.History, func(old Epoch) bool { return t.merit(old.Scores) > merit })
}

// merit is what the best epoch has most of.
func (t *Trainer) merit(s eval.Scores) float64 {
	if t.parses {
		return s.LAS.F1()
	}
	return s.AllTags.F1()
}

// pass trains for one epoch, and returns its mean loss.
func (t *Trainer) pass(ctx context.Context, n *learner, optimizer *nn.Optimizer, p plan, epoch int) (float64, error) {
	c := t.Config
	var extra []*syntax.Sentence
	if t.labelled != nil {
		var err error
		if extra, err = t.labelled.draw(epoch-1, c.LabelledWords, c.Seed); err != nil {
			return 0, err
		}
	}
	sentences := t.sample(epoch, extra...)
	words := float64(countWords(sentences))
	epochsDone := func(s nn.Step) float64 { return float64(epoch-1) + float64(s.Seen)/words }
	fullPace := float32(1)
	if t.From != nil {
		fullPace = c.FineTune
	}
	var total float64
	err := nn.Loop[*syntax.Sentence]{
		Optimizer: optimizer,
		Batching:  nn.ByLength(func(s *syntax.Sentence) int { return len(s.Words) }, c.StepWords, t.Workers),
		Loss:      n.loss,
		Pace:      func(s nn.Step) float32 { return fullPace * p.pace(epochsDone(s)) },
		Progress: func(s nn.Step) {
			loss := s.Loss * float64(c.StepWords)
			total += loss
			t.costs.add(Cost{Phase: "parser", Epoch: epoch, Done: epochsDone(s) / float64(p.last), Loss: loss / float64(s.Size)})
		},
	}.Epoch(ctx, sentences)
	return total / words, err
}

// sample returns the sentences of one epoch, in an order fixed by the seed.
func (t *Trainer) sample(epoch int, extra ...*syntax.Sentence) []*syntax.Sentence {
	rng, examples := rand.New(rand.NewPCG(t.Config.Seed, uint64(epoch))), slices.Repeat(t.examples, passes(countWords(t.Train)))
	if t.cached == nil {
		examples = renewed(examples, extra, t.Config, rng)
	}
	return nn.Shuffle(rng, slices.Concat(examples, t.drawRelated(epoch), extra))
}
