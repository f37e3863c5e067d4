package tiny

import (
	"example.com/arcline/corpus"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/nn"
)

// Reader returns an untrained encoder that reads source, and can stand in for like.
func Reader(source encoder.Source, like *encoder.Model) *encoder.Model {
	params := nn.NewParams(1)
	config := encoder.Config{Width: 8, Hidden: like.Config.Hidden, Layers: 1, Buckets: 16, Context: 8}
	n := encoder.NewNetwork(params, "encoder", config, corpus.Counts{}, nil)
	n.Read(params, "encoder", source, &encoder.Batch{Forms: []string{"Three", "plain", "words"}, Lengths: []int{3}})
	return n.Freeze()
}
