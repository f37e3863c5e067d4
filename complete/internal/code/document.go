package code

import "slices"

// None stands for the tokens before the start of a file, and for a missing position.
const None = -1

// A Document is a file's tokens as numbers. Those that the vocabulary lacks get the
// numbers after its own. The zero value is ready for Read.
//
// Position i is the place before token i, so there is one more position than tokens.
type Document struct {
	Path   string
	Tokens []Token
	IDs    []int32
	// Previous gives, for each token, the index of the last equal one before it, or None.
	Previous []int32
	// InComment reports that the text ends inside a comment or docstring.
	InComment bool

	vocabulary *Vocabulary
	texts      []string // of the new tokens
	ids        map[string]int32
	last       []int32
}

// Read makes d the document of a text, reusing its storage.
func (d *Document) Read(v *Vocabulary, path, text string) {
	d.Path, d.vocabulary = path, v
	d.Tokens, d.InComment = Cut(d.Tokens[:0], path, text)
	d.IDs, d.Previous, d.texts = d.IDs[:0], d.Previous[:0], d.texts[:0]
	if clear(d.ids); d.ids == nil {
		d.ids = map[string]int32{}
	}
	for _, t := range d.Tokens {
		d.IDs = append(d.IDs, d.number(text[t.Start:t.End]))
	}
	d.last = slices.Grow(d.last[:0], d.Distinct())[:d.Distinct()]
	clear(d.last)
	for i, id := range d.IDs {
		d.Previous = append(d.Previous, d.last[id]-1)
		d.last[id] = int32(i + 1)
	}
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
			d.ids[text], d.texts = id, append(d.texts, text)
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
