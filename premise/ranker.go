package premise

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/chewxy/math32"

	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/nn"
)

// A ranker is a network that scores a candidate by its features.
type ranker [len(rankerSizes) - 1]*nn.Dense

var rankerSizes = [...]int{int(featureCount), 96, 32, 1}

type activations struct {
	input   kernel.Bytes
	x, y    kernel.Floats
	rounded nn.Rounded
}

// encode rounds features to the network's input. The square root spreads out the small
// votes, which are most of them.
func (f *features) encode(dst []uint8) {
	const top = 1.5 // larger values are rare, and are cut off
	for i, v := range f {
		dst[i] = kernel.Zero + uint8(127*math32.Sqrt(min(max(v, 0), top)/top)+0.5)
	}
}

// score returns a logit for each candidate, valid until s is used again.
func (r *ranker) score(s *search) []float32 {
	a := &s.activation
	a.input.Resize(len(s.rows), int(featureCount))
	for i := range s.rows {
		s.rows[i].encode(a.input.Row(i))
	}
	r[0].Apply(&a.y, a.input)
	for _, layer := range r[1:] {
		a.x, a.y = a.y, a.x
		nn.ReLU(a.x.Data, a.x.Data)
		layer.ApplyFloats(&a.y, a.x, &a.rounded)
	}
	return a.y.Data[:len(s.rows)]
}

func (r *ranker) visit(c *modelfile.Codec) {
	for i := range r {
		if c.Loading() {
			r[i] = &nn.Dense{}
		}
		r[i].Visit(c.Scope(fmt.Sprint(i)), rankerSizes[i], rankerSizes[i+1])
	}
}

// A lesson is a sample of one query's candidates: the right ones, then the wrong ones
// that look best, then a random choice of the rest.
type lesson struct {
	input       kernel.Bytes
	right, hard int
	stands      float32 // the log of how many candidates each of the rest stands for
}

const hardWrong, randomWrong = 40, 32

// newLesson samples the candidates in s. It has no right ones if none was found.
func newLesson(s *search, answers []int32, rng *rand.Rand) lesson {
	var chosen []int32
	wrong := s.order[:0]
	for i, id := range s.candidates {
		if f := &s.rows[i]; has(answers, id) {
			chosen = append(chosen, int32(i))
		} else if f[fWritten] == 0 {
			looks := f[fSharpVote] + f[fBroadVote] + f[fLatelyUsed]/2 + f[fAnalogies] + f[fNameAnalogy]/2 + f[fPrevious]/2 + f[fInType]/4 + f[fCosine]/4
			wrong = append(wrong, scored{int32(i), looks})
		}
	}
	if s.order = wrong; chosen == nil {
		return lesson{}
	}
	slices.SortFunc(wrong, byScore)
	l := lesson{right: len(chosen), hard: min(hardWrong, len(wrong))}
	rest := wrong[l.hard:]
	rng.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	l.stands = math32.Log(max(float32(len(rest))/randomWrong, 1))
	for _, w := range wrong[:min(len(wrong), hardWrong+randomWrong)] {
		chosen = append(chosen, w.id)
	}
	l.input = kernel.New[uint8](len(chosen), int(featureCount))
	for i, row := range chosen {
		s.rows[row].encode(l.input.Row(i))
	}
	return l
}

// trainRanker minimises a listwise loss: the cross-entropy of each right candidate in a
// softmax over the query's candidates.
func trainRanker(ctx context.Context, lessons []lesson, c Config) (r ranker, err error) {
	const (
		batch    = 8
		minSteps = 300 // a small library is gone through more often
	)
	params := nn.NewParams(c.Seed)
	var layers [len(r)]*nn.Linear
	for i := range layers {
		layers[i] = params.Linear(fmt.Sprint(i), rankerSizes[i], rankerSizes[i+1])
	}
	optimizer := nn.NewOptimizer(params, nn.Schedule{Rate: 0.06, WarmUp: 50, Forget: 0.001, Clip: 5, Decay: 1e-4, Average: 500}, 1)
	epochs := max(c.Epochs, minSteps/(len(lessons)/batch+1))
	err = eachBatch(ctx, optimizer, len(lessons), batch, epochs, c.Seed, func(t *nn.Tape, chosen []int) {
		rows := 0
		for _, i := range chosen {
			rows += lessons[i].input.Rows
		}
		input := t.Zeros(rows, int(featureCount))
		rest := input.Data
		for _, i := range chosen {
			for j, b := range lessons[i].input.Data {
				rest[j] = float32(int(b)-kernel.Zero) * (1.0 / 127)
			}
			rest = rest[len(lessons[i].input.Data):]
		}
		y := t.Linear(layers[0], nn.Constant(input))
		for _, layer := range layers[1:] {
			y = t.Linear(layer, t.ReLU(y))
		}
		for _, i := range chosen {
			n := lessons[i].input.Rows
			lessons[i].addLoss(t, y.Slice(0, n).Reshape(n), 1.0/batch)
			y = y.Slice(n, y.Value.Rows)
		}
	})
	for i, layer := range layers {
		r[i] = layer.Freeze()
	}
	return r, err
}

// addLoss takes one row of logits. Each right candidate competes with the wrong ones only.
func (l *lesson) addLoss(t *nn.Tape, logits nn.Var, weight float32) {
	const never = -1e30
	offsets, targets := t.Zeros(l.right, l.input.Rows), make([]int32, l.right)
	for i := range targets {
		targets[i] = int32(i)
		for j := range offsets.Row(i) {
			if j < l.right && j != i {
				offsets.Row(i)[j] = never
			} else if j >= l.right+l.hard {
				offsets.Row(i)[j] = l.stands
			}
		}
	}
	t.CrossEntropy(t.Add(t.Gather(make([]int32, l.right), logits), nn.Constant(offsets)), targets, weight/float32(l.right))
}
