package output_test

import (
	"context"
	"os"
	"strings"

	"example.com/arcline"
	"example.com/arcline/output"
)

func ExamplePhrases() {
	bank := strings.NewReader("1\t\"R&D\"\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n")
	stream := arcline.Stream{KeepTrees: true, Output: output.Phrases}
	if err := stream.Copy(context.Background(), os.Stdout, arcline.Reader("bank.conllu", bank)); err != nil {
		panic(err)
	}
	// Output:
	// {"document":"bank.conllu","sentence":"1","line":1,"text":"\"R&D\"","lemma":"\"R&D\"","upos":"NOUN","head":1,"first":1,"last":1,"start":0,"end":0}
}
