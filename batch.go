package arcline

import (
	"context"
	"sync"

	"example.com/arcline/internal/segmenter"
	"example.com/arcline/syntax"
)

// keptOutputBytes is the largest output buffer worth reusing: twice an ordinary batch's.
const keptOutputBytes = 2 << 20

var outputs = sync.Pool{New: func() any { return new([]byte) }}

// A batch is the job of one worker, which takes it through all the stages.
type batch struct {
	items []item
	// Only the lexer knows how many sentences a batch has, so the counts pass from each
	// batch to the next as soon as it has been lexed.
	before, after chan count
	output        *[]byte
}

// An item is a piece of the input and the passage made of it, or else an error.
type item struct {
	piece   Piece
	passage Passage
	err     error
	given   [1]*syntax.Sentence // backs passage.Sentences for a piece that is a sentence
}

// A count is the state of the numbering between two passages.
type count struct {
	document             *Document
	inStream, inDocument int
	midRecord, noSpace   bool
}

func (b *batch) parse(ctx context.Context, m *Model) error {
	ws := m.workspaces.Get()
	defer m.release(ws)
	b.lex(m, ws)
	select {
	case c := <-b.before:
		b.after <- b.number(c)
	case <-ctx.Done():
		return ctx.Err()
	}
	return m.annotate(ctx, ws, ws.sentences)
}

// lex gives each passage its sentences, and collects them all in ws.sentences.
func (b *batch) lex(m *Model, ws *workspace) {
	for i := range b.items {
		if p := &b.items[i].piece; p.isText() {
			ws.blocks = append(ws.blocks, p.block())
		}
	}
	lexed := m.lex(ws)
	for i := range b.items {
		it := &b.items[i]
		switch {
		case it.piece.Sentence != nil:
			it.given[0] = it.piece.Sentence
			it.passage.Sentences = it.given[:]
		case it.piece.isText():
			it.passage.Sentences, lexed = lexed[0], lexed[1:]
			if line := it.piece.Document.Line; line > 0 {
				for _, s := range it.passage.Sentences {
					s.Line = line
				}
			}
		}
		ws.sentences = append(ws.sentences, it.passage.Sentences...)
	}
}

func (b *batch) number(c count) count {
	for i := range b.items {
		it := &b.items[i]
		if it.err != nil {
			continue
		}
		if it.piece.Document != c.document {
			c.document, c.inDocument, c.midRecord = it.piece.Document, 0, false
		}
		p := &it.passage
		p.Document, p.Number, p.Index = c.document, c.inStream+1, c.inDocument
		p.Continues, p.More, p.afterNoSpace = c.midRecord, it.piece.More, c.noSpace
		c.inStream += len(p.Sentences)
		c.inDocument += len(p.Sentences)
		c.midRecord = p.More
		if n := len(p.Sentences); n > 0 {
			tokens := p.Sentences[n-1].Tokens
			c.noSpace = len(tokens) > 0 && tokens[len(tokens)-1].SpaceAfter == ""
		}
	}
	return c
}

func (b *batch) format(format OutputFormat) {
	b.output = outputs.Get().(*[]byte)
	out := (*b.output)[:0]
	for i := range b.items {
		if it := &b.items[i]; it.err == nil {
			out = format(out, &it.passage)
			*it = item{} // the trees need not wait for the writer
		}
	}
	*b.output = out
}

func (b *batch) releaseOutput() {
	if cap(*b.output) <= keptOutputBytes {
		outputs.Put(b.output)
	}
	b.output = nil
}

func (p *Piece) isText() bool { return p.Sentence == nil && p.Text != "" }

func (p *Piece) block() segmenter.Block {
	return segmenter.Block{Text: p.Text, Offset: p.Offset, Line: p.Line, NewParagraph: p.NewParagraph, OneSentence: p.OneSentence}
}
