package train

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/arcline/corpus"
	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

// tree reads words of the form "form/lemma/UPOS/feats/head/relation". One that begins with an
// apostrophe shares a token with the word before.
func tree(text string) *syntax.Sentence {
	s := new(syntax.Sentence)
	for i, word := range strings.Fields(text) {
		f := strings.Split(word, "/")
		head, _ := strconv.Atoi(f[4])
		s.Words = append(s.Words, syntax.Word{Form: f[0], Lemma: f[1], UPOS: f[2], Feats: f[3], Head: head, Deprel: f[5]})
		if word[0] == '\'' {
			s.Tokens[len(s.Tokens)-1].Last++
		} else {
			s.Tokens = append(s.Tokens, syntax.Token{Form: f[0], First: i + 1, Last: i + 1})
		}
	}
	return s
}

func spelled(s *syntax.Sentence) string {
	var forms []string
	for _, w := range s.Words {
		forms = append(forms, w.Form)
	}
	return strings.Join(forms, " ")
}

func TestCropGivesWholeClauses(t *testing.T) {
	s := tree(`When/when/SCONJ//4/mark old/old/ADJ//3/amod pipes/pipe/NOUN//4/nsubj leak/leak/VERB/VerbForm=Fin/6/advcl
		owners/owner/NOUN//6/nsubj try/try/VERB/VerbForm=Fin/0/root to/to/PART//8/mark patch/patch/VERB/VerbForm=Inf/6/xcomp
		holes/hole/NOUN//8/obj ././PUNCT//6/punct`)
	rng, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for range 200 {
		clause := crop(s, &syntax.Word{Feats: "Mood=Imp"}, rng)
		if clause == nil {
			continue
		}
		if err := treebank.CheckTree(clause); err != nil {
			t.Errorf("%s: %v", spelled(clause), err)
		}
		if first := clause.Words[0]; first.Form == "Patch" && first.Feats != "Mood=Imp" {
			t.Errorf("the order has the features %s", first.Feats)
		}
		seen[spelled(clause)] = true
	}
	want := []string{"Pipes leak .", "Old pipes leak .", "Owners try to patch holes .", "Patch holes ."}
	if len(seen) != len(want) || slices.ContainsFunc(want, func(clause string) bool { return !seen[clause] }) {
		t.Errorf("got %v, want %q", seen, want)
	}
}

func TestFullFormsTeachAmbiguousContractions(t *testing.T) {
	c := findContractions(slices.Repeat([]*syntax.Sentence{
		tree("it/it/PRON//3/nsubj 's/be/AUX//3/aux going/go/VERB//0/root"),
		tree("it/it/PRON//3/nsubj 's/have/AUX//3/aux gone/go/VERB//0/root"),
		tree("it/it/PRON//3/nsubj 'll/will/AUX//3/aux go/go/VERB//0/root"),
	}, 5))
	rng := rand.New(rand.NewPCG(1, 2))
	for text, want := range map[string]bool{
		"It/it/PRON//3/nsubj has/have/AUX//3/aux ended/end/VERB//0/root":   true,
		"It/it/PRON//3/nsubj will/will/AUX//3/aux end/end/VERB//0/root":    false,
		"Gas/gas/NOUN//3/nsubj has/have/AUX//3/aux ended/end/VERB//0/root": false,
		"It/it/PRON//2/nsubj has/have/VERB//0/root fleas/flea/NOUN//2/obj": false,
	} {
		s, contracted := tree(text), false
		for range 50 {
			w := c.contract(s, rng).Words[1]
			contracted = contracted || w.Form == "'s" && w.Lemma == "have"
		}
		if contracted != want || s.Words[1].Form == "'s" {
			t.Errorf("%s: contracted is %t", spelled(s), contracted)
		}
	}
}

func TestVerbsAreDisguisedAsNouns(t *testing.T) {
	h := findHomographs(corpus.Lexicon{
		{Form: "hammers", Lemma: "hammer", UPOS: "NOUN"},
		{Form: "hammers", Lemma: "hammer", UPOS: "VERB", XPOS: "VBZ"},
		{Form: "seems", Lemma: "seem", UPOS: "VERB", XPOS: "VBZ"},
	}, corpus.Counts{"hammer": 1, "seem": 100})
	for text, want := range map[string]string{
		"Rain/rain/NOUN//2/nsubj falls/fall/VERB/VerbForm=Fin/0/root":                              "Rain hammers",
		"Rain/rain/NOUN//2/nsubj starts/start/VERB/VerbForm=Fin/0/root falling/fall/VERB//2/xcomp": "Rain starts falling",
	} {
		s := tree(text)
		s.Words[1].XPOS = "VBZ"
		if got := spelled(h.disguise(s, 1, rand.New(rand.NewPCG(1, 2)))); got != want || s.Words[1].Form == "hammers" {
			t.Errorf("%s became %s, want %s", spelled(s), got, want)
		}
	}
}
