package server

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"

	"example.com/arcline"
	"example.com/arcline/internal/segmenter"
	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

// dataName stands for a request's text in errors, and is its document's ID.
const dataName = "data"

// A reader cuts a request's text, which starts at offset, into pieces.
type reader func(text string, offset int) iter.Seq2[arcline.Piece, error]

// read returns the pieces of data. All faults are found first, while the status can still
// be sent; unless lexed, that takes a reading of its own, since the pieces are too large to keep.
func read(data string, format reader, lexed bool) (iter.Seq[arcline.Piece], error) {
	if bad, ok := errors.AsType[*segmenter.EncodingError](segmenter.Block{Text: data, Line: 1}.Check()); ok {
		return nil, &arcline.Error{File: dataName, Line: bad.Line, Err: bad}
	}
	text := strings.TrimPrefix(data, "\ufeff")
	pieces := format(text, len(data)-len(text))
	if !lexed {
		for p, err := range pieces {
			if _, located := errors.AsType[*treebank.Error](err); located {
				return nil, err
			} else if err != nil {
				return nil, &arcline.Error{File: dataName, Line: p.Line, Err: err}
			}
		}
	}
	return func(yield func(arcline.Piece) bool) {
		format(text, len(data)-len(text))(func(p arcline.Piece, _ error) bool { return yield(p) })
	}, nil
}

// fromText is [arcline.FromText] without its buffers, which cost more than a short paragraph.
func fromText(text string, offset int) iter.Seq2[arcline.Piece, error] {
	return func(yield func(arcline.Piece, error) bool) {
		for b, err := range segmenter.Blocks(text) {
			if !yield(arcline.Piece{Text: b.Text, Offset: offset + b.Offset, Line: b.Line, NewParagraph: b.NewParagraph}, err) {
				return
			}
		}
	}
}

func from(format arcline.InputFormat) reader {
	return func(text string, offset int) iter.Seq2[arcline.Piece, error] {
		return format(arcline.Input{Reader: strings.NewReader(text), Name: dataName, Offset: offset})
	}
}

// fromForms reads UDPipe's two plain formats. The horizontal one has a sentence on each
// line, and a no-break space for a space inside a word. The vertical one has a word on each
// line, up to any tab, and a blank line after each sentence. In both, a further blank line
// starts a paragraph.
func fromForms(vertical bool) reader {
	return func(text string, _ int) iter.Seq2[arcline.Piece, error] {
		return func(yield func(arcline.Piece, error) bool) {
			s, number := &syntax.Sentence{NewParagraph: true}, 0
			end := func() bool {
				if len(s.Words) == 0 {
					s.NewParagraph = true
					return true
				}
				p := arcline.Piece{Sentence: s, Line: number}
				if s.NewParagraph {
					s.Comments = []string{"# newpar"}
				}
				s = new(syntax.Sentence)
				if len(p.Sentence.Words) > arcline.MaxSentenceWords {
					return yield(p, fmt.Errorf("the sentence has more than %d words", arcline.MaxSentenceWords))
				}
				return yield(p, nil)
			}
			for line := range strings.Lines(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")) {
				number++
				if line = strings.TrimSpace(line); !vertical {
					for form := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }) {
						addWord(s, strings.ReplaceAll(form, noBreakSpace, " "))
					}
				} else if line != "" {
					form, _, _ := strings.Cut(line, "\t")
					addWord(s, form)
					continue
				}
				if !end() {
					return
				}
			}
			end()
		}
	}
}

const noBreakSpace = "\u00a0"

// addWord takes control characters for spaces, and stops one word beyond the limit.
func addWord(s *syntax.Sentence, form string) {
	if form = strings.TrimSpace(strings.Join(strings.FieldsFunc(form, unicode.IsControl), " ")); form != "" && len(s.Words) <= arcline.MaxSentenceWords {
		s.Words = append(s.Words, syntax.Word{Form: form, Head: syntax.NoHead})
		s.Tokens = append(s.Tokens, syntax.Token{Form: form, SpaceAfter: " ", First: len(s.Words), Last: len(s.Words)})
	}
}
