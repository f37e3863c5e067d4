package train

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/arcline"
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
	config  Config // relaxed
	params  *nn.Params
	encoder *encoder.Network
	tagger  *tagger.Network
	parser  *parser.Network // nil if the treebank has no trees
}

func (t *Trainer) newNetwork() *network {
	words := countWords(t.Train)
	if t.labelled != nil {
		words += t.labelled.words
	}
	o, c := &t.Options, t.Config.relaxed(words)
	n := &network{config: c, params: nn.NewParams(c.Seed)}
	if t.frozen != nil {
		n.config.Recase = 0 // the treebank has recased copies instead
	}
	var oldTagger *tagger.Model
	var oldParser *parser.Model
	if o.From == nil {
		n.encoder = encoder.NewNetwork(n.params, "encoder", c.encoder(), o.Corpus, o.Vectors)
		if t.frozen != nil {
			const sampled = 1000 // sentences
			var sample encoder.Batch
			sample.Fill(t.sample(0)[:min(len(t.Train), sampled)])
			n.encoder.Read(n.params, "encoder", t.frozen, &sample)
		}
	} else {
		oldTagger, oldParser = (*tagger.Model)(o.From.Tagger), (*parser.Model)(o.From.Parser)
		n.encoder = encoder.Thaw(n.params, "encoder", oldTagger.Encoder, c.encoder(), o.Corpus, t.frozen)
	}
	n.encoder.Classify(o.classes())
	width := n.encoder.Config().Output()
	n.tagger = tagger.NewNetwork(n.params, c.tagger(), width, o.Train, o.Corpus, oldTagger)
	if t.parses {
		data := parser.Data{Sentences: o.Train, Counts: o.Corpus, Vectors: o.Vectors}
		n.parser = parser.NewNetwork(n.params, c.parser(), width, data, oldParser)
	}
	return n
}

// classes returns the stem and the clusters, at four depths, as features of words.
func (o *Options) classes() encoder.Classes {
	if o.Clusters == nil && o.Stemmer == nil {
		return encoder.Classes{}
	}
	words := append(o.Corpus.Frequent(1), slices.Sorted(maps.Keys(o.Clusters))...)
	return encoder.Classes{Words: words, Of: func(key string) (classes [encoder.MaxClasses]string) {
		path := o.Clusters[key]
		for i, depth := range [...]int{4, 6, 10, 20} {
			classes[i] = path[:min(depth, len(path))]
		}
		if o.Stemmer != nil {
			classes[encoder.MaxClasses-1] = o.Stemmer(key)
		}
		return classes
	}}
}

// loss adds the loss of one shard of a step.
func (n *network) loss(t *nn.Tape, shard []*syntax.Sentence) {
	if len(shard) == 0 {
		return
	}
	shard = slices.Clone(shard)
	for i, s := range shard {
		shard[i] = recase(s, n.config.Recase, t.Rand)
	}
	var b encoder.Batch
	b.Fill(shard)
	x := n.encoder.Forward(t, &b)
	weight := 1 / float32(n.config.StepWords)
	tags := n.tagger.Loss(t, shard, x, weight)
	if n.parser == nil {
		return
	}
	if n.parser.ReadsTags() {
		shard = n.tagger.Retag(shard, tags)
	}
	n.parser.Loss(t, shard, x, weight)
}

// recase returns s or, with the given probability, a copy in lower case or in capitals.
func recase(s *syntax.Sentence, probability float32, rng *rand.Rand) *syntax.Sentence {
	change := strings.ToLower
	if r := rng.Float32(); r >= probability {
		return s
	} else if r < probability/4 {
		change = strings.ToUpper
	}
	words := slices.Clone(s.Words)
	for i := range words {
		w := &words[i]
		// The lemma of a name would teach the model to respell acronyms.
		if w.Form = change(w.Form); w.Lemma != strings.ToLower(w.Lemma) {
			w.Lemma = ""
		}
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
