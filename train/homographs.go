package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/arcline/corpus"
	"example.com/arcline/syntax"
)

// homographs are a lexicon's verbs that are spelled like nouns, by XPOS. Text has most of them
// only as nouns, and a model would take them for that even where only a verb can stand.
type homographs map[string][]*corpus.Entry

// findHomographs lists a form the more often the commoner it is, up to a limit.
func findHomographs(lexicon corpus.Lexicon, counts corpus.Counts) homographs {
	const countPerCopy, mostCopies = 10, 10
	nouns, h := map[string]bool{}, homographs{}
	for _, e := range lexicon {
		nouns[e.Form] = nouns[e.Form] || e.UPOS == "NOUN"
	}
	for i := range lexicon {
		if e := &lexicon[i]; e.UPOS == "VERB" && e.XPOS != "" && nouns[e.Form] && counts[e.Lemma] > 0 {
			copies := math.Ceil(math.Sqrt(float64(counts[e.Lemma]) / countPerCopy))
			h[e.XPOS] = append(h[e.XPOS], slices.Repeat([]*corpus.Entry{e}, min(int(copies), mostCopies))...)
		}
	}
	return h
}

// disguise returns s, or a copy with homographs for that share of the finite and imperative
// verbs that take no clause.
func (h homographs) disguise(s *syntax.Sentence, share float32, rng *rand.Rand) *syntax.Sentence {
	result := s
	for i := 0; i < len(s.Words) && len(h) > 0; i++ {
		w := &s.Words[i]
		if w.UPOS != "VERB" || !isFinite(w) || len(h[w.XPOS]) == 0 || rng.Float32() >= share || governs(s, i+1, "ccomp", "xcomp", "iobj", "expl") {
			continue
		}
		if result == s {
			result = &syntax.Sentence{Words: slices.Clone(s.Words)}
		}
		e := h[w.XPOS][rng.IntN(len(h[w.XPOS]))]
		if result.Words[i].Form, result.Words[i].Lemma = e.Form, e.Lemma; w.Form == capitalise(w.Form) {
			result.Words[i].Form = capitalise(e.Form)
		}
	}
	return result
}
