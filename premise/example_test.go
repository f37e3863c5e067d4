package premise_test

import (
	"context"
	"fmt"
	"log"

	"example.com/arcline/premise"
	"example.com/arcline/premise/agda"
)

func Example() {
	ctx := context.Background()
	library, err := agda.Program{}.Read(ctx, "src")
	if err != nil {
		log.Fatal(err)
	}
	model, err := premise.Train(ctx, library, premise.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	answer, err := model.Suggest(ctx, "src/Proof.agda", 12, premise.Options{Check: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range answer.Suggestions {
		fmt.Println(s.Name, ":", s.Type, s.Import)
	}
}
