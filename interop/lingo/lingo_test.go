package lingo_test

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/chewxy/lingo"
	"github.com/chewxy/lingo/lexer"
	"github.com/chewxy/lingo/pos"

	"example.com/arcline"
	"example.com/arcline/english"
	adapter "example.com/arcline/interop/lingo"
	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

func TestNamesMapBothWays(t *testing.T) {
	for _, c := range []struct {
		form, upos, head, deprel string
		want                     lingo.DependencyType
		back                     string
	}{
		{"it", "PRON", "VERB", "obj", lingo.DObj, "obj"},
		{"it", "PRON", "VERB", "nsubj:pass", lingo.NSubjPass, "nsubj:pass"},
		{"and", "CCONJ", "NOUN", "cc", lingo.Coordination, "cc"},
		{"town", "NOUN", "VERB", "obl", lingo.NMod, "obl"},
		{"town", "NOUN", "NOUN", "nmod", lingo.NMod, "nmod"},
		{"today", "NOUN", "VERB", "obl:tmod", lingo.NMod_TMod, "obl:tmod"},
		{"her", "PRON", "VERB", "nmod:poss", lingo.NMod_Poss, "nmod:poss"},
		{"not", "PART", "VERB", "advmod", lingo.Neg, "advmod"},
		{"no", "DET", "NOUN", "det", lingo.Neg, "det"},
		{"up", "ADP", "VERB", "compound:prt", lingo.Compound_Part, "compound:prt"},
		{"owls", "NOUN", "VERB", "obl:agent", lingo.NMod, "obl"},
		{"ge", "NOUN", "NUM", "clf", lingo.Dep, "dep"},
	} {
		d, err := adapter.ToDependency(&syntax.Sentence{Words: []syntax.Word{
			{Form: c.form, UPOS: c.upos, Head: 2, Deprel: c.deprel}, {Form: "x", UPOS: c.head, Deprel: "root"},
		}})
		if err != nil || d.Label(1) != c.want || d.Head(1) != 2 || d.Root() != 2 {
			t.Fatalf("%s: got %v, error = %v", c.deprel, d.SprintRel(), err)
		}
		s, err := adapter.FromDependency(d)
		if want := (syntax.Word{Form: c.form, UPOS: c.upos, Head: 2, Deprel: c.back}); err != nil || s.Words[0] != want {
			t.Errorf("%s: back as %+v, error = %v", c.deprel, s.Words[0], err)
		}
	}
}

func TestEveryLingoRelationSurvives(t *testing.T) {
	for relation := lingo.Dep; relation < lingo.MAXDEPTYPE; relation++ {
		a := lingo.StringToAnnotation("word", nil)
		if relation == lingo.Neg {
			a.Value = "not"
		}
		a.Head, a.DependencyType, a.POSTag = lingo.RootAnnotation(), relation, lingo.CONJ
		s, err := adapter.FromSentence(lingo.AnnotatedSentence{a})
		if err != nil {
			t.Fatal(err)
		}
		if back, err := adapter.ToSentence(s); err != nil || back[1].DependencyType != relation || back[1].POSTag != lingo.CONJ {
			t.Errorf("%v went through %q to %#v, error = %v", relation, s.Words[0].Deprel, back, err)
		}
	}
}

// lingo's own parser stops after 100 moves.
func TestLongSentenceAfterLingosLexerAndTagger(t *testing.T) {
	model, err := english.Model()
	if err != nil {
		t.Fatal(err)
	}
	lx := lexer.New("text", strings.NewReader(strings.Repeat("the owl didn't see 2 mice, and ", 20)+"it left."))
	pt, dp := pos.New(), adapter.NewParser(model)
	pt.Input, dp.Input = lx.Output, pt.Output
	go lx.Run()
	go pt.Run()
	go dp.Run()
	s, err := adapter.FromDependency(<-dp.Output)
	if err != nil || len(s.Words) < 150 || treebank.CheckTree(s) != nil || s.Words[1].UPOS != "NOUN" {
		t.Fatalf("got %+v, error = %v", s, err)
	}
	if _, open := <-dp.Output; open || len(dp.Error) > 0 {
		t.Error("the stage did not end cleanly")
	}
}

func TestAnUnreadErrorBlocksNothing(t *testing.T) {
	dp := adapter.NewParser(nil)
	dp.Input = make(chan lingo.AnnotatedSentence)
	go dp.Run()
	for range 3 {
		dp.Input <- nil
	}
	close(dp.Input)
	if _, open := <-dp.Output; open || !errors.Is(<-dp.Error, arcline.ErrNoModel) {
		t.Error("no error without a model")
	}
}

func Example() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	lx := lexer.New("example", strings.NewReader("She opened the door."))
	pt := adapter.NewTagger(model) // was pos.New(pos.WithModel(posModel))
	dp := adapter.NewParser(model) // was dep.New(depModel)
	pt.Input, dp.Input = lx.Output, pt.Output
	go lx.Run()
	go pt.Run()
	go dp.Run()
	for d := range dp.Output {
		for _, a := range d.Sentence()[1:] {
			fmt.Println(a.Value, a.POSTag, a.DependencyType, a.HeadID())
		}
	}
	// Output:
	// She PRON NSubj 2
	// opened VERB Root 0
	// the DET Det 4
	// door NOUN DObj 2
	// . PUNCT Punct 2
}
