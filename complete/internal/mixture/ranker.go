package mixture

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"github.com/chewxy/math32"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/ranker"
)

// RankerShape returns that of the ranker of a [Model] whose tokens v numbers. It corrects
// the logarithm of each candidate's votes. Learning only a correction keeps the ranking
// sound when there was little to learn from.
func RankerShape(v *code.Vocabulary) ranker.Shape {
	hidden := 64
	if v.HasBreak() {
		hidden = 128
	}
	return ranker.Shape{{Name: "first", In: width(v), Out: hidden}, {Name: "second", In: hidden, Out: 32}, {Name: "output", In: 32, Out: 1}}
}

// rescore gives the candidates their probabilities, and sorts them.
func (p *Predictor) rescore() {
	p.describe()
	scores := p.Ranker.Score(&p.ranking, p.features)
	for i, c := range p.candidates {
		scores[i] += math32.Log(c.Score)
	}
	kernel.Softmax(scores)
	for i := range p.candidates {
		p.candidates[i].Score = scores[i]
	}
	slices.SortStableFunc(p.candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
}

// Lessons returns those of an evenly spread share of the open document's tokens, which the
// predictor's model must not have been trained on.
func (p *Predictor) Lessons(share float64) []ranker.Lesson {
	// Some lessons come after a typed character, as many rankings in an editor do.
	const typedEvery = 8
	var lessons []ranker.Lesson
	taken := 0
	for at, id := range p.Document.IDs {
		if float64(taken) > share*float64(at) {
			continue
		}
		var f Filter
		if taken++; taken%typedEvery == 0 {
			text := p.Document.Text(id)
			_, size := utf8.DecodeRuneInString(text)
			f.Prefix = text[:size]
		}
		p.nominate(at, f, &weights)
		answer := slices.IndexFunc(p.candidates, func(c Candidate) bool { return c.ID == id })
		if answer < 0 || len(p.candidates) == 1 {
			continue
		}
		p.describe()
		l := ranker.Lesson{
			Features: slices.Clone(p.features.Data[:len(p.candidates)*p.features.Cols]),
			Offsets:  make([]float32, len(p.candidates)),
			Answers:  []int32{int32(answer)},
		}
		for i, c := range p.candidates {
			l.Offsets[i] = math32.Log(c.Score)
		}
		lessons = append(lessons, l)
	}
	return lessons
}

// TrainRanker fits a ranker to lessons, which it shuffles.
func TrainRanker(ctx context.Context, v *code.Vocabulary, lessons []ranker.Lesson, seed uint64, workers int, progress func(done float64)) (*ranker.Model, error) {
	batch := min(max(len(lessons)/256, 16), 256) // few lessons need small steps
	rng := rand.New(rand.NewPCG(seed, 2))
	wholeBatches := func(int) []ranker.Lesson { return nn.Shuffle(rng, lessons)[:len(lessons)/batch*batch] }
	return ranker.Train(ctx, RankerShape(v), wholeBatches, ranker.Options{
		// L2 keeps the gradient from underflowing, which Muon cannot take, where every lesson is easy.
		Schedule: nn.Schedule{Rate: 0.06, Momentum: 0.9, MatrixRate: 0.01, Decay: 0.001, L2: 1e-6, WarmUp: 20, Clip: 5, Average: 300},
		Epochs:   5, Batch: batch, Shards: 2, Workers: workers, Seed: seed,
		Progress: func(s nn.Step) { progress(s.Done) },
	})
}
