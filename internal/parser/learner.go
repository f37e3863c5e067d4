// Package parser is the network that chooses the parser's moves, after Chen and Manning
// (2014): vectors for the words at 18 positions and for 12 labels feed one layer of
// cube units and a softmax. The words' vectors are projections of the encoder's or, in
// the classic model, embeddings of the word and its tag.
package parser

import (
	"math"
	"slices"

	"example.com/arcline/corpus"
	"example.com/arcline/features"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/head"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
)

// Config is a parser's shape, and how it is regularised in training.
type Config struct {
	Wide       int `json:"Wide"`   // width of the vectors at s0, s1 and b0
	Narrow     int `json:"Narrow"` // of those at the other positions
	LabelWidth int `json:"LabelWidth"`
	// Classic, if not 0, is the width of the classic model's embeddings; Wide is then unused.
	Classic int     `json:"Classic"`
	Hidden  int     `json:"Hidden"`  // cube units
	Dropout float32 `json:"Dropout"` // of the cube units
	// Explore is the weight of learning to recover from the parser's own mistakes.
	Explore float32 `json:"Explore"`
}

func (c Config) input() int {
	if c.Classic > 0 {
		return classicInput(c.Classic)
	}
	return contextualInput(c)
}

// markers is the number of rows, for an empty position and for the root, that precede
// the words in a batch's table of vectors.
const markers = 2

// row returns the row in that table of a word of the sentence that starts at word base.
// It has no branch, since which positions are empty cannot be predicted.
func row(base, id int32) int32 { return id + markers - 1 + base&(-id>>31) }

// An inputLearner supplies what the positions hold.
type inputLearner interface {
	// sources returns tables of vectors for the main positions and for the others, both
	// by [row], and for labels by their number plus 1. x is the sentences' encoding.
	sources(t *nn.Tape, sentences []*syntax.Sentence, x nn.Var) (main, other, labels nn.Var)
	freeze() inputLayer
}

// A learner is a parser in training.
type learner struct {
	config Config
	inventory
	input          inputLearner
	hidden, output *nn.Linear
	calibration    calibration
	emphasis       map[string]float32 // by relation

	// Two side tasks, choosing each word's head and its relation directly, teach the
	// encoder faster than the moves alone. They are not part of the model, so a thawed one
	// does without them.
	sides *nn.Linear
}

const (
	matchWidth     = 64
	headWeight     = 0.5
	relationWeight = 0.25
	// maxMatched bounds the sentences whose every pair of words is scored.
	maxMatched = 400
)

func newLearner(d head.Setup) *learner {
	p, input := d.Params, d.Input
	c := Config{Wide: d.Wide, Narrow: d.Narrow, LabelWidth: d.Narrow / 2, Classic: d.Classic, Hidden: d.CubeUnits, Dropout: d.CubeDropout, Explore: d.Explore}
	from, _ := d.From.(*Model)
	var base *inventory
	var old inputLayer
	if from != nil {
		base, old = &from.inventory, from.input
		c = from.config
	}
	v := newInventory(slices.Concat(d.Sentences, d.Related), base)
	n := &learner{
		config:      c,
		inventory:   v,
		calibration: uncalibrated,
		hidden:      p.Linear("parser.hidden", c.input(), c.Hidden),
		output:      p.Linear("parser.output", c.Hidden, len(v.moves)),
	}
	if n.readsTags() {
		n.input = newClassicLearner(p, c.Classic, v.labels.Len(), d, old)
	} else {
		n.input = newContextualLearner(p, c, input, v.labels.Len(), old)
	}
	if from == nil && !n.readsTags() {
		n.sides = p.Linear("parser.sides", input, 2*matchWidth+v.labels.Len())
	}
	if from != nil {
		n.calibration = from.calibration
		predecessors := d.Predecessors(relation)
		for label, old := range predecessors { // a relation that the model knows is no rename
			old.Renamed = old.Renamed && base.labels.ID(label) == corpus.Unknown
			predecessors[label] = old
		}
		n.emphasis = d.Emphasis(relation, func(now, before *syntax.Word) bool {
			old := predecessors[now.Deprel]
			renamed := old.Renamed && old.Label == before.Deprel
			return now.Head == before.Head && (now.Deprel == before.Deprel || renamed)
		})
		n.hidden.Thaw(&from.hidden)
		sources := make([]int32, len(v.moves))
		leads := make([]float32, len(v.moves))
		for i, m := range v.moves {
			if sources[i] = base.number(m); sources[i] < 0 {
				old := predecessors[v.labels.At(m.Label)]
				m.Label = base.labels.ID(old.Label)
				sources[i], leads[i] = base.number(m), old.Lead()
			}
		}
		n.output.ThawClasses(&from.output, sources, leads)
	}
	return n
}

// readsTags reports whether the parser sees the words' tags rather than their encoding.
func (n *learner) readsTags() bool { return n.config.Classic > 0 }

// Loss adds the loss of the sentences' trees.
func (n *learner) Loss(t *nn.Tape, b *head.Batch) {
	if b = b.WithTrees(); len(b.Sentences) == 0 {
		return
	}
	sentences, x, weight := b.Sentences, b.Vectors, b.Weight
	if n.readsTags() {
		sentences = b.Tagged()
	}
	var sources [features.Positions + features.Labels]nn.Var
	main, other, labels := n.input.sources(t, sentences, x)
	for i := range sources {
		switch {
		case i < widePositions:
			sources[i] = main
		case i < features.Positions:
			sources[i] = other
		default:
			sources[i] = labels
		}
	}
	teach := func(l lesson, weight float32) nn.Var {
		hidden := t.Cube(t.Linear(n.hidden, t.Gather(l.rows, sources[:]...)))
		scores := t.Linear(n.output, t.Dropout(hidden, n.config.Dropout))
		t.EmphasisedCrossEntropy(scores, l.targets, weight, n.emphasise(l, sentences))
		return scores
	}
	gold, derivations := n.derive(t, sentences, x.Value.Rows)
	scores := teach(gold, weight)
	if n.config.Explore > 0 {
		teach(n.explore(t, derivations, scores.Value), n.config.Explore*weight)
	}
	if n.sides != nil {
		n.sideLoss(t, sentences, x, weight)
	}
}

func relation(w *syntax.Word) string { return w.Deprel }

// emphasise gives each state of l the emphasis of the two words that a move could attach.
func (n *learner) emphasise(l lesson, sentences []*syntax.Sentence) (states []float32) {
	if len(n.emphasis) == 0 {
		return nil
	}
	byRow := make([]float32, markers)
	for _, s := range sentences {
		for i := range s.Words {
			byRow = append(byRow, n.emphasis[s.Words[i].Deprel])
		}
	}
	for rows := range slices.Chunk(l.rows, features.Positions+features.Labels) {
		states = append(states, max(byRow[rows[features.S0]], byRow[rows[features.S1]]))
	}
	return states
}

func (n *learner) sideLoss(t *nn.Tape, sentences []*syntax.Sentence, x nn.Var, weight float32) {
	sides := t.Linear(n.sides, x)
	var relations []int32
	for _, s := range sentences {
		heads := make([]int32, len(s.Words))
		words := sides.Slice(len(relations), len(relations)+len(heads))
		for i := range s.Words {
			// The root's dependent points at itself.
			if heads[i] = int32(s.Words[i].Head - 1); heads[i] < 0 {
				heads[i] = int32(i)
			}
			relations = append(relations, n.labels.ID(s.Words[i].Deprel))
		}
		if len(heads) <= maxMatched {
			scores := t.Match(words.Columns(0, matchWidth), words.Columns(matchWidth, 2*matchWidth))
			t.CrossEntropy(t.Scale(scores, float32(1/math.Sqrt(matchWidth))), heads, headWeight*weight)
		}
	}
	t.CrossEntropy(sides.Columns(2*matchWidth, sides.Value.Cols), relations, relationWeight*weight)
}

// Freeze returns the parser's int8 form, on the given encoder.
func (n *learner) Freeze(e *encoder.Model) head.Head {
	m := &Model{
		encoder:     e,
		config:      n.config,
		inventory:   n.inventory,
		calibration: n.calibration,
		input:       n.input.freeze(),
		hidden:      *n.hidden.Freeze(),
		output:      *n.output.Freeze(),
	}
	m.input.prepare(m)
	return m
}
