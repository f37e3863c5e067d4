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
	// Language is that on the card of the file that it was loaded from.
	Language string
	// Words, if set, are those of the tagger in that file. They tell "exam-ple" from "well-known".
	Words interface{ Knows(key string) bool }

	lexicon lexicon
	encoder encoder.Model
	width   int // of the hidden layer
	hidden  nn.Dense
	output  nn.Dense
	terms   *termFinder // nil without a user's lexicon
}

// Trained reports whether m came from [Train] or a file, and so can be used.
func (m *Model) Trained() bool { return m != nil && m.width > 0 }

// version rises when an earlier build would misread a saved lexer.
const version = 2

// Visit saves or loads the model.
func (m *Model) Visit(c *modelfile.Codec) {
	c = c.Part("", version)
	c.JSON("lexicon", &m.lexicon)
	modelfile.Slice(c, "pairs", (*[]uint32)(&m.lexicon.pairs))
	if c.Optional("words", len(m.lexicon.words) > 0) {
		modelfile.Slice(c.Scope("words"), "filter", (*[]uint8)(&m.lexicon.words))
	}
	c.JSON("width", &m.width)
	c.Check(m.lexicon.Multiwords.valid(), "a multiword token has an impossible expansion")
	for _, script := range m.lexicon.Unspaced {
		c.Check(unicode.Scripts[script] != nil, "there is no script called %.40q", script)
	}
	for _, k := range m.lexicon.Conventions.Whole {
		c.Check(int(path) <= k && k < int(kinds), "there is no kind of name with the number %d", k)
	}
	m.encoder.Visit(c.Scope("encoder"))
	c.Check(m.encoder.Config.Marks == m.lexicon.marks(), "the lexer takes %d marks, not %d", m.lexicon.marks(), m.encoder.Config.Marks)
	c.Check(m.encoder.Adapter == nil, "the lexer cannot read a transformer")
	m.hidden.Visit(c.Scope("hidden"), m.encoder.Config.Output(), m.width)
	m.output.Visit(c.Scope("output"), m.width, outputs)
	if c.Loading() && c.Err() == nil {
		m.lexicon.prepare()
	}
}

// A Workspace is one goroutine's scratch space. The zero value is ready to use.
type Workspace struct {
	input
	decisions []decision // for each atom
	terms     []term
	starts    []int // the first atom of each block

	shown   []int    // the atoms that the network sees
	windows []window // of shown, waiting in batch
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
	return m.SegmentInto(new(Store), ws, blocks)
}

// SegmentInto is [Model.Segment] with the memory of a store that is new or has been cleared.
func (m *Model) SegmentInto(store *Store, ws *Workspace, blocks []Block) [][]*syntax.Sentence {
	defer ws.reset()
	ws.mender = m
	ws.starts, ws.terms = append(ws.starts[:0], 0), ws.terms[:0]
	for i := range blocks {
		ws.add(blocks[i].Text, &m.lexicon)
		if m.terms != nil {
			ws.findTerms(m.terms, blocks[i].Text, ws.starts[i])
		}
		ws.starts = append(ws.starts, len(ws.atoms))
	}
	for i, pair := range ws.pairs {
		if pair != 0 {
			ws.marks[i] |= m.lexicon.pairs.marks(pair)
			if m.lexicon.Conventions.Stops && ws.isStopped(i) {
				ws.pairs[i] = 0
			}
		}
	}
	ws.decisions = slices.Grow(ws.decisions[:0], len(ws.atoms))[:len(ws.atoms)]
	ws.shown = ws.shown[:0]
	for b := range blocks {
		first := len(ws.shown)
		for i := ws.starts[b]; i < ws.starts[b+1]; i++ {
			if ws.marks[i]&markHidden == 0 {
				ws.shown = append(ws.shown, i)
			} else {
				ws.decisions[i] = plainEnd
			}
		}
		for w := range windows(first, len(ws.shown)) {
			for _, i := range ws.shown[w.from:w.to] {
				ws.batch.Forms, ws.batch.Marks = append(ws.batch.Forms, ws.forms[i]), append(ws.batch.Marks, ws.marks[i])
			}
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
	if m.lexicon.Conventions.Stops {
		ws.keepPeriods()
	}
	ws.freeStops()
	ws.keepTerms()
	return ws.assemble(m, blocks, store)
}

// decideBatch runs the network over the waiting windows, and empties the batch.
func (m *Model) decideBatch(ws *Workspace) {
	b := &ws.batch
	ws.hidden.Resize(len(b.Forms), m.width)
	m.hidden.Squash(ws.hidden, m.encoder.Encode(&ws.encoder, b), &ws.scores)
	m.output.Apply(&ws.scores, ws.hidden)
	row := 0
	for _, w := range ws.windows {
		for j, i := range ws.shown[w.first:w.end] {
			ws.decisions[i] = decide(ws.scores.Row(row+w.first-w.from+j), ws.pairs[i] != 0)
		}
		row += w.to - w.from
	}
	clear(b.Forms)
	b.Forms, b.Marks, b.Lengths, ws.windows = b.Forms[:0], b.Marks[:0], b.Lengths[:0], ws.windows[:0]
}

// keepPeriods gives a word the period that has never been seen apart from it, where the
// sentence goes on. The network would want to have seen the word often.
func (ws *Workspace) keepPeriods() {
	const always = markSeenJoined | markOver2Letters
	for i, m := range ws.marks {
		if m&(always|markSeenSplit) == always && ws.forms[i+1] == "." &&
			ws.marks[i+1]&(markSpace|markFits|markLast) == markSpace && continues(ws.forms[i+2]) {
			ws.decisions[i], ws.decisions[i+1] = decision{}, plainEnd
		}
	}
}

// freeStops takes the period that ends a sentence off the word before it, unless the
// treebank has had the two in one token. The network decides on each atom separately, and
// may take a rare word for an abbreviation even though the sentence ends there.
func (ws *Workspace) freeStops() {
	for i := 1; i < len(ws.decisions); i++ {
		before := &ws.decisions[i-1]
		if !before.token && ws.marks[i-1]&(markSeenJoined|markOver2Letters) == markOver2Letters &&
			ws.forms[i] == "." && (ws.decisions[i].token && ws.decisions[i].sentence || ws.marks[i]&markLast != 0) {
			before.token, before.sentence, ws.decisions[i].multiword = true, false, false
		}
	}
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
