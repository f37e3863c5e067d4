package query_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

var universal = map[string]string{
	"NN": "NOUN", "NNP": "PROPN", "PRP": "PRON", "WP": "PRON", "JJ": "ADJ", "DT": "DET", "IN": "ADP", "RB": "ADV", "CC": "CCONJ", "TO": "PART", ".": "PUNCT",
}

// tree expands words written FORM[=LEMMA]/XPOS/HEAD/DEPREL to CoNLL-U, and reads that.
func tree(t testing.TB, words string) *syntax.Sentence {
	t.Helper()
	var text strings.Builder
	for i, word := range strings.Fields(words) {
		f := strings.Split(word, "/")
		form, lemma, _ := strings.Cut(f[0], "=")
		upos, feats := cmp.Or(universal[f[1]], "VERB"), "_"
		if f[3] == "cop" || strings.HasPrefix(f[3], "aux") {
			upos = "AUX"
		}
		switch f[1] {
		case "WP":
			feats = "PronType=Rel"
		case "VBD":
			feats = "Tense=Past|VerbForm=Fin"
		}
		fmt.Fprintf(&text, "%d\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t_\t_\n", i+1, form, cmp.Or(lemma, form), upos, f[1], feats, f[2], f[3])
	}
	s, err := treebank.NewReader(strings.NewReader(text.String()+"\n"), "test").Read()
	if err == nil {
		err = treebank.CheckTree(s)
	}
	if err != nil {
		t.Fatalf("%s: %v", words, err)
	}
	return s
}

// chain returns n words, each of which heads the next.
func chain(n int, upos, deprel string) *syntax.Sentence {
	s := &syntax.Sentence{Words: make([]syntax.Word, n)}
	for i := range s.Words {
		s.Words[i] = syntax.Word{Form: "w", UPOS: upos, Head: i, Deprel: deprel}
	}
	return s
}

// tangle returns words with any heads and labels.
func tangle(random *rand.Rand) *syntax.Sentence {
	pick := func(list string) string { all := strings.Fields(list); return all[random.IntN(len(all))] }
	s := &syntax.Sentence{Words: make([]syntax.Word, random.IntN(10))}
	for i := range s.Words {
		s.Words[i] = syntax.Word{
			Form: pick(`a not who nor " that`), UPOS: pick("VERB VERB NOUN PRON ADP AUX"), XPOS: pick("VBN VBD NN"),
			Head:   random.IntN(len(s.Words)+3) - 1,
			Deprel: pick("nsubj nsubj:pass nsubj:outer csubj obj obl conj cc cop xcomp ccomp acl acl:relcl advcl advmod punct compound:prt"),
		}
	}
	return s
}
