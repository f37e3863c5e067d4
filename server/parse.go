package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"unicode/utf8"

	"example.com/arcline"
	"example.com/arcline/internal/jsontext"
	"example.com/arcline/query"
	"example.com/arcline/render"
	"example.com/arcline/syntax"
)

type parseRequest struct {
	Text  *string `json:"text"`
	Model string  `json:"model"`
	Match string  `json:"match"`
	SVG   bool    `json:"svg"`
}

func readParseRequest(r *http.Request) (q parseRequest, err error) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != jsonType {
		return q, &statusError{http.StatusUnsupportedMediaType, "the Content-Type must be " + jsonType}
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return q, err
	}
	if !utf8.Valid(body) {
		return q, errors.New("the body is not UTF-8")
	}
	if err := json.Unmarshal(body, &q); err != nil {
		return q, fmt.Errorf(`the body must be like {"text": "..."}: %w`, err)
	}
	if q.Text == nil {
		return q, errors.New(`the field "text" is missing`)
	}
	return q, nil
}

// parse answers /parse.
func (h *handler) parse(out *reply, r *http.Request) error {
	q, err := readParseRequest(r)
	if err != nil {
		return err
	}
	e, err := h.model(q.Model)
	if err != nil {
		return err
	}
	var pattern *query.Pattern
	if q.Match != "" {
		pattern, err = query.Compile(q.Match)
		if bad, ok := errors.AsType[*query.SyntaxError](err); ok {
			return fmt.Errorf("match: %w\n%s", bad, bad.Caret())
		}
	}
	pieces, err := read(*q.Text, fromText, true)
	if err != nil {
		return err
	}

	return out.send(func() error {
		out.json = jsontext.AppendString(append(out.json, `{"model":`...), e.id)
		out.json = append(out.json, `,"sentences":[`...)
		// As the middle of a record, a passage is written as its sentences alone.
		p := arcline.Passage{Document: new(arcline.Document), Sentences: make([]*syntax.Sentence, 1), Continues: true, More: true}
		err := e.run(r.Context(), steps{tag: true, parse: e.parser != nil}, pieces, func(s *syntax.Sentence) error {
			var gaveUp error
			if pattern != nil {
				s.Matches, gaveUp = pattern.Matches(s)
			}
			p.Sentences[0] = s
			open := bytes.TrimSuffix(arcline.ToJSONL(out.json, &p), []byte("}"))
			p.Index++
			if gaveUp != nil {
				open = jsontext.AppendString(append(open, `,"match_error":`...), gaveUp.Error())
			}
			if q.SVG {
				open = jsontext.AppendString(append(open, `,"svg":`...), string(render.AppendSVG(nil, s)))
			}
			out.json = append(appendTriples(append(open, `,"triples":`...), query.Triples(s)), '}')
			return out.spill()
		})
		out.json = append(out.json, "]}\n"...)
		return err
	})
}

func appendTriples(dst []byte, triples []query.Triple) []byte {
	if len(triples) == 0 {
		return append(dst, "[]"...)
	}
	out := bytes.NewBuffer(dst)
	_ = json.NewEncoder(out).Encode(triples) // strings and numbers into memory cannot fail
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
