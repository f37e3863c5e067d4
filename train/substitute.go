package train

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.com/arcline/syntax"
)

// A stock files things by the part that they play in their sentence. Any two with the same
// part can stand in for each other.
type stock[T any] map[string]*[]T

func (s stock[T]) add(part []byte, thing T) {
	things := s[string(part)]
	if things == nil {
		things = new([]T)
		s[string(part)] = things
	}
	*things = append(*things, thing)
}

func (s stock[T]) draw(part []byte, rng *rand.Rand) T {
	things := *s[string(part)]
	return things[rng.IntN(len(things))]
}

// renewed returns copies of the treebank's sentences, with phrases, names and words from those
// and from donors. A long run would otherwise learn the treebank by heart, and then no more from it.
func renewed(treebank, donors []*syntax.Sentence, c Config, rng *rand.Rand) []*syntax.Sentence {
	// More than this add no variety.
	donors = slices.Concat(treebank, FirstWords(donors, 4*countWords(treebank)))
	if c.Graft > 0 {
		treebank = graft(treebank, donors, c.Graft, rng)
	}
	if c.Substitute > 0 {
		treebank = substitute(treebank, slices.Concat(donors, treebank), c.Substitute, rng)
	}
	return treebank
}

func isName(w *syntax.Word) bool { return strings.HasPrefix(w.NER, "B-") }

// continuesName reports whether s has a word with that index, in the name of the word before.
func continuesName(s *syntax.Sentence, i int) bool {
	return i < len(s.Words) && strings.HasPrefix(s.Words[i].NER, "I-")
}

// eachUnit calls use for each name, and for each other noun, adjective or number. Verbs are
// left alone, since they decide what their dependents are.
func eachUnit(s *syntax.Sentence, use func(unit []syntax.Word, part []byte)) {
	var part []byte
	for from, to := 0, 1; from < len(s.Words); from, to = to, to+1 {
		for continuesName(s, to) {
			to++
		}
		first := &s.Words[from]
		if !isName(first) && !slices.Contains([]string{"NOUN", "PROPN", "ADJ", "NUM"}, first.UPOS) {
			continue
		}
		part = part[:0]
		for i := from; i < to; i++ {
			w := &s.Words[i]
			part = append(append(append(append(part, w.UPOS...), w.XPOS...), w.Feats...), w.NER...)
			if w.Head > from && w.Head <= to {
				part = append(strconv.AppendInt(part, int64(w.Head-from), 10), w.Deprel...)
			} else if !isName(first) {
				part = append(part, w.Deprel...)
			}
			part = strconv.AppendBool(part, w.Form == capitalise(w.Form))
		}
		use(s.Words[from:to], part)
	}
}

// substitute returns copies of the sentences, which must be among the donors, with about that
// share of their units respelled as others. Names, which are mostly rare, change twice as often.
func substitute(sentences, donors []*syntax.Sentence, share float32, rng *rand.Rand) []*syntax.Sentence {
	units := stock[[]syntax.Word]{}
	for _, s := range donors {
		eachUnit(s, func(unit []syntax.Word, part []byte) { units.add(part, unit) })
	}
	result := make([]*syntax.Sentence, len(sentences))
	for i, s := range sentences {
		result[i] = &syntax.Sentence{Words: slices.Clone(s.Words)}
		share := 2 * share * rng.Float32() // so that some sentences still make sense
		eachUnit(result[i], func(unit []syntax.Word, part []byte) {
			if r := rng.Float32(); r < share || isName(&unit[0]) && r < 2*share {
				for j, w := range units.draw(part, rng) {
					unit[j].Form, unit[j].Lemma = w.Form, w.Lemma
				}
			}
		})
	}
	return result
}
