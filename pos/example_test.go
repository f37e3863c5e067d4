package pos_test

import (
	"fmt"
	"log"

	"example.com/arcline/english"
	"example.com/arcline/lexer"
	"example.com/arcline/pos"
)

func ExampleTagger_Tag() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := lexer.New(model.Lexer).Lex("The children were happy.")
	if err != nil {
		log.Fatal(err)
	}
	if err := pos.New(model.Tagger).Tag(sentences...); err != nil {
		log.Fatal(err)
	}
	w := sentences[0].Words[1]
	fmt.Println(w.Lemma, w.UPOS, w.Feats)
	// Output: child NOUN Number=Plur
}
