package stage

import (
	"hash/maphash"

	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/parser"
	"example.com/arcline/internal/tagger"
	"example.com/arcline/syntax"
)

// A Workspace is one goroutine's scratch space for tagging and parsing. Its methods take
// one of [Batches].
type Workspace struct {
	encoder  encoder.Workspace
	tagger   tagger.Workspace
	parser   parser.Workspace
	gathered kernel.Bytes
}

// An encoding is what a tagger stage leaves in [syntax.Sentence.Encoding].
type encoding struct {
	encoder *encoder.Model
	forms   uint64
	rows    kernel.Bytes
}

// keptRows is the largest batch whose matrices a workspace keeps. They take about a
// kilobyte a row, and only a sentence of that many words makes a larger batch.
const keptRows = 8 * BatchWords

var formSeed = maphash.MakeSeed()

// encode is the only call of an encoder. The rows are valid until the next one.
func (ws *Workspace) encode(e *encoder.Model, batch []*syntax.Sentence) kernel.Bytes {
	return e.EncodeSentences(&ws.encoder, batch)
}

func (ws *Workspace) trim(rows int) {
	if rows > keptRows {
		*ws = Workspace{}
	}
}

// Annotate tags the batch and, unless p is nil, parses it.
func (ws *Workspace) Annotate(t *tagger.Model, p *parser.Model, batch []*syntax.Sentence) {
	rows := ws.encode(t.Encoder, batch)
	t.Tag(&ws.tagger, batch, rows)
	if p == nil {
		ws.trim(rows.Rows)
		return
	}
	if p.Encoder != t.Encoder {
		rows = ws.encode(p.Encoder, batch)
	}
	ws.parse(p, batch, rows)
}

// Tag tags the batch and leaves each sentence's rows in it for [Workspace.Parse].
func (ws *Workspace) Tag(t *tagger.Model, batch []*syntax.Sentence) {
	rows := ws.encode(t.Encoder, batch)
	t.Tag(&ws.tagger, batch, rows)

	kept := kernel.New[uint8](rows.Rows, rows.Cols)
	copyRows(kept, rows)
	encodings := make([]encoding, len(batch))
	at := 0
	for i, s := range batch {
		encodings[i] = encoding{t.Encoder, hashForms(s), kept.Slice(at, at+len(s.Words))}
		s.Encoding = &encodings[i]
		at += len(s.Words)
	}
	ws.trim(rows.Rows)
}

// Parse parses the batch, with the rows that [Workspace.Tag] left if all still hold.
func (ws *Workspace) Parse(p *parser.Model, batch []*syntax.Sentence) {
	if ws.gather(p.Encoder, batch) {
		ws.parse(p, batch, ws.gathered)
	} else {
		ws.parse(p, batch, ws.encode(p.Encoder, batch))
	}
}

func (ws *Workspace) parse(p *parser.Model, batch []*syntax.Sentence, rows kernel.Bytes) {
	p.Parse(&ws.parser, batch, rows)
	ws.trim(rows.Rows)
	for _, s := range batch {
		s.Encoding = nil
		resetEnhanced(s)
	}
}

func (ws *Workspace) gather(e *encoder.Model, batch []*syntax.Sentence) bool {
	words, width := 0, 0
	for _, s := range batch {
		left, ok := s.Encoding.(*encoding)
		if !ok || left.encoder != e || left.rows.Rows != len(s.Words) || left.forms != hashForms(s) {
			return false
		}
		words, width = words+len(s.Words), left.rows.Cols
	}
	ws.gathered.Resize(words, width)
	at := 0
	for _, s := range batch {
		copyRows(ws.gathered.Slice(at, at+len(s.Words)), s.Encoding.(*encoding).rows)
		at += len(s.Words)
	}
	return true
}

func copyRows(dst, src kernel.Bytes) {
	for i := range src.Rows {
		copy(dst.Row(i), src.Row(i))
	}
}

func hashForms(s *syntax.Sentence) uint64 {
	const prime = 1099511628211 // FNV's, to make the order count
	var h uint64
	for i := range s.Words {
		h = h*prime + maphash.String(formSeed, s.Words[i].Form)
	}
	return h
}
