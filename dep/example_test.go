package dep_test

import (
	"fmt"
	"log"

	"example.com/arcline/dep"
	"example.com/arcline/english"
	"example.com/arcline/lexer"
)

func ExampleParser_Parse() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := lexer.New(model.Lexer).Lex("She opened the door.")
	if err != nil {
		log.Fatal(err)
	}
	if err := dep.New(model.Parser).Parse(sentences...); err != nil {
		log.Fatal(err)
	}
	words := sentences[0].Words
	door := words[3]
	fmt.Println(door.Form, door.Deprel, words[door.Head-1].Form)
	// Output: door obj opened
}
