package complete

import (
	"cmp"
	"slices"
	"strings"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/mixture"
	"example.com/arcline/complete/internal/nearby"
)

// A Completer applies a model to one file at a time; a [Session] also draws on others.
// It holds scratch space, so it serves one goroutine.
type Completer struct {
	model     *Model
	predictor *mixture.Predictor
	reader    nearby.Reader
	rest      nearby.Digest // of the text after the cursor
	search    nearby.Search
}

// NewCompleter returns a completer for m.
func NewCompleter(m *Model) *Completer {
	return &Completer{model: m, predictor: mixture.NewPredictor(m.parts, &m.vocabulary)}
}

// A Suggestion is text to put at the cursor.
type Suggestion struct {
	// Text replaces Typed, which is the part of a word before the cursor, if there is one.
	Text, Typed string
	// Score is about the suggestion's share of the probability of those that were considered.
	Score float32
}

const (
	// likelyEnd is the probability of a line break above which nothing is offered after punctuation.
	likelyEnd = 0.5
	// looseRoom is how many places are kept for words that do not start with what is typed.
	looseRoom = 4
	// maxRest is how much is read after the cursor: some 7,000 lines.
	maxRest = 256 << 10
)

// Suggest returns up to 16 ways to go on from the text before the cursor, best first.
// Words that start with what is typed come before those that match it in another case or
// with gaps. There are none inside a comment, or where the line most likely ends.
func (c *Completer) Suggest(path, before string) []Suggestion {
	return c.suggest(File{path, before}, len(before), nil)
}

// suggest also draws on the text after the cursor, and on the digests of other files.
func (c *Completer) suggest(f File, cursor int, others []*nearby.Digest) []Suggestion {
	before := f.Text[:cursor]
	c.predictor.Open(f.Path, before)
	d := &c.predictor.Document
	if d.InComment {
		return nil
	}
	c.readRest(f, cursor)
	others = append([]*nearby.Digest{&c.rest}, others...)
	n, context := len(d.IDs), nearby.ContextAt(before, d.Cut, d.Next.First)
	if len(d.Cut) == 0 || d.Next.First {
		return c.words(n, "", context, others)
	}
	last := d.Tokens[n-1]
	typed, gap := before[last.Start:], before[last.End:]
	switch word := code.IsWord(typed); {
	case word && gap == "":
		return c.words(n-1, typed, nearby.ContextAt(before, d.Cut[:len(d.Cut)-1], last.First), others)
	case word || strings.Trim(gap, " \t") != "":
		return c.words(n, "", context, others)
	}
	// A run of other characters goes on, or is followed by a word or a line break.
	var suggestions []Suggestion
	run, stops := d.Text(d.IDs[n-1]), float32(0.05) // it may stop even if it has never been seen
	runs, _ := c.rank(n-1, mixture.Filter{Prefix: run})
	for _, s := range runs {
		if s.Text == run {
			stops = max(stops, s.Score)
		} else if rest, ok := strings.CutPrefix(s.Text, typed); ok && rest[0] != ' ' && rest[0] != '\t' {
			suggestions = append(suggestions, Suggestion{Text: rest, Score: s.Score})
		}
	}
	words, ends := c.rank(n, mixture.Filter{NoPunctuation: true})
	if ends > likelyEnd && afterPunctuation(d, n, cursor) {
		// Only what is likelier than the line's end may go on it.
		return slices.DeleteFunc(suggestions, func(s Suggestion) bool { return s.Score <= stops*ends })
	}
	found, _ := c.find("", context, others)
	for _, s := range blend(words, found) {
		suggestions = append(suggestions, Suggestion{Text: s.Text, Score: s.Score * stops})
	}
	return best(suggestions)
}

// afterPunctuation reports whether the token before a position is punctuation that ends at an offset.
func afterPunctuation(d *code.Document, at, offset int) bool {
	return at > 0 && int(d.Tokens[at-1].End) == offset && !d.IsBreak(d.IDs[at-1]) && !code.IsWord(d.Text(d.IDs[at-1]))
}

// readRest digests the text after the cursor, without the word that the cursor is in.
func (c *Completer) readRest(f File, cursor int) {
	start := 0 // of a line on which no string or comment is open
	for _, t := range slices.Backward(c.predictor.Document.Cut) {
		if t.First && !t.Quoted {
			start = int(t.Start)
			break
		}
	}
	text := f.Text[start:]
	if end := cursor + maxRest; end < len(f.Text) {
		text = text[:strings.LastIndexAny(f.Text[start:end], "\r\n")+1]
	}
	c.reader.Read(&c.rest, f.Path, text, cursor+1-start)
}

// words returns the suggestions for the token at a position, of which typed is the start.
func (c *Completer) words(at int, typed string, context nearby.Context, others []*nearby.Digest) []Suggestion {
	exactFound, looseFound := c.find(typed, context, others)
	ranked, _ := c.rank(at, mixture.Filter{Prefix: typed})
	suggestions := blend(ranked, exactFound)
	if typed != "" {
		ranked, _ = c.rank(at, mixture.Filter{Loose: code.NewPattern(typed)})
		loose, scale := blend(ranked, looseFound), float32(1)
		suggestions = suggestions[:min(len(suggestions), mixture.MaxCandidates-min(len(loose), looseRoom))]
		if n := len(suggestions); n > 0 {
			scale = suggestions[n-1].Score
		}
		for _, s := range loose[:min(len(loose), mixture.MaxCandidates-len(suggestions))] {
			suggestions = append(suggestions, Suggestion{Text: s.Text, Score: s.Score * scale})
		}
	}
	for i := range suggestions {
		suggestions[i].Typed = typed
	}
	return suggestions
}

// rank returns the model's suggestions, and its probability of a line break.
func (c *Completer) rank(at int, f mixture.Filter) (suggestions []Suggestion, ends float32) {
	ranking, ends := c.predictor.Next(at, f)
	for _, candidate := range ranking {
		suggestions = append(suggestions, Suggestion{Text: c.predictor.Document.Text(candidate.ID), Score: candidate.Score})
	}
	return suggestions, ends
}

func (c *Completer) find(typed string, context nearby.Context, digests []*nearby.Digest) (exact, loose []nearby.Word) {
	c.search.Start(code.NewPattern(typed), context)
	for _, d := range digests {
		c.search.Add(d)
	}
	return c.search.Found(mixture.MaxCandidates)
}

// blend mixes the model's suggestions with the words found elsewhere, whose share grows
// with the evidence for them.
func blend(suggestions []Suggestion, found []nearby.Word) []Suggestion {
	// The share nears maxShare, and is half of that at halfEvidence.
	const maxShare, halfEvidence = 0.5, 0.1
	var evidence float32
	for _, w := range found {
		evidence += w.Weight
	}
	share := maxShare * evidence / (evidence + halfEvidence)
	if len(suggestions) == 0 {
		share = 1
	}
	for i := range suggestions {
		suggestions[i].Score *= 1 - share
	}
	for _, w := range found {
		i := slices.IndexFunc(suggestions, func(s Suggestion) bool { return s.Text == w.Text })
		if i < 0 {
			i, suggestions = len(suggestions), append(suggestions, Suggestion{Text: w.Text})
		}
		suggestions[i].Score = min(suggestions[i].Score+share*w.Weight/evidence, 1)
	}
	return best(suggestions)
}

func best(suggestions []Suggestion) []Suggestion {
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(b.Score, a.Score) })
	return suggestions[:min(len(suggestions), mixture.MaxCandidates)]
}
