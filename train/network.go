package train

import (
	"slices"
	"strings"

	"example.com/arcline"
	"example.com/arcline/corpus"
	"example.com/arcline/dep"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/parser"
	"example.com/arcline/internal/tagger"
	"example.com/arcline/pos"
	"example.com/arcline/syntax"
)

// A network is the encoder with the tagger and the parser on it, trained as one.
type network struct {
	config  Config
	params  *nn.Params
	encoder *encoder.Network
	tagger  *tagger.Network
	parser  *parser.Network // nil if the treebank has no trees
}

func newNetwork(o *Options, parses bool) *network {
	c := o.Config
	counts := corpus.Counts{}
	for _, s := range o.Train {
		for i := range s.Words {
			counts[corpus.Key(s.Words[i].Form)]++
		}
	}
	n := &network{config: c, params: nn.NewParams(c.Seed)}
	n.encoder = encoder.NewNetwork(n.params, "encoder", c.encoder(), counts, o.Vectors)
	width := n.encoder.Config().Output()
	n.tagger = tagger.NewNetwork(n.params, c.tagger(), width, o.Train, counts, nil)
	if parses {
		n.parser = parser.NewNetwork(n.params, c.parser(), width, o.Train, nil)
	}
	return n
}

// loss adds the loss of one shard of a step.
func (n *network) loss(t *nn.Tape, shard []*syntax.Sentence) {
	if len(shard) == 0 {
		return
	}
	shard = slices.Clone(shard)
	for i, s := range shard {
		switch r := t.Rand.Float32(); {
		case r < n.config.Recase/4:
			shard[i] = respell(s, strings.ToUpper)
		case r < n.config.Recase:
			shard[i] = respell(s, strings.ToLower)
		}
	}
	var b encoder.Batch
	b.Fill(shard)
	x := n.encoder.Forward(t, &b)
	weight := 1 / float32(n.config.StepWords)
	n.tagger.Loss(t, shard, x, weight)
	if n.parser != nil {
		n.parser.Loss(t, shard, x, weight)
	}
}

func respell(s *syntax.Sentence, change func(string) string) *syntax.Sentence {
	words := slices.Clone(s.Words)
	for i := range words {
		words[i].Form = change(words[i].Form)
	}
	return &syntax.Sentence{Words: words}
}

// freeze returns the network as a model without a lexer.
func (n *network) freeze() *arcline.Model {
	e := n.encoder.Freeze()
	m := &arcline.Model{Tagger: (*pos.Model)(n.tagger.Freeze(e))}
	if n.parser != nil {
		m.Parser = (*dep.Model)(n.parser.Freeze(e))
	}
	return m
}
