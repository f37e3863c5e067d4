package segmenter

import (
	"math"
	"strings"
	"unicode/utf8"

	"example.com/arcline/internal/textfile"
	"example.com/arcline/syntax"
)

const (
	// maxSentence is the most tokens in a sentence. Few real ones are longer, and a
	// parser makes little of text that runs on without punctuation.
	maxSentence = 200
	// minPiece is the fewest tokens that a cut forced by maxSentence leaves before it.
	minPiece = 20
)

// A decision says what ends with an atom.
type decision struct {
	token, multiword, sentence bool
	// stop is the log odds of a sentence end, which rank the places for a forced cut.
	stop float32
}

// plainEnd is the decision on an atom that the network is not shown.
var plainEnd = decision{token: true, stop: -math.MaxFloat32}

// A span is a token, found but not yet built.
type span struct {
	first, last int // atoms
	words       int // how many of Workspace.words are its own; 0 if it is one word
	decision
}

// collect groups the atoms from..to, which are all of a block's, into tokens. It
// returns the numbers of sentences and words.
func (ws *Workspace) collect(m *Model, b *Block, from, to int) (sentences, words int) {
	first, start := from, len(ws.spans)
	for i := from; i < to; i++ {
		d := ws.decisions[i]
		if i < to-1 && !d.token {
			continue
		}
		d.sentence = i == to-1 || d.sentence && !b.OneSentence
		s := span{first: first, last: i, decision: d}
		if d.multiword {
			known := len(ws.words)
			ws.words = m.lexicon.Multiwords.expand(ws.words, ws.tokenForm(b.Text, s))
			s.words = len(ws.words) - known
		}
		ws.spans = append(ws.spans, s)
		words += max(1, s.words)
		first = i + 1
		if !d.sentence && !b.OneSentence && len(ws.spans)-start == maxSentence {
			start += forceCut(ws.spans[start:])
			sentences++
		} else if d.sentence {
			start = len(ws.spans)
			sentences++
		}
	}
	return sentences, words
}

// forceCut ends a sentence at the likeliest place among spans, and returns its length.
func forceCut(spans []span) int {
	best := len(spans) - 1
	for i := best - 1; i >= minPiece-1; i-- {
		if spans[i].stop > spans[best].stop {
			best = i
		}
	}
	spans[best].sentence = true
	return best + 1
}

// tokenForm returns the text of a token, with each gap in it as one space, broken words mended, and each run
// of bytes that are not UTF-8 as U+FFFD.
func (ws *Workspace) tokenForm(text string, s span) string {
	atoms := ws.atoms[s.first : s.last+1]
	form := text[atoms[0].start:atoms[len(atoms)-1].end]
	for i, a := range atoms {
		if a.head > 0 || i > 0 && atoms[i-1].end < a.start && text[atoms[i-1].end:a.start] != " " {
			form = joinAtoms(text, atoms)
			break
		}
	}
	if !ws.validText {
		form = strings.ToValidUTF8(form, string(utf8.RuneError))
	}
	return form
}

func joinAtoms(text string, atoms []atom) string {
	var b strings.Builder
	for i, a := range atoms {
		if i > 0 && atoms[i-1].end < a.start {
			before := atoms[i-1]
			breaks := before.kind == character || a.kind == character || isHyphen(text[before.start:before.end])
			if _, wrapped := afterBreak(text[before.end:a.start]); !wrapped || !breaks {
				b.WriteByte(' ')
			}
		}
		b.WriteString(a.spelling(text))
	}
	return b.String()
}

// assemble builds the sentences of blocks from the decisions on their atoms. They share
// a few large allocations, in slices whose capacity keeps an append from reaching the next.
func (ws *Workspace) assemble(m *Model, blocks []Block, store *Store) [][]*syntax.Sentence {
	ws.spans, ws.words = ws.spans[:0], ws.words[:0]
	ws.validText = true
	sentenceCount, wordCount := 0, 0
	for i := range blocks {
		ws.validText = ws.validText && utf8.ValidString(blocks[i].Text)
		sentences, words := ws.collect(m, &blocks[i], ws.starts[i], ws.starts[i+1])
		sentenceCount += sentences
		wordCount += words
	}
	out := sentenceBuilder{
		ws:        ws,
		spans:     ws.spans,
		expanded:  ws.words,
		pointers:  fit(&store.pointers, sentenceCount),
		sentences: fit(&store.sentences, sentenceCount),
		tokens:    fit(&store.tokens, len(ws.spans)),
		words:     fit(&store.words, wordCount),
	}
	result := make([][]*syntax.Sentence, len(blocks))
	for i := range blocks {
		result[i] = out.block(&blocks[i], ws.starts[i+1])
	}
	clear(ws.words)
	return result
}

// A sentenceBuilder holds what is left of the tokens to build, and of the memory for them.
type sentenceBuilder struct {
	ws       *Workspace
	spans    []span
	expanded []string

	pointers  []*syntax.Sentence
	sentences []syntax.Sentence
	tokens    []syntax.Token
	words     []syntax.Word
}

// block builds the sentences of the next block, whose atoms end before index end.
func (o *sentenceBuilder) block(b *Block, end int) []*syntax.Sentence {
	n, line, counted := 0, b.Line, 0
	for ; len(o.spans) > 0 && o.spans[0].first < end; n++ {
		start := o.ws.atoms[o.spans[0].first].start
		line += textfile.CountLineEnds(b.Text[counted:start])
		counted = start
		s := &carve(&o.sentences, 1)[0]
		s.Line = line
		if n == 0 {
			s.SpaceBefore, s.NewParagraph = b.Text[:start], b.NewParagraph
		}
		o.sentence(s, b, end)
		o.pointers[n] = s
	}
	return carve(&o.pointers, n)
}

func (o *sentenceBuilder) sentence(s *syntax.Sentence, b *Block, end int) {
	atoms := o.ws.atoms
	tokens, words := 0, 0
	for done := false; !done; tokens++ {
		sp := o.spans[tokens]
		done = sp.sentence
		next := len(b.Text)
		if sp.last+1 < end {
			next = atoms[sp.last+1].start
		}
		t := &o.tokens[tokens]
		t.Form = o.ws.tokenForm(b.Text, sp)
		t.SpaceAfter = b.Text[atoms[sp.last].end:next]
		t.Start, t.End = b.Offset+atoms[sp.first].start, b.Offset+atoms[sp.last].end
		t.First = words + 1
		if sp.words == 0 {
			o.words[words].Form, o.words[words].Head = t.Form, syntax.NoHead
			words++
		}
		for _, form := range carve(&o.expanded, sp.words) {
			o.words[words].Form, o.words[words].Head = form, syntax.NoHead
			words++
		}
		t.Last = words
	}
	o.spans = o.spans[tokens:]
	s.Tokens, s.Words = carve(&o.tokens, tokens), carve(&o.words, words)
	s.Text = b.Text[s.Tokens[0].Start-b.Offset : s.Tokens[tokens-1].End-b.Offset]
}

// carve takes the first n elements off a slab.
func carve[T any](slab *[]T, n int) []T {
	piece := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return piece
}
