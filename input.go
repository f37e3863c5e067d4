package arcline

import (
	"encoding/json"
	"io"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/arcline/internal/segmenter"
	"example.com/arcline/internal/stage"
	"example.com/arcline/syntax"
)

// An InputFormat cuts a source into pieces. It yields each as soon as it has been read,
// and goes on after a bad record. The Line of a piece yielded with an error locates it.
type InputFormat func(Input) iter.Seq2[Piece, error]

// An Input is an opened source, decoded to UTF-8.
type Input struct {
	io.Reader
	Name string
	// Offset is where the text starts in the source: after a UTF-8 byte-order mark.
	Offset int
}

// A Piece is a part of the input that can be parsed on its own: text for the lexer, or a
// sentence whose words are given.
type Piece struct {
	// Document is nil when the whole source is one document.
	Document *Document
	// Sentence, if set, is taken in place of Text.
	Sentence *syntax.Sentence
	// Text includes the white space around its tokens. Memory grows with its length, so
	// it should be no more than a paragraph.
	Text string
	// Offset and Line locate Text in its document, in bytes from 0 and lines from 1.
	Offset, Line int
	NewParagraph bool
	// OneSentence forbids sentence ends inside Text.
	OneSentence bool
	// More says that the next piece belongs to the same record.
	More bool
}

// A Document is what offsets count from: a source, or one record of a JSONL source.
type Document struct {
	// File is the name of the source.
	File string
	// Line, ID and Fields are set for a JSONL record. ID is its "id" as text, if it has
	// one, and Fields are all its members in order.
	Line   int
	ID     string
	Fields []Field
}

// Name returns what the output calls the document: a record's ID or else "FILE:LINE", or the
// name of a source.
func (d *Document) Name() string {
	switch {
	case d.ID != "":
		return d.ID
	case d.Line > 0:
		return d.File + ":" + strconv.Itoa(d.Line)
	}
	return d.File
}

// A Field is a member of a JSONL record, with its value as it was written.
type Field struct {
	Name  string
	Value json.RawMessage
}

// InputFor returns the format that a file's name stands for, before any ".gz":
// [FromCoNLLU] for ".conllu", [FromJSONL] for ".jsonl" or ".ndjson", and otherwise
// [FromText].
func InputFor(name string) InputFormat {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) {
	case ".conllu":
		return FromCoNLLU
	case ".jsonl", ".ndjson":
		return FromJSONL
	}
	return FromText
}

// FromText reads running text. The lexer finds the sentences; a blank line always ends
// one. Text that is not UTF-8 gives an error, and is parsed all the same.
func FromText(in Input) iter.Seq2[Piece, error] {
	return textPieces(stage.Blocks(in, in.Offset))
}

func textPieces(blocks iter.Seq2[segmenter.Block, error]) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		for b, err := range blocks {
			if !yield(Piece{Text: b.Text, Offset: b.Offset, Line: b.Line, NewParagraph: b.NewParagraph}, err) {
				return
			}
		}
	}
}
