package train

import (
	"context"
	"maps"
	"slices"

	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/head"
	"example.com/arcline/internal/network"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
)

// A learner is the network in training, with its settings.
type learner struct {
	*network.Learner
	config Config // relaxed
	params *nn.Params
	// varied is nil if the treebank has varied copies instead.
	varied *variation
}

func (t *Trainer) newLearner(ctx context.Context) (*learner, error) {
	c, params := t.settings()
	setup, err := t.setup(ctx, c, params)
	if err != nil {
		return nil, err
	}
	if t.examples = slices.Concat(t.Train, t.Entities); len(setup.EntityTypes) == 0 {
		t.examples = rehearseNames(t.examples, setup.Before)
	}
	e, heads := t.newEncoder(params, c.encoder()), t.from
	if e.Classify(t.classes()); t.Base != nil {
		heads = nil
	}
	n := &learner{Learner: network.NewLearner(e, setup, heads), config: c, params: params}
	if t.cached == nil {
		n.varied = newVariation(t.Train, findHomographs(t.Lexicon, t.Corpus), c)
	}
	return n, nil
}

// settings suits the configuration to the amount of data, and to the model that training starts from.
func (t *Trainer) settings() (Config, *nn.Params) {
	words := countWords(t.Train) + countWords(t.Related)
	if t.labelled != nil {
		words += t.labelled.words
	}
	c, params := t.Config.relaxed(words), nn.NewParams(t.Config.Seed)
	params.Inertia = c.inertia(words)
	if t.From != nil {
		// Decay would wear away what the new data does not use, and inertia stands in for a warm-up.
		c.Decay, c.WarmUp, c.Momentum = 0, 0, 0
	} else if t.Base != nil {
		params.Inertia = baseInertia
	}
	return c, params
}

// setup gathers what the heads start from.
func (t *Trainer) setup(ctx context.Context, c Config, params *nn.Params) (s head.Setup, err error) {
	s = head.Setup{Settings: c.heads(), Params: params, Sentences: t.Train, Related: t.Related, Counts: t.Corpus, Vectors: t.Vectors, Lexicon: t.Lexicon}
	if s.EntityTypes, err = t.entityTypes(t.labelled); err == nil && t.From != nil {
		s.Before, err = annotate(ctx, t.From, t.Train)
	}
	return s, err
}

func (t *Trainer) newEncoder(params *nn.Params, c encoder.Config) *encoder.Network {
	if t.from != nil {
		return encoder.Thaw(params, "encoder", t.from.Encoder, t.Corpus, t.cached)
	}
	e := encoder.NewNetwork(params, "encoder", c, t.Corpus, t.Vectors)
	if t.cached != nil {
		const sampled = 1000 // sentences
		var sample encoder.Batch
		sample.Fill(t.sample(0)[:min(len(t.Train), sampled)])
		e.Read(params, "encoder", t.cached, &sample)
	}
	return e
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
func (n *learner) loss(t *nn.Tape, shard []*syntax.Sentence) {
	if n.varied != nil {
		shard = n.varied.all(shard, t.Rand)
	}
	n.Loss(t, shard, 1/float32(n.config.StepWords))
}
