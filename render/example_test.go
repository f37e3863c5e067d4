package render_test

import (
	"fmt"
	"strings"

	"example.com/arcline/render"
	"example.com/arcline/syntax"
)

var question = &syntax.Sentence{Words: []syntax.Word{
	{Form: "What", UPOS: "PRON", Head: 5, Deprel: "obj"},
	{Form: "did", UPOS: "AUX", Head: 4, Deprel: "aux"},
	{Form: "花子", UPOS: "PROPN", Head: 4, Deprel: "nsubj"},
	{Form: "start", UPOS: "VERB", Head: 0, Deprel: "root"},
	{Form: "reading", UPOS: "VERB", Head: 4, Deprel: "xcomp"},
}}

func ExampleAppendTree() {
	fmt.Printf(".\n%s", render.AppendTree(nil, question))
	// Output:
	// .
	//   ┌─> 1  What     PRON   obj    5
	//  ┌│─> 2  did      AUX    aux    4
	//  ├│─> 3  花子     PROPN  nsubj  4
	// ─┼│─> 4  start    VERB   root   0
	//  └┴─> 5  reading  VERB   xcomp  4
}

func ExampleAppendSVG() {
	svg := string(render.AppendSVG(nil, question))
	fmt.Println(strings.Count(svg, `class="arc"`), "arcs")
	// Output: 5 arcs
}
