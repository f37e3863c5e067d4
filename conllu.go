package arcline

import (
	"bytes"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

// FromCoNLLU reads sentences whose tokens and words are given in CoNLL-U.
func FromCoNLLU(in Input) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		for r := treebank.NewReader(in, in.Name); ; {
			s, err := r.Read()
			if err == io.EOF || !yield(Piece{Sentence: s}, err) { //nolint:errorlint // a wrapped EOF is a fault of the reader
				return
			}
		}
	}
}

// ToCoNLLU writes CoNLL-U. Sentences are numbered through the whole stream, and each
// document opens with "# newdoc id".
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
	return append(append(dst, strings.Join(strings.Fields(d.File), " ")...), '\n')
}

// completeComments adds the two comments that CoNLL-U requires, if they are missing.
func completeComments(s *syntax.Sentence, number int) {
	if _, ok := comment(s, "sent_id"); !ok {
		s.Comments = append(s.Comments, "# sent_id = "+strconv.Itoa(number))
	}
	if _, ok := comment(s, "text"); !ok {
		s.Comments = append(s.Comments, "# text = "+joinTokens(s))
	}
}

// comment returns the value of the comment "# key = value".
func comment(s *syntax.Sentence, key string) (string, bool) {
	for _, c := range s.Comments {
		if name, value, ok := strings.Cut(c, "="); ok && strings.Trim(name, "# \t") == key {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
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
