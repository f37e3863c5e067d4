package premise

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/ranker"
	"example.com/arcline/premise/agda"
)

// Config holds the settings of training. The result does not depend on the number of cores.
type Config struct {
	// Epochs is the number of the ranker's passes over its queries.
	Epochs int `json:"Epochs"`
	// MaxQueries bounds training time: the ranker learns from a random choice of so many functions.
	MaxQueries int    `json:"MaxQueries"`
	Seed       uint64 `json:"Seed"`
	// Vectors are pretrained word vectors. Without them that recommender scores nothing.
	Vectors *corpus.Vectors `json:"-"`
}

// DefaultConfig returns the settings that the published figures were measured with, less the vectors.
func DefaultConfig() Config { return Config{Epochs: 5, MaxQueries: 8000, Seed: 1} }

// ErrTooSmall reports a library with nothing to learn from or to test on.
var ErrTooSmall = errors.New("too few functions whose bodies use other definitions")

// Train indexes a library and trains every recommender on it.
func Train(ctx context.Context, library agda.Library, c Config) (*Model, error) {
	if c.Epochs < 1 || c.MaxQueries < 1 {
		return nil, errors.New("the numbers of epochs and queries must be at least 1")
	}
	m := &Model{config: c, trained: library, vectors: c.Vectors, statements: true}
	m.setLibrary(library)
	functions := m.index().functions()
	g, groupCtx := errgroup.WithContext(ctx)
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i := range m.folds {
		others := slices.DeleteFunc(slices.Clone(functions), func(id int32) bool { return m.index().fold(m.index().entries[id].module) == i })
		g.Go(func() (err error) {
			if m.folds[i].classifier, err = trainClassifier(groupCtx, m.index(), others, c.Seed); err == nil {
				m.folds[i].node2vec, err = trainNode2Vec(groupCtx, m.index(), others, c.Seed)
			}
			return err
		})
	}
	if err := g.Wait(); err != nil {
		return nil, err
	}
	shuffle(functions, c.Seed)
	functions = functions[:min(len(functions), c.MaxQueries)]
	// A ranker of the first few lessons picks out the wrong answers worth showing in the rest.
	var lessons []ranker.Lesson
	few := len(functions) / 8
	for _, part := range [][]int32{functions[:few], functions[few:]} {
		slices.Sort(part) // neighbours read the same lists, which then stay in the cache
		made := make([][]ranker.Lesson, len(part))
		err := m.eachQuery(ctx, len(part), func(s *search, i int) { made[i] = m.lessonsOf(s, part[i]) })
		if err != nil {
			return nil, err
		}
		if lessons = append(lessons, slices.Concat(made...)...); len(lessons) > 0 {
			if m.ranker, err = m.trainRanker(ctx, lessons, c); err != nil {
				return nil, err
			}
		}
	}
	if len(lessons) == 0 {
		return nil, ErrTooSmall
	}
	return m, nil
}

// lessonsOf poses a function in its place, by its type alone, and sometimes as the answer
// to its own statement.
func (m *Model) lessonsOf(s *search, id int32) (lessons []ranker.Lesson) {
	rng, d := rand.New(rand.NewPCG(m.config.Seed, mix(uint64(id)))), m.index().entries[id].Definition
	add := func(q *Query, answers []int32, lemmasOnly bool) {
		if lemmasOnly && len(m.index().lemmasAmong(answers, q)) == 0 {
			return
		}
		if l := m.newLesson(s, q, answers, lemmasOnly, rng); l.Answers != nil {
			lessons = append(lessons, l)
		}
	}
	for _, setting := range []Setting{randomSetting(rng), {TypeOnly: true}} {
		q, answers := m.index().queryFrom(d, setting)
		add(q, answers, rng.IntN(6) > 0 && !m.index().isSmall())
	}
	if q := m.index().statementQuery(id); q != nil && (rng.IntN(4) == 0 || m.index().isSmall()) {
		add(q, []int32{id}, false)
	}
	return lessons
}

// isSmall reports a library so small that training should waste none of it.
func (x *index) isSmall() bool { return len(x.entries) < 1000 }

// randomSetting is mostly the headline one, with enough of the others for one ranker to serve all.
func randomSetting(rng *rand.Rand) (s Setting) {
	if rng.IntN(8) == 0 {
		s.Keep = 0.9 * rng.Float64()
	}
	s.SeeLater, s.NoImports = rng.IntN(16) == 0, rng.IntN(12) == 0
	return s
}

// functions returns the functions whose bodies name another definition.
func (x *index) functions() (ids []int32) {
	for i := range x.entries {
		if e := &x.entries[i]; e.Kind == agda.Function && len(e.bodyRefs) > 0 {
			ids = append(ids, int32(i))
		}
	}
	return ids
}

func shuffle(ids []int32, seed uint64) { nn.Shuffle(rand.New(rand.NewPCG(seed, 2)), ids) }

// permutations gives each epoch its own order of examples, which it leaves as they are.
func permutations[T any](examples []T, seed uint64) func(epoch int) []T {
	rng := rand.New(rand.NewPCG(seed, 1))
	return func(int) []T { return nn.Shuffle(rng, slices.Clone(examples)) }
}

// fit trains on batches of definitions. It takes one worker, since the folds train side by side.
func fit(ctx context.Context, o *nn.Optimizer, ids []int32, batch, epochs int, seed uint64, loss func(*nn.Tape, []int32)) error {
	return nn.Loop[int32]{Optimizer: o, Batching: nn.ByCount[int32](batch, 1, 1), Loss: loss}.Run(ctx, epochs, permutations(ids, seed))
}

// eachQuery calls do for every number below n with a search to use, on all cores.
func (m *Model) eachQuery(ctx context.Context, n int, do func(s *search, i int)) error {
	var g errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		g.Go(func() error {
			s := newSearch(m.index())
			for i := worker; i < n && ctx.Err() == nil; i += workers {
				do(s, i)
			}
			return ctx.Err()
		})
	}
	return g.Wait()
}
