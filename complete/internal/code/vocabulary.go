package code

import (
	"cmp"
	"slices"
	"strings"

	"example.com/arcline/internal/modelfile"
)

// Break is the text of the token that stands for one or more line breaks. No other token
// has this character, and it is not the one that divides a saved vocabulary.
const Break = "\r"

// A Vocabulary numbers tokens from the most frequent down, so the K keys are those below K.
type Vocabulary struct {
	texts     []string
	ids       map[string]int32
	letters   []Letters
	lineBreak int32
}

// NewVocabulary numbers the tokens that have the given counts.
func NewVocabulary(counts map[string]int) *Vocabulary {
	texts := make([]string, 0, len(counts))
	for text := range counts {
		texts = append(texts, text)
	}
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	v := &Vocabulary{}
	v.fill(strings.Join(texts, "\n"))
	return v
}

func (v *Vocabulary) fill(lines string) {
	v.texts = strings.Split(lines, "\n")
	v.ids = make(map[string]int32, len(v.texts))
	v.letters, v.lineBreak = make([]Letters, len(v.texts)), None
	for id, text := range v.texts {
		v.ids[text], v.letters[id] = int32(id), LettersOf(text)
		if text == Break {
			v.lineBreak = int32(id)
		}
	}
}

// HasBreak reports whether [Break] is one of the tokens, and so is in documents.
func (v *Vocabulary) HasBreak() bool { return v.lineBreak != None }

// Len returns the number of tokens.
func (v *Vocabulary) Len() int { return len(v.texts) }

// Visit saves or loads the vocabulary.
func (v *Vocabulary) Visit(c *modelfile.Codec) {
	lines := strings.Join(v.texts, "\n")
	if c.String("tokens", &lines); c.Loading() {
		v.fill(lines)
		c.Check(!slices.Contains(v.texts, ""), "a token is empty")
	}
}
