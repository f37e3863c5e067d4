package mixture

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"github.com/chewxy/math32"

	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/nn"
)

const firstUnits, secondUnits = 64, 32

// A Ranker corrects the logarithm of each candidate's votes. Learning only a correction
// keeps the ranking sound when there was little to learn from.
type Ranker struct{ first, second, output nn.Dense }

// Visit saves or loads the ranker.
func (r *Ranker) Visit(c *modelfile.Codec) {
	r.first.Visit(c.Scope("first"), columns, firstUnits)
	r.second.Visit(c.Scope("second"), firstUnits, secondUnits)
	r.output.Visit(c.Scope("output"), secondUnits, 1)
}

type rankerScratch struct {
	x       kernel.Floats
	rounded nn.Rounded
}

// rescore gives candidates their probabilities, and sorts them.
func (r *Ranker) rescore(candidates []Candidate, features kernel.Bytes, s *rankerScratch) {
	r.first.Apply(&s.x, features)
	for _, layer := range []*nn.Dense{&r.second, &r.output} {
		nn.ReLU(s.x.Data, s.x.Data)
		layer.ApplyFloats(&s.x, s.x, &s.rounded)
	}
	for i, c := range candidates {
		s.x.Data[i] += math32.Log(c.Score)
	}
	kernel.Softmax(s.x.Data)
	for i := range candidates {
		candidates[i].Score = s.x.Data[i]
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
}

// A Lesson is a ranking with its right answer.
type Lesson struct {
	features []uint8
	votes    [MaxCandidates]float32 // logarithms
	answer   int32
}

// Lessons returns those of one token in every stride of the open document, which the
// predictor's model must not have been trained on.
func (p *Predictor) Lessons(stride int) []Lesson {
	// Some lessons come after a typed character, as many rankings in an editor do.
	const typedEvery = 8
	var lessons []Lesson
	for at := 0; at < len(p.Document.IDs); at += stride {
		id := p.Document.IDs[at]
		var f Filter
		if at/stride%typedEvery == typedEvery-1 {
			text := p.Document.Text(id)
			_, size := utf8.DecodeRuneInString(text)
			f.Prefix = text[:size]
		}
		p.nominate(at, f)
		answer := slices.IndexFunc(p.candidates, func(c Candidate) bool { return c.ID == id })
		if answer < 0 || len(p.candidates) == 1 {
			continue
		}
		p.describe()
		l := Lesson{features: slices.Clone(p.features.Data), answer: int32(answer)}
		for i := range l.votes {
			if l.votes[i] = -1e30; i < len(p.candidates) {
				l.votes[i] = math32.Log(p.candidates[i].Score)
			}
		}
		lessons = append(lessons, l)
	}
	return lessons
}

// TrainRanker fits a ranker to lessons, which it shuffles.
func TrainRanker(ctx context.Context, lessons []Lesson, seed uint64, workers int, progress func(done float64)) (*Ranker, error) {
	const epochs, shards, shardSize, batch = 3, 2, 32, 2 * 32
	params := nn.NewParams(seed)
	first, second := params.Linear("first", columns, firstUnits), params.Linear("second", firstUnits, secondUnits)
	output := params.Linear("output", secondUnits, 1)
	schedule := nn.Schedule{Rate: 0.06, WarmUp: 20, Clip: 5, Average: 300}
	optimizer := nn.NewOptimizer(params, schedule, min(workers, shards))
	var values [256]float32
	for b := range values {
		values[b] = float32(b-kernel.Zero) / 127
	}
	rng := rand.New(rand.NewPCG(seed, 2))
	for epoch := range epochs {
		rng.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
		for from := 0; from+batch <= len(lessons); from += batch {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			_, err := optimizer.Step(shards, func(t *nn.Tape, shard int) {
				x, votes := t.Zeros(shardSize*MaxCandidates, columns), t.Zeros(shardSize, MaxCandidates)
				var answers [shardSize]int32
				for i, l := range lessons[from+shard*shardSize:][:shardSize] {
					rows := x.Data[i*MaxCandidates*columns:][:len(l.features)]
					for j, b := range l.features {
						rows[j] = values[b]
					}
					copy(votes.Row(i), l.votes[:])
					answers[i] = l.answer
				}
				hidden := t.ReLU(t.Linear(second, t.ReLU(t.Linear(first, nn.Constant(x)))))
				logits := t.Add(t.Linear(output, hidden).Reshape(MaxCandidates), nn.Constant(votes))
				t.CrossEntropy(logits, answers[:], 1.0/batch)
			})
			if err != nil {
				return nil, err
			}
			progress(float64(epoch*len(lessons)+from+batch) / float64(epochs*len(lessons)))
		}
	}
	return &Ranker{*first.Freeze(), *second.Freeze(), *output.Freeze()}, nil
}
