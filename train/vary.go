package train

import (
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/arcline/syntax"
)

// A variation makes the kinds of sentence that users write and treebanks lack.
type variation struct {
	recase, crop float32
	contractions contractions
	imperative   *syntax.Word
	homographs   homographs
}

func newVariation(treebank []*syntax.Sentence, h homographs, c Config) *variation {
	return &variation{c.Recase, c.Crop, findContractions(treebank), plainImperative(treebank), h}
}

// all returns the sentences, some of them changed, and after them clauses cropped from them.
func (v *variation) all(sentences []*syntax.Sentence, rng *rand.Rand) []*syntax.Sentence {
	// More verbs are disguised in short clauses, where a model leans most on their forms.
	const inSentences, inClauses = 0.25, 2.5 // times crop
	varied := slices.Clone(sentences)
	for i, s := range sentences {
		varied[i] = v.homographs.disguise(s, inSentences*v.crop, rng)
		if rng.Float32() < v.crop {
			if clause := crop(s, v.imperative, rng); clause != nil {
				varied = append(varied, v.homographs.disguise(clause, inClauses*v.crop, rng))
			}
		}
	}
	for i, s := range varied {
		varied[i] = recase(v.contractions.contract(s, rng), v.recase, rng)
	}
	return varied
}

// withVariants adds varied copies of a share of the sentences. A run on cached vectors
// cannot vary them afresh each epoch.
func withVariants(sentences []*syntax.Sentence, c Config) []*syntax.Sentence {
	all := slices.Clone(sentences)
	for i, s := range newVariation(sentences, nil, c).all(sentences, rand.New(rand.NewPCG(c.Seed, 0))) {
		if i >= len(sentences) || s != sentences[i] {
			all = append(all, s)
		}
	}
	return all
}

// recase returns s or, with the given probability, a copy in lower case or in capitals.
func recase(s *syntax.Sentence, probability float32, rng *rand.Rand) *syntax.Sentence {
	change := strings.ToLower
	if r := rng.Float32(); r >= probability {
		return s
	} else if r < probability/4 {
		change = strings.ToUpper
	}
	words := slices.Clone(s.Words)
	for i := range words {
		w := &words[i]
		// The lemma of a name would teach the model to respell acronyms.
		if w.Form = change(w.Form); w.Lemma != strings.ToLower(w.Lemma) {
			w.Lemma = ""
		}
	}
	return &syntax.Sentence{Words: words}
}
