package main

import (
	"context"
	"io"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/arcline"
	"example.com/arcline/dep"
	"example.com/arcline/eval"
	"example.com/arcline/lexer"
	"example.com/arcline/pos"
	"example.com/arcline/syntax"
)

// A part is a use of the library.
type part struct {
	name string
	run  func(*arcline.Model, *material) error
}

var parts = []part{
	{"lexer", func(m *arcline.Model, in *material) error { _, err := lexer.New(m.Lexer).Lex(in.text); return err }},
	{"tagger", func(m *arcline.Model, in *material) error { return pos.New(m.Tagger).Tag(in.sentences...) }},
	{"read-conllu", func(_ *arcline.Model, in *material) error { return read(arcline.FromCoNLLU, in.conllu) }},
	{"read-jsonl", func(_ *arcline.Model, in *material) error { return read(arcline.FromJSONL, in.jsonl) }},
	{"write-conllu", func(_ *arcline.Model, in *material) error { write(arcline.ToCoNLLU, in); return nil }},
	{"write-jsonl", func(_ *arcline.Model, in *material) error { write(arcline.ToJSONL, in); return nil }},
	{"scorer", func(_ *arcline.Model, in *material) error {
		_, err := eval.Score(in.sentences, in.sentences)
		return err
	}},
	{"Parse", func(m *arcline.Model, in *material) error {
		_, err := m.Parse(context.Background(), in.text)
		return err
	}},
	{"stages", wireStages},
	{"Stream", func(m *arcline.Model, in *material) error {
		return arcline.Stream{Model: m}.Copy(context.Background(), io.Discard, arcline.Reader("text", strings.NewReader(in.text)))
	}},
}

func read(format arcline.InputFormat, input string) error {
	for _, err := range format(arcline.Input{Reader: strings.NewReader(input)}) {
		if err != nil {
			return err
		}
	}
	return nil
}

// write reuses one small buffer, as a stream does.
func write(format arcline.OutputFormat, in *material) {
	var out []byte
	p := in.passage()
	for i := range in.sentences {
		p.Sentences = in.sentences[i : i+1]
		out = format(out[:0], p)
	}
}

func wireStages(m *arcline.Model, in *material) error {
	g, ctx := errgroup.WithContext(context.Background())
	l, t := lexer.New(m.Lexer), pos.New(m.Tagger)
	l.Input, t.Input = strings.NewReader(in.text), l.Output
	g.Go(func() error { return l.Run(ctx) })
	g.Go(func() error { return t.Run(ctx) })
	var last <-chan *syntax.Sentence = t.Output
	if m.Parser != nil {
		p := dep.New(m.Parser)
		p.Input, last = last, p.Output
		g.Go(func() error { return p.Run(ctx) })
	}
	for range last { //nolint:revive // drains the pipeline
	}
	return g.Wait()
}
