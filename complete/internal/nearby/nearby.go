// Package nearby finds words in text that a model has not been trained on, and that is
// not before the cursor: the rest of the open file, and other files.
package nearby

import (
	"cmp"
	"slices"
	"strings"

	"example.com/arcline/complete/internal/code"
)

// A Context is a hash of the tokens before a position, with the last in its low half. The
// start of a line counts as a token.
type Context uint32

func (c Context) after(text string) Context {
	hash := uint32(0)
	for i := range len(text) {
		hash = (hash + uint32(text[i])) * 0x9e3779b1
	}
	return c<<16 | Context(hash>>16)
}

// ContextAt returns the context of a token that starts a line or not, after others of a text.
func ContextAt(text string, before []code.Token, first bool) (c Context) {
	for _, t := range before[max(len(before)-2, 0):] {
		c = c.onLine(t.First).after(text[t.Start:t.End])
	}
	return c.onLine(first)
}

func (c Context) onLine(first bool) Context {
	if first {
		return c.after(code.Break)
	}
	return c
}

// A Digest holds the words of a text, and the contexts that they follow. Its zero value is empty.
type Digest struct {
	words   []string
	letters []code.Letters // by word
	uses    []use
}

type use struct {
	context Context
	word    int32
}

// maxWord is longer than any name, and shorter than most encoded data.
const maxWord = 128

// A Reader makes digests. It serves one goroutine, and its zero value is ready to use.
type Reader struct {
	tokens []code.Token
	ids    map[string]int32
}

// Read makes d the digest of a text's tokens that start at an offset or later. It reuses d's storage.
func (r *Reader) Read(d *Digest, path, text string, from int) {
	*d = Digest{d.words[:0], d.letters[:0], d.uses[:0]}
	if clear(r.ids); r.ids == nil {
		r.ids = map[string]int32{}
	}
	r.tokens, _ = code.Cut(r.tokens[:0], path, text)
	var context Context
	for _, t := range r.tokens {
		word := text[t.Start:t.End]
		context = context.onLine(t.First)
		if int(t.Start) >= from && len(word) <= maxWord && code.IsWord(word) {
			id, ok := r.ids[word]
			if !ok {
				id = int32(len(d.words))
				r.ids[word] = id
				d.words, d.letters = append(d.words, word), append(d.letters, code.LettersOf(word))
			}
			d.uses = append(d.uses, use{context, id})
		}
		context = context.after(word)
	}
}

// A Word is one that a search found, with the weight of the evidence for it.
type Word struct {
	Text   string
	Weight float32
}

// What a use of a word is worth, by how many of the tokens before it are those before the
// cursor. Uses in other contexts count once in all, and only when something is typed.
const anywhere, afterOne, afterTwo = 0.02, 0.05, 1

// A Search gathers the words that may go at a cursor. It serves one goroutine.
type Search struct {
	pattern                *code.Pattern
	context                Context
	exact, loose           map[string]float32
	exactTried, looseTried int
	weights                []float32 // by word of one digest
}

// Start begins a search for the words that match a pattern, which may be empty.
func (s *Search) Start(p *code.Pattern, c Context) {
	if s.exact == nil {
		s.exact, s.loose = map[string]float32{}, map[string]float32{}
	}
	s.pattern, s.context, s.exactTried, s.looseTried = p, c, 0, 0
	clear(s.exact)
	clear(s.loose)
}

// maxTried bounds a search's time where a letter or two fit nearly every word. It goes for
// exact and for loose matches apart. Past it, only words that have followed the last token are tried.
const maxTried = 2000

// Add searches a digest. Those that matter most should come first.
func (s *Search) Add(d *Digest) {
	s.weights = append(s.weights[:0], make([]float32, len(d.words))...)
	for _, u := range d.uses {
		if u.context == s.context {
			s.weights[u.word] += afterTwo
		} else if uint16(u.context) == uint16(s.context) {
			s.weights[u.word] += afterOne
		}
	}
	typed := s.pattern.Typed
	for i, weight := range s.weights {
		if !s.pattern.MayMatch(d.letters[i]) || typed == "" && weight < afterTwo {
			continue
		}
		if word := d.words[i]; strings.HasPrefix(word, typed) {
			if s.exactTried++; weight > 0 || s.exactTried <= maxTried {
				s.exact[word] += weight + anywhere
			}
		} else if s.looseTried++; weight > 0 || s.looseTried <= maxTried {
			if m := s.pattern.Match(word); m != code.NoMatch {
				s.loose[word] += (weight + anywhere) * m.Weight()
			}
		}
	}
}

// Found returns the n weightiest words that start with what is typed, and the n that match it more loosely.
func (s *Search) Found(n int) (exact, loose []Word) { return best(s.exact, n), best(s.loose, n) }

func best(weights map[string]float32, n int) (words []Word) {
	order := func(a, b Word) int {
		if a.Weight != b.Weight {
			return cmp.Compare(b.Weight, a.Weight)
		}
		return strings.Compare(a.Text, b.Text)
	}
	for text, weight := range weights {
		if w := (Word{text, weight}); len(words) < n || order(w, words[n-1]) < 0 {
			i, _ := slices.BinarySearchFunc(words, w, order)
			words = slices.Insert(words[:min(len(words), n-1)], i, w)
		}
	}
	return words
}
