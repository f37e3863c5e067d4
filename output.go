package arcline

import "example.com/arcline/syntax"

// An OutputFormat appends the text of a passage to dst. The workers of a [Stream] call
// it, several at once. Nothing uses the passage afterwards, so it may change it.
type OutputFormat func(dst []byte, p *Passage) []byte

// A Passage is a parsed [Piece] of the input.
type Passage struct {
	Document *Document
	// Sentences is empty for a piece that has only white space.
	Sentences []*syntax.Sentence
	// Number is that of the first sentence in the whole stream, from 1. If the stream has a
	// Filter, see NumberOf.
	Number int
	// Index is the number of the document's sentences in earlier passages.
	Index int
	// A JSONL record of several paragraphs is several passages. All but the first have
	// Continues set, and all but the last have More.
	Continues, More bool

	afterNoSpace bool  // nothing follows the last token of the stream's previous sentence
	places       []int // where each sentence stood before some were filtered out
}

// NumberOf returns the number of Sentences[i] in the whole stream, from 1. Sentences that a
// filter dropped still count.
func (p *Passage) NumberOf(i int) int {
	if i < len(p.places) {
		i = p.places[i]
	}
	return p.Number + i
}
