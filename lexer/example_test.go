package lexer_test

import (
	"fmt"
	"log"

	"example.com/arcline/english"
	"example.com/arcline/lexer"
)

func ExampleLexer_Lex() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := lexer.New(model.Lexer).Lex("I don't know.")
	if err != nil {
		log.Fatal(err)
	}
	s := sentences[0]
	for _, t := range s.Tokens {
		fmt.Print(t.Start, "-", t.End, ":")
		for _, w := range s.Words[t.First-1 : t.Last] {
			fmt.Print(" ", w.Form)
		}
		fmt.Println()
	}
	// Output:
	// 0-1: I
	// 2-7: do n't
	// 8-12: know
	// 12-13: .
}
