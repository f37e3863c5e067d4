// Package head says what a head is: a small network that reads the encoder's vectors and
// fills in some columns of the words. Each head has a package of its own, which offers a
// [Kind] to the list in package network.
package head

import (
	"slices"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
)

// A Stage is the step of the pipeline that runs a head.
type Stage int

// The stages after the lexer.
const (
	Tagging Stage = iota
	Parsing
)

// A Kind is all that the file code, the trainer and the workspaces know of one head.
type Kind struct {
	// Name and Version are those of the head's part in a model file.
	Name    string
	Version int
	Stage   Stage
	// Empty returns a head for [Head.Visit] to load.
	Empty func(e *encoder.Model) Head
	// Learn adds a head in training to s.Params. It returns nil if the data has nothing for it.
	Learn func(s Setup) Learner
}

// A Head is trained, and immutable.
type Head interface {
	// Visit saves or loads the head, apart from its encoder.
	Visit(c *modelfile.Codec)
	// Annotator returns a function with scratch space of its own, for one goroutine.
	Annotator() Annotator
}

// An Annotator fills in a head's columns. x has the encoder's vector for each word.
type Annotator func(sentences []*syntax.Sentence, x kernel.Bytes, stop nn.Stop)

// A Calibrator is a head whose confidences are fitted on sentences that it was not
// trained on, before it is shared.
type Calibrator interface {
	Calibrate(gold []*syntax.Sentence)
}

// A Learner is a head in training.
type Learner interface {
	// Loss adds the head's loss. It is called from several goroutines.
	Loss(t *nn.Tape, b *Batch)
	// Freeze returns the head's int8 form, on the given encoder.
	Freeze(e *encoder.Model) Head
}

// A Batch is one worker's share of a training step.
type Batch struct {
	Sentences []*syntax.Sentence
	// Vectors has the encoder's vector for each word.
	Vectors nn.Var
	// Weight multiplies each word's loss.
	Weight float32
	// Tagged, which the tagger sets for later heads, returns copies of the sentences with
	// the tags that it would give.
	Tagged func() []*syntax.Sentence
}

func lacksTree(s *syntax.Sentence) bool { return s.Words[0].Head == syntax.NoHead }

// TreesFirst returns the sentences in the order that a [Batch] has them: those with trees
// before those without.
func TreesFirst(sentences []*syntax.Sentence) []*syntax.Sentence {
	ordered := slices.DeleteFunc(slices.Clone(sentences), lacksTree)
	for _, s := range sentences {
		if lacksTree(s) {
			ordered = append(ordered, s)
		}
	}
	return ordered
}

// WithTrees returns the part of b whose sentences have trees.
func (b *Batch) WithTrees() *Batch {
	n, words := 0, 0
	for ; n < len(b.Sentences) && !lacksTree(b.Sentences[n]); n++ {
		words += len(b.Sentences[n].Words)
	}
	part := *b
	part.Sentences, part.Vectors = b.Sentences[:n], b.Vectors.Slice(0, words)
	part.Tagged = func() []*syntax.Sentence { return b.Tagged()[:n] }
	return &part
}

// A Setup is what a head is made from.
type Setup struct {
	Settings
	Params *nn.Params
	// Input is the width of the encoder's vectors.
	Input int
	// Sentences are the treebank, which decides the head's labels.
	Sentences []*syntax.Sentence
	// Related are further sentences to be learned, which may add relations but no tags.
	Related []*syntax.Sentence
	// EntityTypes are the types of name to learn.
	EntityTypes []string
	// Counts is by [corpus.Key]. Vectors may be nil.
	Counts  corpus.Counts
	Vectors *corpus.Vectors
	// Lexicon, if not empty, lists forms with their lemmas, and replaces that of From.
	Lexicon corpus.Lexicon
	// From, if not nil, is a head of the same kind to start from. Its shape replaces Settings'.
	From Head
	// Before is how the model of From analyses Sentences.
	Before []*syntax.Sentence
}

// Settings are the heads' hyperparameters, which train.Config documents.
type Settings struct {
	TagUnits, LemmaBuckets, Wide, Narrow, CubeUnits, Classic int
	CubeDropout, Explore, EntityWeight                       float32
}
