package main

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"example.com/arcline"
	"example.com/arcline/syntax"
)

// A material is one text, its trees, and the same sentences in the other input formats.
type material struct {
	text      string
	sentences []*syntax.Sentence
	words     int
	// lines has a sentence on each line, and jsonl one in each record: the shortest documents.
	lines, jsonl, conllu string
}

func newMaterial(m *arcline.Model, text string) (*material, error) {
	sentences, err := m.Parse(context.Background(), text)
	if err != nil {
		return nil, err
	}
	if len(sentences) == 0 {
		return nil, errors.New("there is no text")
	}
	in := &material{text: text, sentences: sentences}
	var lines, jsonl strings.Builder
	records := json.NewEncoder(&jsonl)
	for i, s := range sentences {
		in.words += len(s.Words)
		lines.WriteString(s.Text + "\n")
		if err := records.Encode(map[string]any{"id": i, "text": s.Text}); err != nil {
			return nil, err
		}
	}
	in.lines, in.jsonl, in.conllu = lines.String(), jsonl.String(), string(arcline.ToCoNLLU(nil, in.passage()))
	return in, nil
}

func (in *material) passage() *arcline.Passage {
	return &arcline.Passage{Document: new(arcline.Document), Sentences: in.sentences, Number: 1}
}
