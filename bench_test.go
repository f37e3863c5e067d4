package arcline_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"example.com/arcline"
)

func BenchmarkParseSentence(b *testing.B) {
	m := englishModel(b)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := m.Parse(b.Context(), twentyWords); err != nil {
			b.Fatal(err)
		}
	}
}

// A sample is the same sentences in each input format. Their words repeat, so the rates
// compare interfaces and are above those of real text.
type sample struct {
	passage                    arcline.Passage
	words                      int
	text, lines, conllu, jsonl string
}

func newSample(b *testing.B) *sample {
	b.Helper()
	s := &sample{text: prose(500_000)}
	s.passage = arcline.Passage{Document: new(arcline.Document), Sentences: parse(b, englishModel(b), s.text)}
	var lines, jsonl strings.Builder
	for i, sentence := range s.passage.Sentences {
		s.words += len(sentence.Words)
		lines.WriteString(sentence.Text + "\n")
		_ = json.NewEncoder(&jsonl).Encode(map[string]any{"id": i, "text": sentence.Text})
	}
	s.lines, s.jsonl, s.conllu = lines.String(), jsonl.String(), string(arcline.ToCoNLLU(nil, &s.passage))
	return s
}

func (s *sample) run(b *testing.B, name string, f func() error) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if err := f(); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*s.words), "ns/word")
	})
}

func BenchmarkInterfaces(b *testing.B) {
	m, s := englishModel(b), newSample(b)
	stream := func(name, input string, in arcline.InputFormat, out arcline.OutputFormat) {
		s.run(b, name, func() error {
			return arcline.Stream{Model: m, Input: in, Output: out}.Copy(b.Context(), io.Discard, text(input))
		})
	}
	stream("text", s.text, arcline.FromText, arcline.ToCoNLLU)
	stream("lines", s.lines, arcline.FromLines, arcline.ToCoNLLU)
	stream("conllu", s.conllu, arcline.FromCoNLLU, arcline.ToCoNLLU)
	stream("jsonl", s.jsonl, arcline.FromJSONL, arcline.ToJSONL)
	s.run(b, "Parse", func() error { _, err := m.Parse(b.Context(), s.text); return err })
	s.run(b, "stages", func() error {
		output, wait := wire(b.Context(), m, strings.NewReader(s.text))
		for range output { //nolint:revive // drains the pipeline
		}
		return wait()
	})
}

func BenchmarkFormats(b *testing.B) {
	s := newSample(b)
	read := func(name, input string, format arcline.InputFormat) {
		s.run(b, name, func() error {
			for _, err := range format(arcline.Input{Reader: strings.NewReader(input)}) {
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	read("FromText", s.text, arcline.FromText)
	read("FromLines", s.lines, arcline.FromLines)
	read("FromTokens", s.lines, arcline.FromTokens)
	read("FromCoNLLU", s.conllu, arcline.FromCoNLLU)
	read("FromJSONL", s.jsonl, arcline.FromJSONL)
	out := arcline.ToJSONL(nil, &s.passage)
	s.run(b, "ToCoNLLU", func() error { out = arcline.ToCoNLLU(out[:0], &s.passage); return nil })
	s.run(b, "ToJSONL", func() error { out = arcline.ToJSONL(out[:0], &s.passage); return nil })
}
