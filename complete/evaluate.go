package complete

import (
	"context"
	"fmt"
	"regexp"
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

// Scores go from 0 to 1, with nothing of the token typed. A measure over no tokens is 0.
type Scores struct {
	// These are the paper's measures. A token is known if it is a key or occurs in the window before it.
	Known      float64 `json:"known"`      // top-1 accuracy on known tokens
	Abs        float64 `json:"abs"`        // top-1 accuracy on all tokens
	Top3       float64 `json:"top3"`       // top-3 accuracy on known tokens
	MRR        float64 `json:"mrr"`        // mean reciprocal rank on all tokens, 0 past the 16th
	Key        float64 `json:"key"`        // top-1 accuracy on keys
	Positional float64 `json:"positional"` // top-1 accuracy on other known tokens
	Unknown    float64 `json:"unknown"`    // the share of tokens that are not known
	InTests    float64 `json:"in_tests"`   // the share of tokens that are in tests
	Tokens     int     `json:"tokens"`

	// These are top-1 accuracies where they are hardest to get. A name is a word that is
	// not a keyword of the file's language, and tests are told by their paths.
	NamesOutsideTests float64 `json:"names_outside_tests"`
	Names             float64 `json:"names"`
	OutsideTests      float64 `json:"outside_tests"`
}

// testPath matches the folders and file names that test frameworks look for.
var testPath = regexp.MustCompile(`(^|/)((?i:tests?|specs?|testdata|__tests__)/|(?i:test[_-][^/]*|tests?\.\w+|conftest\.py)$)|` +
	`([._-](tests?|spec|unittest)|[A-Za-z0-9](Tests?|Spec))\.\w+$`)

// A group is a set of facts about a token.
type group uint8

const (
	isKey group = 1 << iota
	isKnown
	isName
	inTest
	groups
)

// ranks counts tokens by their rank. Rank 0 is for those that were not ranked.
type ranks [mixture.MaxCandidates + 1]int

func (r ranks) total() (n int) {
	for _, count := range r {
		n += count
	}
	return n
}

func (r ranks) share(n int) float64 { return float64(n) / float64(max(r.total(), 1)) }

func (r ranks) top1() float64 { return r.share(r[1]) }

// A tally holds the ranks of one file's tokens.
type tally [groups]ranks

// sum returns the ranks of the tokens that have all of some facts and none of others.
func sum(tallies []tally, with, without group) (all ranks) {
	for i := range tallies {
		for g := range groups {
			if g&with == with && g&without == 0 {
				for rank, n := range tallies[i][g] {
					all[rank] += n
				}
			}
		}
	}
	return all
}

// Evaluate scores the model on every token of files, each predicted from the text
// before it in its own file. progress may be nil.
func (m *Model) Evaluate(ctx context.Context, files []File, progress func(phase string, done float64)) (Scores, error) {
	shape, _ := m.shape()
	tallies, report := make([]tally, len(files)), Config{Progress: progress}.reporter("scoring")
	var keywords code.Keywords
	err := m.eachFile(ctx, m.parts, files, m.config.Workers, report, func(i int, p *mixture.Predictor) {
		d, test := &p.Document, testPath.MatchString(files[i].Path)
		for at, id := range d.IDs {
			if d.IsBreak(id) {
				continue
			}
			var g group
			if test {
				g |= inTest
			}
			if class := shape.Target(d, at); class != code.None {
				if g |= isKnown; int(class) < shape.Keys {
					g |= isKey
				}
			}
			if text := d.Text(id); code.IsWord(text) && !keywords.Has(d.Path, text) {
				g |= isName
			}
			ranking, ends := p.Next(at, mixture.Filter{})
			if ends > likelyEnd && afterPunctuation(d, at, int(d.Tokens[at].Start)) {
				ranking = nil // as in an editor
			}
			tallies[i][g][1+slices.IndexFunc(ranking, func(c mixture.Candidate) bool { return c.ID == id })]++
		}
	})
	if err != nil {
		return Scores{}, err
	}
	all, known := sum(tallies, 0, 0), sum(tallies, isKnown, 0)
	if all.total() == 0 {
		return Scores{}, fmt.Errorf("%w to test on", ErrNoCode)
	}
	s := Scores{
		NamesOutsideTests: sum(tallies, isName, inTest).top1(), Names: sum(tallies, isName, 0).top1(), OutsideTests: sum(tallies, 0, inTest).top1(),
		Known: known.top1(), Abs: all.top1(), Top3: known.share(known[1] + known[2] + known[3]),
		Key: sum(tallies, isKey, 0).top1(), Positional: sum(tallies, isKnown, isKey).top1(),
		Unknown: all.share(all.total() - known.total()), InTests: all.share(sum(tallies, inTest, 0).total()), Tokens: all.total(),
	}
	for i, n := range all[1:] {
		s.MRR += all.share(n) / float64(i+1)
	}
	return s, nil
}
