// Package parser is the network that chooses the parser's moves, after Chen and Manning
// (2014): vectors for the words at 18 positions and for 12 labels feed one layer of
// cube units and a softmax. The words' vectors are projections of the encoder's.
package parser

import (
	"math"

	"example.com/arcline/features"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/nn"
	"example.com/arcline/oracle"
	"example.com/arcline/syntax"
	"example.com/arcline/transition"
)

// Config is a parser's shape, and how it is regularised in training.
type Config struct {
	Wide    int     // width of the vectors at s0, s1 and b0
	Hidden  int     // cube units
	Dropout float32 // of the cube units
}

// The encoder has already told each word about its context, so all but the three words
// that a move is about get by with narrow vectors, which keeps the cube layer small.
const (
	widePositions = int(features.S2)
	narrow        = 16
	labelWidth    = 8
)

func (c Config) input() int {
	return widePositions*c.Wide + (features.Positions-widePositions)*narrow + features.Labels*labelWidth
}

// markers is the number of rows, for an empty position and for the root, that precede
// the words in a batch's table of vectors.
const markers = 2

// row returns the row in that table of a word of the sentence that starts at word base.
func row(base, id int32) int32 {
	if id <= 0 {
		return id + 1
	}
	return base + id + markers - 1
}

// A Network is a parser in training.
type Network struct {
	config Config
	inventory
	projection, hidden, output *nn.Linear
	markers, labelRows         *nn.Table

	// Two side tasks, choosing each word's head and its relation directly, teach the
	// encoder faster than the moves alone. They are not part of the model.
	sides *nn.Linear
}

const (
	matchWidth     = 64
	headWeight     = 0.5
	relationWeight = 0.25
	// maxMatched bounds the sentences whose every pair of words is scored.
	maxMatched = 400
)

// NewNetwork adds a parser for the trees of the sentences to p. input is the width of
// the encoder's vectors. If from is not nil, the parser starts as that model.
func NewNetwork(p *nn.Params, c Config, input int, sentences []*syntax.Sentence, from *Model) *Network {
	var base *inventory
	if from != nil {
		base, c.Wide, c.Hidden = &from.inventory, from.config.Wide, from.config.Hidden
	}
	v := newInventory(sentences, base)
	n := &Network{
		config:     c,
		inventory:  v,
		projection: p.Linear("parser.projection", input, c.Wide+narrow),
		hidden:     p.Linear("parser.hidden", c.input(), c.Hidden),
		output:     p.Linear("parser.output", c.Hidden, len(v.moves)),
		markers:    p.Table("parser.markers", markers, c.Wide+narrow, 0.1),
		labelRows:  p.Table("parser.labels", 1+v.labels.Len(), labelWidth, 0.5),
		sides:      p.Linear("parser.sides", input, 2*matchWidth+v.labels.Len()),
	}
	if from != nil {
		n.projection.Thaw(&from.projection)
		n.hidden.Thaw(&from.hidden)
		n.markers.Thaw(&from.markers)
		n.labelRows.Thaw(&from.labelRows)
		sources := make([]int32, len(v.moves))
		for i, m := range v.moves {
			sources[i] = base.number(m)
		}
		n.output.ThawOutputs(&from.output, sources)
	}
	return n
}

// Loss adds weight times the loss of the sentences' trees. x has a row for each word.
func (n *Network) Loss(t *nn.Tape, sentences []*syntax.Sentence, x nn.Var, weight float32) {
	var (
		state   transition.State
		f       features.Set
		base    int32
		rows    = make([]int32, 0, 2*x.Value.Rows*(features.Positions+features.Labels))
		targets = make([]int32, 0, 2*x.Value.Rows)
	)
	for _, s := range sentences {
		gold := oracle.New(n.tree(s))
		for state.Reset(len(s.Words)); !state.Done(); {
			move := gold.Next(&state)
			if from, to := n.legal(&state); to-from > 1 {
				f.Extract(&state)
				for _, id := range f.Words {
					rows = append(rows, row(base, id))
				}
				for _, label := range f.Labels {
					rows = append(rows, label+1)
				}
				targets = append(targets, n.number(move))
			}
			state.Apply(move)
		}
		base += int32(len(s.Words))
	}
	t.CrossEntropy(n.logits(t, x, rows), targets, weight)
	n.sideLoss(t, sentences, x, weight)
}

// logits scores the moves of the states whose features are in rows.
func (n *Network) logits(t *nn.Tape, x nn.Var, rows []int32) nn.Var {
	words := t.Tanh(t.Stack(t.All(n.markers), t.Linear(n.projection, x)))
	labels := t.Tanh(t.All(n.labelRows))
	var sources [features.Positions + features.Labels]nn.Var
	for i := range sources {
		switch {
		case i < widePositions:
			sources[i] = words.Columns(0, n.config.Wide)
		case i < features.Positions:
			sources[i] = words.Columns(n.config.Wide, n.config.Wide+narrow)
		default:
			sources[i] = labels
		}
	}
	hidden := t.Cube(t.Linear(n.hidden, t.Gather(rows, sources[:]...)))
	return t.Linear(n.output, t.Dropout(hidden, n.config.Dropout))
}

func (n *Network) sideLoss(t *nn.Tape, sentences []*syntax.Sentence, x nn.Var, weight float32) {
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
func (n *Network) Freeze(e *encoder.Model) *Model {
	m := &Model{
		Encoder:     e,
		config:      n.config,
		inventory:   n.inventory,
		calibration: uncalibrated,
		projection:  *n.projection.Freeze(),
		hidden:      *n.hidden.Freeze(),
		output:      *n.output.Freeze(),
		markers:     *n.markers.Freeze(),
		labelRows:   *n.labelRows.Freeze(),
	}
	m.prepare()
	return m
}
