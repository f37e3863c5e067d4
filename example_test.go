package arcline_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/arcline"
	"example.com/arcline/dep"
	"example.com/arcline/english"
	"example.com/arcline/lexer"
	"example.com/arcline/pos"
	"example.com/arcline/syntax"
)

func ExampleModel_Parse() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := model.Parse(context.Background(), "She opened the door.")
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range sentences[0].Words {
		fmt.Println(w.Form, w.Lemma, w.UPOS, w.Head, w.Deprel)
	}
	// Output:
	// She she PRON 2 nsubj
	// opened open VERB 0 root
	// the the DET 4 det
	// door door NOUN 2 obj
	// . . PUNCT 2 punct
}

func ExampleModel_Annotate() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	s := &syntax.Sentence{Words: []syntax.Word{{Form: "We"}, {Form: "like"}, {Form: "it"}}}
	if err := model.Annotate(context.Background(), []*syntax.Sentence{s}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Words[0].Deprel, s.Words[1].Deprel, s.Words[2].Deprel)
	// Output: nsubj root obj
}

func ExampleStream_Sentences() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	source := arcline.Reader("notes", strings.NewReader("We left early.\n\nThey stayed at home.\n"))
	for s, err := range (arcline.Stream{Model: model}).Sentences(context.Background(), source) {
		if err != nil {
			log.Print(err) // the stream goes on after bad input
			continue
		}
		fmt.Println(s.Line, s.Text, len(s.Words))
	}
	// Output:
	// 1 We left early. 4
	// 3 They stayed at home. 5
}

// An output format is a function. This one writes each sentence's main word.
func ExampleStream_Copy() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	roots := func(dst []byte, p *arcline.Passage) []byte {
		for i, s := range p.Sentences {
			for _, w := range s.Words {
				if w.Head == syntax.Root {
					dst = fmt.Appendln(dst, p.Document.File, p.Number+i, w.Lemma)
				}
			}
		}
		return dst
	}
	source := arcline.Reader("notes", strings.NewReader("We left early. They stayed at home."))
	if err := (arcline.Stream{Model: model, Output: roots}).Copy(context.Background(), os.Stdout, source); err != nil {
		log.Fatal(err)
	}
	// Output:
	// notes 1 leave
	// notes 2 stay
}

// The stages can be wired by hand, with steps of your own between them.
func Example_stages() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	lex, tagger, parser := lexer.New(model.Lexer), pos.New(model.Tagger), dep.New(model.Parser)
	lex.Input = strings.NewReader("We left early. They stayed at home.")
	tagger.Input = lex.Output
	parser.Input = tagger.Output

	stages, ctx := errgroup.WithContext(context.Background())
	stages.Go(func() error { return lex.Run(ctx) })
	stages.Go(func() error { return tagger.Run(ctx) })
	stages.Go(func() error { return parser.Run(ctx) })
	for s := range parser.Output {
		fmt.Println(s.Words[0].Form, s.Words[0].Deprel)
	}
	if err := stages.Wait(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// We nsubj
	// They nsubj
}
