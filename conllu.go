package arcline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/arcline/internal/jsontext"
	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

// The limits of a CoNLL-U sentence in a stream, which parses and formats it whole.
const (
	// MaxSentenceWords bounds the words, which take about a kilobyte each.
	MaxSentenceWords = 100_000
	// maxKeptBytes bounds the forms, MISC and comments, which the output may repeat.
	maxKeptBytes = 4 << 20
)

// FromCoNLLU reads sentences whose tokens and words are given in CoNLL-U.
func FromCoNLLU(in Input) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		for r := treebank.NewReader(in, in.Name); ; {
			s, err := r.Read()
			if err == io.EOF { //nolint:errorlint // a wrapped EOF is a fault of the reader
				return
			}
			piece := Piece{Sentence: s}
			if err == nil {
				piece.Line, err = s.Line, checkSize(s)
			}
			if !yield(piece, err) {
				return
			}
		}
	}
}

func checkSize(s *syntax.Sentence) error {
	if len(s.Words) > MaxSentenceWords {
		return fmt.Errorf("%w: the sentence has more than %d words", treebank.ErrTooLarge, MaxSentenceWords)
	}
	kept := 0
	for _, c := range s.Comments {
		kept += len(c)
	}
	for i := range s.Words {
		kept += len(s.Words[i].Form) + len(s.Words[i].Misc)
	}
	if kept > maxKeptBytes {
		return fmt.Errorf("%w: the sentence has more than %d MiB of forms, MISC and comments", treebank.ErrTooLarge, maxKeptBytes>>20)
	}
	return nil
}

// ToCoNLLU writes CoNLL-U. Sentences are numbered through the whole stream, and each
// document opens with "# newdoc id" and a "# meta::" comment for each other JSONL field.
// A sentence that was read from CoNLL-U keeps its own comments, and gains "# sent_id" and
// "# text" only if it lacks them. Each of its Matches is a "# match" comment. Bytes that are
// not UTF-8 are written as U+FFFD.
func ToCoNLLU(dst []byte, p *Passage) []byte {
	start := len(dst)
	for i, s := range p.Sentences {
		if len(s.Words) == 0 {
			continue
		}
		if s.Text == "" {
			completeComments(s, p.NumberOf(i))
			commentMatches(s)
			dst = treebank.Append(dst, s)
			continue
		}
		if p.Index+i == 0 {
			dst = appendDocument(dst, p.Document)
		}
		// A paragraph may not be stated after SpaceAfter=No, which precedes it at the end of a
		// document or where sentences were filtered out.
		if s.NewParagraph && (i > 0 || !p.afterNoSpace) {
			dst = append(dst, "# newpar\n"...)
		}
		dst = append(strconv.AppendInt(append(dst, "# sent_id = "...), int64(p.NumberOf(i)), 10), '\n')
		body := *s
		body.NewParagraph = false
		commentMatches(&body)
		dst = treebank.Append(dst, &body)
	}
	if !utf8.Valid(dst[start:]) {
		dst = append(dst[:start], bytes.ToValidUTF8(dst[start:], []byte("\ufffd"))...)
	}
	return dst
}

func appendDocument(dst []byte, d *Document) []byte {
	dst = append(appendInline(append(dst, "# newdoc id = "...), d.Name()), '\n')
	for _, f := range d.Fields {
		if f.Name == textField || f.Name == idField && d.ID != "" {
			continue
		}
		dst = append(appendInline(append(dst, "# meta::"...), f.Name), " = "...)
		dst = append(appendInline(dst, fieldText(f.Value)), '\n')
	}
	return dst
}

// fieldText returns a JSON value as text: without quotes if it is a string.
func fieldText(value json.RawMessage) string {
	if text, ok := unquote(value); ok && text != "" {
		return text
	}
	return string(value)
}

// appendInline appends text, as a JSON string if it would otherwise break the line.
func appendInline(dst []byte, text string) []byte {
	if strings.ContainsFunc(text, jsontext.BreaksLine) {
		return jsontext.AppendString(dst, text)
	}
	return append(dst, text...)
}

// completeComments adds the two comments that CoNLL-U requires, if they are missing.
func completeComments(s *syntax.Sentence, number int) {
	if _, ok := s.Comment("sent_id"); !ok {
		s.Comments = append(s.Comments, "# sent_id = "+strconv.Itoa(number))
	}
	if _, ok := s.Comment("text"); !ok {
		s.Comments = append(s.Comments, "# text = "+s.TextOf(1, len(s.Words)))
	}
}

// commentMatches adds comments like "# match = 2:left who=1:We", in place of those of an
// earlier search.
func commentMatches(s *syntax.Sentence) {
	if len(s.Matches) == 0 {
		return
	}
	const prefix = "# match = "
	s.Comments = slices.DeleteFunc(s.Comments, func(c string) bool { return strings.HasPrefix(c, prefix) })
	word := func(dst []byte, id int, form string) []byte {
		return appendInline(append(strconv.AppendInt(dst, int64(id), 10), ':'), form)
	}
	line := make([]byte, 0, 128)
	for _, m := range s.Matches {
		line = word(append(line[:0], prefix...), m.ID, m.Form)
		for _, n := range m.Nodes {
			line = word(append(append(append(line, ' '), n.Name...), '='), n.ID, n.Form)
		}
		s.Comments = append(s.Comments, string(line))
	}
}
