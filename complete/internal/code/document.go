package code

import (
	"slices"
	"sort"
	"strings"
)

// None stands for the tokens before the start of a file, and for a missing position.
const None = -1

// A Document is a file's tokens as numbers. Those that the vocabulary lacks get the
// numbers after its own. If it has [Break], an empty token stands between lines. The zero
// value is ready for Read.
//
// Position i is the place before token i, so there is one more position than tokens.
type Document struct {
	Path   string
	Tokens []Token
	IDs    []int32
	// Previous gives, for each token, the index of the last equal one before it, or None.
	Previous []int32
	// Cut and Ending are what [Cut] gave.
	Cut []Token
	Ending

	text       string
	vocabulary *Vocabulary
	texts      []string // of the new tokens
	ids        map[string]int32
	last       []int32 // by token: 1 + its last index
}

// Read makes d the document of a text, reusing its storage. If that is an edit of the last
// one, it starts shortly before the change, and returns how many tokens it kept.
func (d *Document) Read(v *Vocabulary, path, text string) (kept int) {
	var from Token
	cut := 0
	if v == d.vocabulary && path == d.Path {
		cut, from = d.restart(text)
		kept = sort.Search(len(d.Tokens), func(i int) bool { return d.Tokens[i].Start >= from.Start })
	} else {
		*d = Document{Tokens: d.Tokens[:0], IDs: d.IDs[:0], Previous: d.Previous[:0], Cut: d.Cut[:0], ids: map[string]int32{}, last: append(d.last[:0], make([]int32, v.Len())...)}
	}
	d.Path, d.text, d.vocabulary = path, text, v
	d.truncate(kept)
	d.Cut, d.Ending = dialectOf(path).cut(d.Cut[:cut], text, from)
	for _, t := range d.Cut[cut:] {
		d.breakBefore(t)
		d.add(t, d.number(text[t.Start:t.End]))
	}
	d.breakBefore(d.Next)
	return kept
}

// restart returns the last token, and its index in Cut, from which an edited text can be cut again.
func (d *Document) restart(text string) (int, Token) {
	const block, longestOpening = 256, 8
	same := 0
	for limit := min(len(text), len(d.text)); same+block <= limit && text[same:same+block] == d.text[same:same+block]; {
		same += block
	}
	for i, t := range slices.Backward(d.Cut) {
		if t.First && !t.Quoted && int(t.Start)+longestOpening <= same {
			return i, t
		}
	}
	return 0, Token{}
}

// truncate drops all but the first n tokens, and the numbers that only those had.
func (d *Document) truncate(n int) {
	for i := len(d.IDs) - 1; i >= n; i-- {
		id := d.IDs[i]
		if d.last[id] = d.Previous[i] + 1; d.last[id] == 0 && int(id) >= d.vocabulary.Len() {
			delete(d.ids, d.Text(id))
			d.texts, d.last = d.texts[:len(d.texts)-1], d.last[:id]
		}
	}
	d.Tokens, d.IDs, d.Previous = d.Tokens[:n], d.IDs[:n], d.Previous[:n]
}

func (d *Document) add(t Token, id int32) {
	d.Tokens, d.IDs, d.Previous = append(d.Tokens, t), append(d.IDs, id), append(d.Previous, d.last[id]-1)
	d.last[id] = int32(len(d.IDs))
}

func (d *Document) breakBefore(t Token) {
	if t.First && len(d.IDs) > 0 && d.vocabulary.HasBreak() {
		d.add(Token{Start: t.Start, End: t.Start, Apart: t.Apart}, d.vocabulary.lineBreak)
	}
}

// IsBreak reports whether a number is that of [Break].
func (d *Document) IsBreak(id int32) bool { return id != None && id == d.vocabulary.lineBreak }

// Spaced reports whether a position is on the line of the token before it, but not next to it.
func (d *Document) Spaced(at int) bool {
	switch {
	case at == 0:
		return false
	case at == len(d.IDs):
		return d.Tokens[at-1].End < d.Next.Start
	}
	return d.Tokens[at-1].End < d.Tokens[at].Start && !d.IsBreak(d.IDs[at])
}

// Match tells how the token that has a number fits a pattern.
func (d *Document) Match(p *Pattern, id int32) Match {
	if int(id) < d.vocabulary.Len() && !p.MayMatch(d.vocabulary.letters[id]) || !IsWord(d.Text(id)) {
		return NoMatch
	}
	return p.Match(d.Text(id))
}

// Keep returns a copy of d's numbers alone, which later reads leave as it is.
func (d *Document) Keep() *Document {
	return &Document{Path: d.Path, IDs: slices.Clone(d.IDs), Previous: slices.Clone(d.Previous)}
}

func (d *Document) number(text string) int32 {
	id, ok := d.vocabulary.ids[text]
	if !ok {
		if id, ok = d.ids[text]; !ok {
			id = int32(d.Distinct())
			text = strings.Clone(text) // or each version of an edited text might be held
			d.ids[text], d.texts, d.last = id, append(d.texts, text), append(d.last, 0)
		}
	}
	return id
}

// Distinct returns how many numbers are in use, the vocabulary's included.
func (d *Document) Distinct() int { return d.vocabulary.Len() + len(d.texts) }

// Text returns the token that has a number.
func (d *Document) Text(id int32) string {
	if n := d.vocabulary.Len(); int(id) >= n {
		return d.texts[int(id)-n]
	}
	return d.vocabulary.texts[id]
}

// ID returns the number of token i, which is None before the start.
func (d *Document) ID(i int) int32 {
	if i < 0 {
		return None
	}
	return d.IDs[i]
}
