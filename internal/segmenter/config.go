package segmenter

import (
	"iter"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
)

// Config holds the hyperparameters. Start from [DefaultConfig].
type Config struct {
	// Encoder is the shape of the BiLSTM over atoms. Train sets its Marks.
	Encoder encoder.Config
	// MaxWords is how many of the treebank's commonest atoms get an embedding of their own.
	MaxWords int
	// Head is the width of the layer between the encoder and the decisions.
	Head     int
	Schedule nn.Schedule
	Epochs   int
	// MinTokens and MaxTokens bound an epoch, not counting [Options.Extra]. A small
	// treebank is set several times over, and a large one is sampled.
	MinTokens, MaxTokens int
	// BatchAtoms is the size of a training step.
	BatchAtoms int
	// Garble is the share of paragraphs shown with made-up words. The network would learn
	// a small treebank's sentences by heart, rather than the marks that end them.
	Garble float64
	// Inertia is [nn.Params.Inertia], for [Options.From].
	Inertia float32
	// TagWeight is the weight of the UPOS loss, which only serves training.
	TagWeight float32
}

// DefaultConfig returns settings that suit any language and size of treebank.
func DefaultConfig() Config {
	return Config{
		Encoder: encoder.Config{
			// With the marks a row has 64 inputs, and the gates fill two of the kernels' widest tiles.
			Width: 44, Hidden: 42, Coupled: true, Layers: 1, Buckets: 6000, MaxVectors: 18_000,
			Dropout: 0.2, WordDropout: 0.12,
		},
		MaxWords:   7000,
		Head:       32,
		Schedule:   nn.Schedule{Rate: 0.02, TableRate: 0.05, Momentum: 0.9, MatrixRate: 0.01, WarmUp: 100, Forget: 0.01, Clip: 5, Decay: 0.0005, Average: 300},
		Epochs:     14,
		MinTokens:  64_000,
		MaxTokens:  250_000,
		BatchAtoms: 1024,
		TagWeight:  0.25,
	}
}

// Options are the inputs of one run of [Train]. All are optional.
type Options struct {
	// Seed and Workers fix the result.
	Seed    uint64
	Workers int
	Vectors *corpus.Vectors
	// Words are a dictionary's. Only those in a script without spaces are of use.
	Words []string
	// From is a model to fine-tune. Its shape, words and vectors stand in for the given ones.
	From *Model
	// Extra is called for each epoch, one call at a time, for more sentences, such as
	// model-labelled ones. They come in order, with NewParagraph set where a paragraph starts.
	Extra func() []*syntax.Sentence
	// Text, if set, is all the sentences that Extra draws on. It is read once, for abbreviations.
	Text iter.Seq[*syntax.Sentence]
	// Progress is called on Train's goroutine, after each step and each epoch.
	Progress func(Progress)
}

// Progress says how far training has come.
type Progress struct {
	Epoch, Epochs int // Epoch counts from 1
	// Done is the finished share of the whole run, from 0 to 1.
	Done float64
	// EpochEnd is set on an epoch's last report, the only one with the fields below.
	EpochEnd bool
	Loss     float64
	// These are F1 scores from 0 to 1 on the dev set, if there is one, wrapped at 80 columns.
	Tokens, Words, Sentences float64
}
