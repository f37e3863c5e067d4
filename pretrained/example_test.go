package pretrained_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/arcline/pretrained"
)

// The first run downloads the model's transformer.
func ExampleLoad() {
	ctx := context.Background()
	model, err := pretrained.Load(ctx, "models/en-accurate.arcline", pretrained.Options{Progress: os.Stderr})
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := model.Parse(ctx, "The old man the boats.")
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range sentences[0].Words {
		fmt.Println(w.Form, w.Head, w.Deprel)
	}
}
