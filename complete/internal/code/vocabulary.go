package code

import (
	"cmp"
	"slices"
	"strings"

	"example.com/arcline/internal/modelfile"
)

// A Vocabulary numbers tokens from the most frequent down, so the K keys are those below K.
type Vocabulary struct {
	texts []string
	ids   map[string]int32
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
	for id, text := range v.texts {
		v.ids[text] = int32(id)
	}
}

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
