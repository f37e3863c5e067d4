package train_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"example.com/arcline/train"
)

// tiny returns settings that are enough for the six sentences of the examples.
func tiny() train.Config {
	c := train.Default()
	c.Epochs, c.LexerEpochs, c.StepWords = 12, 40, 32
	c.Width, c.Buckets, c.Layers, c.Units, c.TagUnits, c.Wide, c.CubeUnits = 16, 500, 1, 16, 16, 16, 32
	return c
}

func Example() {
	sentences, err := train.ReadTreebank("testdata/owls.conllu")
	if err != nil {
		log.Fatal(err)
	}
	trainer, err := train.New(train.Options{Train: sentences, Config: tiny()})
	if err != nil {
		log.Fatal(err)
	}
	model, err := trainer.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	parsed, err := model.Parse(context.Background(), "Foxes hunt mice.")
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range parsed[0].Words {
		fmt.Println(w.Form, w.UPOS, w.Head, w.Deprel)
	}
	// Output:
	// Foxes NOUN 2 nsubj
	// hunt VERB 0 root
	// mice NOUN 2 obj
	// . PUNCT 2 punct
}

func ExampleTrainer_Epochs() {
	sentences, err := train.ReadTreebank("testdata/owls.conllu")
	if err != nil {
		log.Fatal(err)
	}
	config := tiny()
	config.Epochs, config.LexerEpochs = 2, 1
	trainer, err := train.New(train.Options{Train: sentences, Config: config})
	if err != nil {
		log.Fatal(err)
	}
	done := make(chan error)
	go func() {
		_, err := trainer.Run(context.Background())
		done <- err
	}()
	for e := range trainer.Epochs() {
		fmt.Printf("epoch %d of %d, scored on %d words\n", e.Number, e.Of, e.Scores.LAS.Gold)
	}
	if err := <-done; err != nil {
		log.Fatal(err)
	}
	var page strings.Builder
	if err := trainer.WriteReport(context.Background(), &page); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Count(page.String(), "<svg"), "charts")
	// Output:
	// epoch 1 of 2, scored on 24 words
	// epoch 2 of 2, scored on 24 words
	// 2 charts
}
