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
	"unicode"
	"unicode/utf8"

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
// "# text" only if it lacks them. Bytes that are not UTF-8 are written as U+FFFD.
func ToCoNLLU(dst []byte, p *Passage) []byte {
	start := len(dst)
	for i, s := range p.Sentences {
		if len(s.Words) == 0 {
			continue
		}
		if s.Text == "" {
			completeComments(s, p.Number+i)
			dst = treebank.Append(dst, s)
			continue
		}
		opens := p.Index+i == 0
		if opens {
			dst = appendDocument(dst, p.Document)
		}
		// A new document implies a new paragraph, which may not be stated after SpaceAfter=No.
		if s.NewParagraph && (!opens || !p.afterNoSpace) {
			dst = append(dst, "# newpar\n"...)
		}
		dst = append(strconv.AppendInt(append(dst, "# sent_id = "...), int64(p.Number+i), 10), '\n')
		body := *s
		body.NewParagraph = false
		dst = treebank.Append(dst, &body)
	}
	if !utf8.Valid(dst[start:]) {
		dst = append(dst[:start], bytes.ToValidUTF8(dst[start:], []byte("\ufffd"))...)
	}
	return dst
}

func appendDocument(dst []byte, d *Document) []byte {
	dst = append(dst, "# newdoc id = "...)
	switch {
	case d.ID != "":
		dst = appendInline(dst, d.ID)
	case d.Line > 0:
		dst = strconv.AppendInt(append(appendInline(dst, d.File), ':'), int64(d.Line), 10)
	default:
		dst = appendInline(dst, d.File)
	}
	dst = append(dst, '\n')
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
	if strings.ContainsFunc(text, breaksLine) {
		return appendQuoted(dst, text)
	}
	return append(dst, text...)
}

func breaksLine(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }

// completeComments adds the two comments that CoNLL-U requires, if they are missing.
func completeComments(s *syntax.Sentence, number int) {
	if !hasComment(s, "sent_id") {
		s.Comments = append(s.Comments, "# sent_id = "+strconv.Itoa(number))
	}
	if !hasComment(s, "text") {
		s.Comments = append(s.Comments, "# text = "+joinTokens(s))
	}
}

// hasComment reports whether s has a comment "# key = value".
func hasComment(s *syntax.Sentence, key string) bool {
	return slices.ContainsFunc(s.Comments, func(c string) bool {
		name, _, ok := strings.Cut(c, "=")
		return ok && strings.Trim(name, "# \t") == key
	})
}

func joinTokens(s *syntax.Sentence) string {
	var text strings.Builder
	text.Grow(8 * len(s.Tokens))
	for i := range s.Tokens {
		if i > 0 && s.Tokens[i-1].SpaceAfter != "" {
			text.WriteByte(' ')
		}
		text.WriteString(s.Tokens[i].Form)
	}
	return text.String()
}
