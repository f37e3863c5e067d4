package eval

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcline/syntax"
)

// ErrTextsDiffer is wrapped by the error for two sides that are not of the same text.
var ErrTextsDiffer = errors.New("the texts differ")

// A document is one side of the comparison, laid out over its text without spaces.
type document struct {
	text              []byte
	sentences, tokens []span
	words             []word
}

// A span is text[start:end].
type span struct{ start, end int }

type word struct {
	*syntax.Word
	span      // of its token
	sentence  *syntax.Sentence
	multiword bool
	relation  string // without its subtype
	head      *word  // nil for the root and for a word with no head
	match     *word  // on the other side
	// The word's function words form a list in the order of the text.
	firstFunctionWord, nextFunctionWord *word
}

func newDocument(side string, sentences []*syntax.Sentence) (*document, error) {
	words := 0
	for i, s := range sentences {
		if s == nil || !covers(s) {
			return nil, fmt.Errorf("%s sentence %d: its tokens do not cover its words", side, i+1)
		}
		words += len(s.Words)
	}
	// Words point to each other, so their storage must never move.
	d := &document{words: make([]word, 0, words), tokens: make([]span, 0, words)}
	for _, s := range sentences {
		if len(s.Words) > 0 {
			d.addSentence(s)
		}
	}
	return d, nil
}

// covers reports whether each word is in one token, or else there are no tokens at all.
func covers(s *syntax.Sentence) bool {
	last := 0
	for _, t := range s.Tokens {
		if t.First != last+1 || t.Last < t.First {
			return false
		}
		last = t.Last
	}
	return last == len(s.Words) || last == 0
}

func (d *document) addSentence(s *syntax.Sentence) {
	start, first := len(d.text), len(d.words)
	for _, t := range s.Tokens {
		d.addToken(s, t.Form, s.Words[t.First-1:t.Last])
	}
	for i := len(d.words) - first; i < len(s.Words); i++ {
		d.addToken(s, s.Words[i].Form, s.Words[i:i+1])
	}
	d.sentences = append(d.sentences, span{start, len(d.text)})

	words := d.words[first:]
	for i := range slices.Backward(s.Words) {
		w := &words[i]
		if w.Head < 1 || w.Head > len(words) {
			continue
		}
		w.head = &words[w.Head-1]
		if functionRelations[w.relation] {
			w.nextFunctionWord, w.head.firstFunctionWord = w.head.firstFunctionWord, w
		}
	}
}

func (d *document) addToken(s *syntax.Sentence, form string, words []syntax.Word) {
	start := len(d.text)
	d.text = append(d.text, withoutSpaces(form)...)
	at := span{start, len(d.text)}
	d.tokens = append(d.tokens, at)
	for i := range words {
		relation, _, _ := strings.Cut(words[i].Deprel, ":")
		d.words = append(d.words, word{Word: &words[i], span: at, sentence: s, multiword: len(words) > 1, relation: relation})
	}
}

func withoutSpaces(s string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) {
			return -1
		}
		return r
	}, s)
}

func (d *document) count(keep func(*word) bool) int {
	n := 0
	for i := range d.words {
		if keep(&d.words[i]) {
			n++
		}
	}
	return n
}

func checkTexts(gold, system *document) error {
	if bytes.Equal(gold.text, system.text) {
		return nil
	}
	at := 0
	for at < min(len(gold.text), len(system.text)) && gold.text[at] == system.text[at] {
		at++
	}
	return fmt.Errorf("%w: gold %s, but the system %s", ErrTextsDiffer, gold.describe(at), system.describe(at))
}

// describe says what the document has at an offset into its text.
func (d *document) describe(at int) string {
	const shown = 5 // tokens
	i := sort.Search(len(d.words), func(i int) bool { return d.words[i].end > at })
	if i == len(d.words) {
		return fmt.Sprintf("ends after %d sentences", len(d.sentences))
	}
	var forms []string
	t := sort.Search(len(d.tokens), func(t int) bool { return d.tokens[t].end > at })
	for _, token := range d.tokens[t:min(t+shown, len(d.tokens))] {
		forms = append(forms, string(d.text[token.start:token.end]))
	}
	return fmt.Sprintf("has %.80q in the sentence at line %d", strings.Join(forms, " "), d.words[i].sentence.Line)
}
