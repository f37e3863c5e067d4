package stage

import (
	"errors"
	"io"
	"iter"

	"example.com/arcline/internal/segmenter"
)

// Blocks yields the blocks and errors of a text that starts at offset in its file.
func Blocks(text io.Reader, offset int) iter.Seq2[segmenter.Block, error] {
	return func(yield func(segmenter.Block, error) bool) {
		for scanner := segmenter.NewScanner(text); ; {
			block, err := scanner.Scan()
			if err == io.EOF { //nolint:errorlint // a wrapped EOF is a fault of the reader
				return
			}
			block.Offset += offset
			if bad, ok := errors.AsType[*segmenter.EncodingError](err); ok {
				bad.Offset += offset
			}
			if !yield(block, err) {
				return
			}
		}
	}
}
