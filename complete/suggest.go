package complete

import (
	"cmp"
	"slices"
	"strings"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/mixture"
)

// A Completer applies a model. It holds scratch space, so it serves one goroutine.
type Completer struct {
	model     *Model
	predictor *mixture.Predictor
}

// NewCompleter returns a completer for m.
func NewCompleter(m *Model) *Completer {
	return &Completer{m, mixture.NewPredictor(m.parts, &m.vocabulary)}
}

// A Suggestion is text to put at the cursor.
type Suggestion struct {
	// Text replaces Typed, which is the part of a word before the cursor, if there is one.
	Text, Typed string
	// Score is the suggestion's share of the probability of those that were considered.
	Score float32
}

// Suggest returns up to 16 ways to go on from the text before the cursor, best first.
// There are none inside a comment.
func (c *Completer) Suggest(path, before string) []Suggestion {
	c.predictor.Open(path, before)
	d := &c.predictor.Document
	n := len(d.IDs)
	if d.InComment {
		return nil
	}
	if n == 0 {
		return c.rank(0, mixture.Filter{}, "")
	}
	last := d.Tokens[n-1]
	typed, gap := before[last.Start:], before[last.End:]
	switch word := code.IsWord(typed); {
	case word && gap == "":
		return c.rank(n-1, mixture.Filter{Prefix: typed}, typed)
	case word || strings.Trim(gap, " \t") != "":
		return c.rank(n, mixture.Filter{}, "")
	}
	// A run of other characters either goes on, or is followed by a word.
	var suggestions []Suggestion
	run, ends := d.Text(d.IDs[n-1]), float32(0.05) // it may end even if it has never been seen
	for _, s := range c.rank(n-1, mixture.Filter{Prefix: run}, "") {
		if s.Text == run {
			ends = max(ends, s.Score)
		} else if rest, ok := strings.CutPrefix(s.Text, typed); ok && rest[0] != ' ' && rest[0] != '\t' {
			suggestions = append(suggestions, Suggestion{Text: rest, Score: s.Score})
		}
	}
	for _, s := range c.rank(n, mixture.Filter{WordsOnly: true}, "") {
		suggestions = append(suggestions, Suggestion{Text: s.Text, Score: s.Score * ends})
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(b.Score, a.Score) })
	return suggestions[:min(len(suggestions), mixture.MaxCandidates)]
}

func (c *Completer) rank(at int, f mixture.Filter, typed string) (suggestions []Suggestion) {
	for _, candidate := range c.predictor.Rank(at, f) {
		suggestions = append(suggestions, Suggestion{c.predictor.Document.Text(candidate.ID), typed, candidate.Score})
	}
	return suggestions
}
