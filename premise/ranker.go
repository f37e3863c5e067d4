package premise

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/chewxy/math32"

	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/ranker"
)

// rankerShape is that of the ranker with or without the features of statements.
func rankerShape(statements bool) ranker.Shape {
	in, hidden := int(featureCount), 128
	if !statements {
		in, hidden = int(firstFeatures), 96
	}
	return ranker.Shape{{Name: "0", In: in, Out: hidden}, {Name: "1", In: hidden, Out: 32}, {Name: "2", In: 32, Out: 1}}
}

// activations are the scratch space of a search's networks.
type activations struct {
	features kernel.Bytes
	ranking  ranker.Workspace
	x, y     kernel.Floats
	rounded  nn.Rounded
}

// encode rounds features to the network's input. The square root spreads out the small
// votes, which are most of them.
func (s *search) encode(candidate int, dst []uint8) {
	const top = 1.5 // larger values are rare, and are cut off
	for i, v := range s.rows[candidate][:len(dst)] {
		if dst[i] = kernel.Zero; v > 0 {
			dst[i] += uint8(127*sqrt(min(v, top)/top) + 0.5)
		}
	}
	if s.statements != nil { // trained vectors cannot forget the modules that a query must not see
		dst[fNode2Vec], dst[fMultiLabel] = kernel.Zero, kernel.Zero
	}
}

// logits returns the ranker's score for each candidate, valid until s is used again.
func (m *Model) logits(s *search) []float32 {
	a := &s.activation
	a.features.Resize(len(s.rows), rankerShape(m.statements)[0].In)
	for i := range s.rows {
		s.encode(i, a.features.Row(i))
	}
	return m.ranker.Score(&a.ranking, a.features)
}

const hardWrong, randomWrong = 24, 16

// newLesson samples a query's candidates: the right ones, then the wrong ones that look
// best to the model's ranker so far, then a random choice of the rest. It has no answers
// if none was found.
func (m *Model) newLesson(s *search, q *Query, answers []int32, lemmasOnly bool, rng *rand.Rand) (l ranker.Lesson) {
	s.find(q)
	wanted := func(id int32) bool { return s.row(id)[fWritten] == 0 && (!lemmasOnly || s.listed(id)) }
	offsets := s.thin(answers, wanted, rng)
	s.describeAll()
	var chosen []int32
	var logits []float32
	if m.ranker != nil && len(s.candidates) > 0 {
		logits = m.logits(s)
	}
	wrong := s.order[:0]
	for i, id := range s.candidates {
		switch {
		case !wanted(id):
		case has(answers, id):
			l.Answers, chosen = append(l.Answers, int32(len(chosen))), append(chosen, int32(i))
		case logits != nil:
			wrong = append(wrong, scored{int32(i), logits[i] + offsets[i]})
		default:
			wrong = append(wrong, scored{int32(i), s.rows[i].promise()})
		}
	}
	if s.order = wrong; chosen == nil {
		return l
	}
	slices.SortFunc(wrong, byScore)
	rest := nn.Shuffle(rng, wrong[min(hardWrong, len(wrong)):])
	for _, w := range wrong[:min(len(wrong), hardWrong+randomWrong)] {
		chosen = append(chosen, w.id)
	}
	rows := kernel.New[uint8](len(chosen), int(featureCount))
	l.Features, l.Offsets = rows.Data, make([]float32, len(chosen))
	for i, row := range chosen {
		s.encode(int(row), rows.Row(i))
		if l.Offsets[i] = offsets[row]; i >= len(l.Answers)+hardWrong { // it stands for those that were not chosen too
			l.Offsets[i] += math32.Log(max(float32(len(rest))/randomWrong, 1))
		}
	}
	return l
}

func (m *Model) trainRanker(ctx context.Context, lessons []ranker.Lesson, c Config) (*ranker.Model, error) {
	const (
		batch    = 8
		minSteps = 300 // a small library is gone through more often
	)
	return ranker.Train(ctx, rankerShape(m.statements), permutations(lessons, c.Seed), ranker.Options{
		Schedule: nn.Schedule{Rate: 0.06, WarmUp: 50, Forget: 0.001, Clip: 5, Decay: 1e-4, Average: 500},
		Epochs:   max(c.Epochs, minSteps/(len(lessons)/batch+1)), Batch: batch, Shards: 1, Workers: 1, Seed: c.Seed,
	})
}
