package eval_test

import (
	"fmt"
	"log"

	"example.com/arcline/eval"
	"example.com/arcline/syntax"
)

var (
	gold = []*syntax.Sentence{{Words: []syntax.Word{
		{Form: "Call", Deprel: "root"},
		{Form: "tomorrow", Head: 1, Deprel: "obl"},
	}}}
	system = []*syntax.Sentence{{Words: []syntax.Word{
		{Form: "Call", Deprel: "root"},
		{Form: "tomorrow", Head: 1, Deprel: "obj"},
	}}}
)

func ExampleScore() {
	scores, err := eval.Score(gold, system)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scores.UAS.F1(), scores.LAS.F1())
	// Output: 1 0.5
}

func ExampleAlign() {
	pairs, err := eval.Align(gold, system)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range pairs {
		if p.SameHead && !p.SameArc {
			fmt.Printf("%s: %s taken for %s\n", p.Gold.Form, p.Gold.Deprel, p.System.Deprel)
		}
	}
	// Output: tomorrow: obl taken for obj
}
