package tagger

import (
	"math"
	"strings"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
)

// A Model is a trained tagger. It is immutable.
type Model struct {
	Encoder *encoder.Model

	config     Config
	tags       tagset
	dictionary dictionary
	scripts    []script

	hidden, output, lemma nn.Dense
	clueRows              nn.Embedding
}

// Visit saves or loads the model, apart from its Encoder, which must be set.
func (m *Model) Visit(c *modelfile.Codec) {
	c.JSON("config", &m.config)
	if c.Loading() {
		joined := &corpus.Vocabulary{}
		if c.Binary("tags", joined); c.Err() != nil {
			return
		}
		m.tags = newTagset(joined)
	} else {
		c.Binary("tags", m.tags.joined)
	}
	c.JSON("scripts", &m.scripts)
	m.dictionary.visit(c.Scope("dictionary"), len(m.tags.parts))
	m.hidden.Visit(c.Scope("hidden"), m.Encoder.Config.Output(), m.config.Hidden)
	m.output.Visit(c.Scope("output"), m.config.Hidden, len(m.tags.parts))
	m.lemma.Visit(c.Scope("lemma"), m.config.Hidden+clueWidth, len(m.scripts))
	m.clueRows.Visit(c.Scope("clue"), clueBuckets, clueWidth)
}

// TagVectors returns each tag's weights in the output layer. A tag is UPOS, XPOS and
// FEATS, joined by tabs.
func (m *Model) TagVectors() *corpus.Vectors {
	rows, _ := m.output.Floats()
	return &corpus.Vectors{Words: m.tags.joined, Width: rows.Cols, Values: rows.Data}
}

// A Workspace is one goroutine's scratch space. The zero value is ready to use.
type Workspace struct {
	words             []*syntax.Word
	hidden, described kernel.Bytes
	sums, clueSum     kernel.Floats
	// unknown holds the words that wait for the lemma classifier.
	unknown  []*syntax.Word
	clueRows []int32
}

// Tag sets Lemma, UPOS, XPOS and Feats of every word. x is the sentences' encoding.
func (m *Model) Tag(ws *Workspace, sentences []*syntax.Sentence, x kernel.Bytes) {
	ws.words = ws.words[:0]
	for _, s := range sentences {
		for i := range s.Words {
			ws.words = append(ws.words, &s.Words[i])
		}
	}
	// Unknown words are classified once a block's worth has gathered, so up to two wait.
	ws.described.Resize(2*nn.BlockRows, m.config.Hidden+clueWidth)
	ws.clueSum.Resize(1, clueWidth)
	for from := 0; from < x.Rows; from += nn.BlockRows {
		to := min(from+nn.BlockRows, x.Rows)
		ws.hidden.Resize(to-from, m.config.Hidden)
		m.hidden.Squash(ws.hidden, x.Slice(from, to), &ws.sums)
		m.output.Apply(&ws.sums, ws.hidden)
		for i, w := range ws.words[from:to] {
			id := int32(kernel.ArgMax(ws.sums.Row(i)))
			m.tags.parts[id].apply(w)
			m.lookUp(ws, w, id, ws.hidden.Row(i))
		}
		if len(ws.unknown) >= nn.BlockRows || to == x.Rows {
			m.classify(ws)
		}
	}
	clear(ws.words)
}

// lookUp sets a word's lemma from the dictionary, or queues the word for the classifier.
func (m *Model) lookUp(ws *Workspace, w *syntax.Word, tag int32, hidden []uint8) {
	if m.dictionary.forms.Len() == 0 {
		w.Lemma = "" // the treebank had no lemmas
		return
	}
	form := corpus.Fold(w.Form)
	var ok bool
	if w.Lemma, ok = m.dictionary.lookup(form, tag, &m.tags); ok {
		return
	}
	// A capital at the start of a sentence or in a heading does not make a new word,
	// but a name keeps its spelling.
	if m.tags.parts[tag].upos != "PROPN" {
		if w.Lemma, ok = m.dictionary.lookup(strings.ToLower(form), tag, &m.tags); ok {
			return
		}
	}
	if strings.Contains(form, "://") || strings.Contains(form, "@") { // an address has no other form
		w.Lemma = w.Form
		return
	}
	clear(ws.clueSum.Data)
	ws.clueRows = appendClues(ws.clueRows[:0], form, tag, &m.tags)
	for _, row := range ws.clueRows {
		m.clueRows.AddTo(ws.clueSum.Data, row)
	}
	described := ws.described.Slice(len(ws.unknown), len(ws.unknown)+1)
	copy(described.Row(0), hidden)
	kernel.TanhQuantize(described.Columns(len(hidden), described.Cols), ws.clueSum)
	ws.unknown = append(ws.unknown, w)
}

// classify gives each queued word its lemma.
func (m *Model) classify(ws *Workspace) {
	m.lemma.Apply(&ws.sums, ws.described.Slice(0, len(ws.unknown)))
	for i, w := range ws.unknown {
		w.Lemma = m.bestLemma(w.Form, ws.sums.Row(i))
	}
	clear(ws.unknown)
	ws.unknown = ws.unknown[:0]
}

// bestLemma applies the best script that fits a form. A script gains if its result is a
// word that the model knows, which tells "hoping" (hope) from "hopping" (hop).
func (m *Model) bestLemma(form string, scores []float32) string {
	const (
		tries      = 8 // scripts ranked below these are worse than the form itself
		knownWord  = 2 // in nats
		knownLemma = 7 // on top of that
	)
	folded, lemma, top := corpus.Fold(form), form, float32(-math.MaxFloat32)
	for range tries {
		id := kernel.ArgMax(scores)
		score := scores[id]
		if score+knownWord+knownLemma <= top {
			break
		}
		scores[id] = -math.MaxFloat32
		candidate, ok := m.scripts[id].apply(folded)
		if !ok {
			continue
		}
		if key := strings.ToLower(candidate); m.Encoder.Knows(key) {
			score += knownWord
			if m.dictionary.lemmas.ID(key) != corpus.Unknown {
				score += knownLemma
			}
		}
		if score > top {
			lemma, top = candidate, score
		}
	}
	return lemma
}
