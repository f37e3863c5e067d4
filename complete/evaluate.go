package complete

import (
	"context"
	"fmt"
	"slices"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/mixture"
)

// Split divides files as the paper does: half of them, at random, are for training.
func Split(files []File, seed uint64) (train, test []File) {
	files = shuffled(files, seed)
	half := (len(files) + 1) / 2
	return files[:half:half], files[half:]
}

// Scores are the paper's measures, from 0 to 1, with nothing of the token typed. A token
// is known if it is a key or occurs in the window before it. A measure over no tokens is 0.
type Scores struct {
	Known      float64 `json:"known"`      // top-1 accuracy on known tokens
	Abs        float64 `json:"abs"`        // top-1 accuracy on all tokens
	Top3       float64 `json:"top3"`       // top-3 accuracy on known tokens
	MRR        float64 `json:"mrr"`        // mean reciprocal rank on all tokens, 0 past the 16th
	Key        float64 `json:"key"`        // top-1 accuracy on keys
	Positional float64 `json:"positional"` // top-1 accuracy on other known tokens
	Unknown    float64 `json:"unknown"`    // the share of tokens that are not known
	Tokens     int     `json:"tokens"`
}

// ranks counts tokens by their rank. Rank 0 is for those that were not ranked.
type ranks [mixture.MaxCandidates + 1]int

func sum(parts ...ranks) (all ranks) {
	for _, part := range parts {
		for rank, n := range part {
			all[rank] += n
		}
	}
	return all
}

func (r ranks) total() (n int) {
	for _, count := range r {
		n += count
	}
	return n
}

func (r ranks) share(n int) float64 { return float64(n) / float64(max(r.total(), 1)) }

// Evaluate scores the model on every token of files, each predicted from the tokens
// before it in its own file. progress may be nil.
func (m *Model) Evaluate(ctx context.Context, files []File, progress func(phase string, done float64)) (Scores, error) {
	shape, _ := m.shape()
	keys, positionals, unknowns := make([]ranks, len(files)), make([]ranks, len(files)), make([]ranks, len(files))
	report := Config{Progress: progress}.reporter("scoring")
	err := m.eachFile(ctx, m.parts, files, m.config.Workers, report, func(i int, p *mixture.Predictor) {
		for at, id := range p.Document.IDs {
			rank := 1 + slices.IndexFunc(p.Rank(at, mixture.Filter{}), func(c mixture.Candidate) bool { return c.ID == id })
			switch class := shape.Target(&p.Document, at); {
			case class == code.None:
				unknowns[i][rank]++
			case int(class) < shape.Keys:
				keys[i][rank]++
			default:
				positionals[i][rank]++
			}
		}
	})
	if err != nil {
		return Scores{}, err
	}
	key, positional, unknown := sum(keys...), sum(positionals...), sum(unknowns...)
	known, all := sum(key, positional), sum(key, positional, unknown)
	if all.total() == 0 {
		return Scores{}, fmt.Errorf("%w to test on", ErrNoCode)
	}
	s := Scores{
		Known: known.share(known[1]), Abs: all.share(all[1]), Top3: known.share(known[1] + known[2] + known[3]),
		Key: key.share(key[1]), Positional: positional.share(positional[1]), Unknown: all.share(unknown.total()), Tokens: all.total(),
	}
	for i, n := range all[1:] {
		s.MRR += all.share(n) / float64(i+1)
	}
	return s, nil
}
