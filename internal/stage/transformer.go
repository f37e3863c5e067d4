package stage

import (
	"errors"
	"fmt"

	"example.com/arcline/internal/encoder"
)

// transformerBatchWords is the size of a batch for a model that reads a transformer. Its
// words cost so much that a page of text is worth sharing between processors.
const transformerBatchWords = 192

// ErrNoTransformer is the error of a model whose transformer has not been attached.
var ErrNoTransformer = errors.New("the model's transformer is not attached; use pretrained.Load or pretrained.Attach")

// Attached reports whether e has the transformer that it reads, if it reads one.
func Attached(e *encoder.Model) error {
	if e.Context != nil && e.Context.Source == nil {
		return fmt.Errorf("%w (it needs %q)", ErrNoTransformer, e.Context.Identity.Name)
	}
	return nil
}

// BatchSize returns the words in a batch for e.
func BatchSize(e *encoder.Model) int {
	if e.Context != nil {
		return transformerBatchWords
	}
	return BatchWords
}
