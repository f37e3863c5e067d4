package complete

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/mixture"
	"example.com/arcline/complete/internal/network"
	"example.com/arcline/complete/internal/ngram"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/ranker"
)

// ErrNoCode reports that there is nothing to learn from or to score.
var ErrNoCode = errors.New("no source code")

const (
	// One token in heldShare is kept from the network and the counts while the ranker
	// learns how far to trust them on new files.
	heldShare = 6
	// maxHeld and maxLessons bound the ranker's time and memory; a lesson takes 3.4 kB.
	maxHeld, maxLessons = 450_000, 120_000
	// minLessons is the fewest from which a ranker learns more than noise.
	minLessons = 500
)

// Train learns a model from files.
func Train(ctx context.Context, files []File, c Config) (*Model, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	m := &Model{config: c}
	m.config.Progress = nil
	files, documents, err := m.read(ctx, shuffled(files, c.Seed), c)
	if err != nil {
		return nil, err
	}
	held, heldTokens := map[*code.Document]bool{}, 0
	if c.Kind.counts() {
		held, heldTokens = holdOut(documents)
	}
	if shape, ok := m.shape(); ok {
		rest := slices.DeleteFunc(slices.Clone(documents), func(d *code.Document) bool { return held[d] })
		m.parts.Network, err = network.Train(ctx, shape, rest, network.Options{
			Epochs: c.Epochs, MaxExamples: c.MaxExamples, Workers: c.Workers,
			Rate: c.Rate, Dropout: c.Dropout, Seed: c.Seed, Progress: c.reporter("training the network"),
		})
		if err != nil {
			return nil, err
		}
	}
	if !c.Kind.counts() {
		return m, nil
	}
	c.reporter("counting")(0)
	withoutHeld := m.parts
	m.parts.Index, withoutHeld.Index = ngram.NewIndex(documents, func(d *code.Document) bool { return held[d] })
	c.reporter("counting")(1)
	var unseen []File
	for i, d := range documents {
		if held[d] {
			unseen = append(unseen, files[i])
		}
	}
	byFile := make([][]ranker.Lesson, len(unseen))
	err = m.eachFile(ctx, withoutHeld, unseen, c.Workers, c.reporter("trying held-out files"), func(i int, p *mixture.Predictor) {
		byFile[i] = p.Lessons(maxLessons / float64(heldTokens))
	})
	if lessons := slices.Concat(byFile...); err == nil && len(lessons) >= minLessons {
		m.parts.Ranker, err = mixture.TrainRanker(ctx, &m.vocabulary, lessons, c.Seed, c.Workers, c.reporter("training the ranker"))
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func shuffled(files []File, seed uint64) []File {
	return nn.Shuffle(rand.New(rand.NewPCG(seed, uint64(len(files)))), slices.Clone(files))
}

// read sets the vocabulary from as many files as MaxTokens allows, and returns those
// that have tokens, with their documents.
func (m *Model) read(ctx context.Context, files []File, c Config) (used []File, documents []*code.Document, err error) {
	counts, total, report := map[string]int{}, 0, c.reporter("reading")
	var tokens []code.Token
	for i, f := range files {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if total >= c.MaxTokens {
			break
		}
		if tokens, _ = code.Cut(tokens[:0], f.Path, f.Text); len(tokens) > 0 {
			used, total = append(used, f), total+len(tokens)
		}
		for _, t := range tokens {
			counts[f.Text[t.Start:t.End]]++
			if t.First && c.Kind.counts() { // the paper's networks keep the paper's tokens
				counts[code.Break]++
			}
		}
		report(float64(i) / float64(len(files)))
	}
	if total == 0 {
		return nil, nil, ErrNoCode
	}
	m.vocabulary = *code.NewVocabulary(counts)
	var d code.Document
	for _, f := range used {
		d.Read(&m.vocabulary, f.Path, f.Text)
		documents, m.checksums = append(documents, d.Keep()), append(m.checksums, checksum(f.Text))
		m.paths = append(m.paths, f.Path)
	}
	report(1)
	return used, documents, nil
}

// holdOut chooses the documents that the ranker learns from, and counts their tokens.
func holdOut(documents []*code.Document) (held map[*code.Document]bool, tokens int) {
	total := 0
	for _, d := range documents {
		total += len(d.IDs)
	}
	held = map[*code.Document]bool{}
	wanted := min(total/heldShare, maxHeld)
	for _, d := range documents {
		if tokens < wanted && tokens+len(d.IDs) <= 2*wanted {
			held[d], tokens = true, tokens+len(d.IDs)
		}
	}
	return held, tokens
}

// eachFile calls visit concurrently, with a predictor that has opened file i.
func (m *Model) eachFile(ctx context.Context, parts mixture.Model, files []File, workers int, report func(float64), visit func(i int, p *mixture.Predictor)) error {
	var (
		wg   sync.WaitGroup
		next atomic.Int64
		mu   sync.Mutex
		done int
	)
	for range workers {
		wg.Go(func() {
			p := mixture.NewPredictor(parts, &m.vocabulary)
			for i := int(next.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				p.Open(files[i].Path, files[i].Text)
				visit(i, p)
				mu.Lock()
				done++
				report(float64(done) / float64(len(files)))
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	return ctx.Err()
}
