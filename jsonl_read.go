package arcline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"unicode/utf8"

	"example.com/arcline/internal/segmenter"
)

// MaxRecordBytes is the longest line of JSONL, about three million words. A record is
// held whole, because its fields are written back.
const MaxRecordBytes = 16 << 20

// maxFields bounds a record's members, each of which takes ten times its least size.
const maxFields = 10_000

// The members of a JSONL record that have a meaning.
const (
	textField      = "text"
	idField        = "id"
	sentencesField = "sentences"
)

const jsonSpace = " \t\r\n"

// FromJSONL reads a document from each line: a JSON object whose "text" is a string.
// Offsets count from the start of that string's value.
func FromJSONL(in Input) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		var parts [][]byte // of a line that comes in several
		size := 0
		for l, err := range readLines(in, 0) {
			number := l.number + l.blanks
			if size += len(l.data); size <= MaxRecordBytes {
				parts = append(parts, bytes.Clone(l.data))
			}
			if l.cut {
				continue
			}
			var doc *Document
			var text string
			switch {
			case err != nil:
			case size > MaxRecordBytes:
				err = fmt.Errorf("the record is longer than %d MiB; split it, or give its text as a file", MaxRecordBytes>>20)
			case len(parts) == 1:
				doc, text, err = decodeRecord(parts[0])
			default:
				doc, text, err = decodeRecord(bytes.Join(parts, nil))
			}
			clear(parts)
			parts, size = parts[:0], 0
			if err != nil && !yield(Piece{Line: number}, err) {
				return
			}
			if doc != nil {
				doc.File, doc.Line = in.Name, number
				if !yieldRecord(doc, text, yield) {
					return
				}
			}
		}
	}
}

func yieldRecord(doc *Document, text string, yield func(Piece, error) bool) bool {
	if text == "" {
		return yield(Piece{Document: doc}, nil)
	}
	for b := range segmenter.Blocks(text) { // the text is known to be UTF-8
		more := b.Offset+len(b.Text) < len(text)
		if !yield(Piece{Document: doc, Text: b.Text, Offset: b.Offset, Line: b.Line, NewParagraph: b.NewParagraph, More: more}, nil) {
			return false
		}
	}
	return true
}

// decodeRecord returns a nil Document for a blank line. The Document refers to data.
func decodeRecord(data []byte) (*Document, string, error) {
	data = bytes.TrimPrefix(bytes.TrimSpace(data), []byte("\ufeff")) // left by joining files
	switch {
	case len(data) == 0:
		return nil, "", nil
	case !utf8.Valid(data):
		return nil, "", segmenter.Block{Text: string(data)}.Check()
	case !json.Valid(data):
		return nil, "", fmt.Errorf("the line is not one JSON value: %w", json.Unmarshal(data, new(json.RawMessage)))
	}
	if data = bytes.TrimLeft(data, jsonSpace); data[0] != '{' {
		return nil, "", errors.New(`the line is not a JSON object like {"text": "..."}`)
	}

	doc := &Document{Fields: members(data)}
	if len(doc.Fields) > maxFields {
		return nil, "", fmt.Errorf("the record has more than %d fields", maxFields)
	}
	var value json.RawMessage
	for _, f := range doc.Fields {
		switch {
		case f.Name == textField && value != nil:
			return nil, "", errors.New(`the record has two "text" fields`)
		case f.Name == textField:
			value = f.Value
		case f.Name == idField && string(f.Value) != "null":
			doc.ID = fieldText(f.Value)
		}
	}
	if value == nil {
		return nil, "", errors.New(`the record has no "text" field`)
	}
	text, ok := unquote(value)
	if !ok {
		return nil, "", fmt.Errorf(`"text" is %.40s, not a string`, value)
	}
	return doc, text, nil
}

// members returns those of a valid JSON object, up to one more than maxFields. Unlike a
// decoded map it keeps their order and the spelling of their values.
func members(object []byte) []Field {
	fields := make([]Field, 0, 2)
	for rest := object[1:]; ; {
		if rest = bytes.TrimLeft(rest, jsonSpace+","); rest[0] == '}' || len(fields) > maxFields {
			return fields
		}
		n := stringLength(rest)
		name, _ := unquote(rest[:n])
		rest = bytes.TrimLeft(rest[n:], jsonSpace+":")
		n = valueLength(rest)
		fields = append(fields, Field{Name: name, Value: rest[:n:n]})
		rest = rest[n:]
	}
}

// valueLength measures the value that starts the rest of a valid JSON object.
func valueLength(data []byte) int {
	for i, depth := 0, 0; ; i++ {
		switch data[i] {
		case '"':
			i += stringLength(data[i:]) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return i
			}
		case ',', ' ', '\t':
			if depth == 0 {
				return i
			}
		}
	}
}

func stringLength(data []byte) int {
	for end := 1; ; end++ {
		end += bytes.IndexByte(data[end:], '"')
		if backslashes := end - len(bytes.TrimRight(data[:end], `\`)); backslashes%2 == 0 {
			return end + 1
		}
	}
}

// unquote returns the text of a JSON value, if it is a string.
func unquote(value []byte) (string, bool) {
	if len(value) < 2 || value[0] != '"' {
		return "", false
	}
	if bytes.IndexByte(value, '\\') < 0 {
		return string(value[1 : len(value)-1]), true
	}
	var text string
	err := json.Unmarshal(value, &text)
	return text, err == nil
}
