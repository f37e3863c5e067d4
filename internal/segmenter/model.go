package segmenter

import (
	"slices"
	"unicode"

	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
)

// The network's outputs for an atom: a softmax over what ends with it, and one over
// whether the token that ends with it is a multiword token.
const (
	endsNothing = iota
	endsToken
	endsSentence
	isOneWord
	isMultiword
	outputs
)

// A Model is a trained segmenter. It is immutable.
type Model struct {
	lexicon  lexicon
	atomizer atomizer
	encoder  encoder.Model
	width    int // of the hidden layer
	hidden   nn.Dense
	output   nn.Dense
}

// Trained reports whether m came from [Train] or a file, and so can be used.
func (m *Model) Trained() bool { return m != nil && m.width > 0 }

// Visit saves or loads the model.
func (m *Model) Visit(c *modelfile.Codec) {
	c.JSON("lexicon", &m.lexicon)
	c.JSON("width", &m.width)
	c.Check(m.lexicon.Multiwords.valid(), "a multiword token has an impossible expansion")
	for _, script := range m.lexicon.Unspaced {
		c.Check(unicode.Scripts[script] != nil, "there is no script called %.40q", script)
	}
	m.encoder.Visit(c.Scope("encoder"))
	c.Check(m.encoder.Config.Marks == markCount, "the lexer takes %d marks, not %d", markCount, m.encoder.Config.Marks)
	m.hidden.Visit(c.Scope("hidden"), m.encoder.Config.Output(), m.width)
	m.output.Visit(c.Scope("output"), m.width, outputs)
	if c.Loading() && c.Err() == nil {
		m.atomizer = m.lexicon.atomizer()
	}
}

// A Workspace is one goroutine's scratch space. The zero value is ready to use.
type Workspace struct {
	// These have an element for each atom of the blocks; block i's begin at starts[i].
	atoms     []atom
	marks     []uint32
	decisions []decision
	starts    []int

	layout  layout
	windows []window // waiting in batch
	batch   encoder.Batch
	encoder encoder.Workspace
	hidden  kernel.Bytes
	scores  kernel.Floats

	spans     []span
	words     []string // of the multiword tokens among spans
	validText bool     // all the blocks are UTF-8
}

// batchAtoms is how many atoms the network takes at a time: enough for its products to
// be matrix by matrix, and few enough to stay in cache.
const batchAtoms = 2048

// Segment returns the sentences of each block, with forms but no tags or heads. A
// block's result does not depend on the other blocks.
func (m *Model) Segment(ws *Workspace, blocks []Block) [][]*syntax.Sentence {
	ws.atoms, ws.marks, ws.starts = ws.atoms[:0], ws.marks[:0], append(ws.starts[:0], 0)
	for i := range blocks {
		ws.atoms = m.atomizer.appendAtoms(ws.atoms, blocks[i].Text)
		ws.marks = ws.layout.appendMarks(ws.marks, blocks[i].Text, ws.atoms[ws.starts[i]:])
		ws.starts = append(ws.starts, len(ws.atoms))
	}
	ws.decisions = slices.Grow(ws.decisions[:0], len(ws.atoms))[:len(ws.atoms)]
	for i := range blocks {
		for w := range windows(ws.starts[i], ws.starts[i+1]) {
			for _, a := range ws.atoms[w.from:w.to] {
				ws.batch.Forms = append(ws.batch.Forms, a.form(blocks[i].Text))
			}
			ws.batch.Marks = append(ws.batch.Marks, ws.marks[w.from:w.to]...)
			ws.batch.Lengths = append(ws.batch.Lengths, w.to-w.from)
			ws.windows = append(ws.windows, w)
			if len(ws.batch.Forms) >= batchAtoms {
				m.decideBatch(ws)
			}
		}
	}
	if len(ws.windows) > 0 {
		m.decideBatch(ws)
	}
	return ws.assemble(m, blocks)
}

// decideBatch runs the network over the waiting windows, and empties the batch.
func (m *Model) decideBatch(ws *Workspace) {
	b := &ws.batch
	ws.hidden.Resize(len(b.Forms), m.width)
	m.hidden.Squash(ws.hidden, m.encoder.Encode(&ws.encoder, b), &ws.scores)
	m.output.Apply(&ws.scores, ws.hidden)
	row := 0
	for _, w := range ws.windows {
		for i := w.first; i < w.end; i++ {
			mayJoin := ws.marks[i]&markLast == 0 &&
				(ws.marks[i]&markSpace == 0 || m.lexicon.Spaced[ws.atoms[i].kind][ws.atoms[i+1].kind])
			ws.decisions[i] = decide(ws.scores.Row(row+i-w.from), mayJoin)
		}
		row += w.to - w.from
	}
	clear(b.Forms) // an idle workspace must not keep the text alive
	b.Forms, b.Marks, b.Lengths, ws.windows = b.Forms[:0], b.Marks[:0], b.Lengths[:0], ws.windows[:0]
}

func decide(scores []float32, mayJoin bool) decision {
	stop := scores[endsSentence] - scores[endsToken]
	joins := mayJoin && scores[endsNothing] > scores[endsToken] && scores[endsNothing] > scores[endsSentence]
	return decision{
		token:     !joins,
		multiword: scores[isMultiword] > scores[isOneWord],
		sentence:  stop > 0,
		stop:      stop,
	}
}
