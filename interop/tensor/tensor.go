// Package tensor gives a model's embeddings as gorgonia tensors and as NumPy files. It
// stands apart because gorgonia.org/tensor adds megabytes to a program.
package tensor

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"gorgonia.org/tensor"

	"example.com/arcline/corpus"
)

// A Table is a float32 matrix whose row i is the embedding of Names[i].
type Table struct {
	Names  []string
	Matrix *tensor.Dense
}

// New copies vectors, such as a field of arcline.Embeddings, into a Table.
func New(v *corpus.Vectors) (*Table, error) {
	if v == nil || v.Words == nil || len(v.Values) == 0 {
		return nil, errors.New("tensor: there are no vectors")
	}
	if len(v.Values) != v.Words.Len()*v.Width {
		return nil, errors.New("tensor: the vectors do not have Width values for each word")
	}
	matrix := tensor.New(tensor.WithShape(v.Words.Len(), v.Width), tensor.WithBacking(slices.Clone(v.Values)))
	return &Table{Names: v.Words.Entries(), Matrix: matrix}, nil
}

// WriteNpy writes the matrix in NumPy's .npy format.
func (t *Table) WriteNpy(w io.Writer) error {
	b := bufio.NewWriter(w) // tensor writes one number at a time
	if err := t.Matrix.WriteNpy(b); err != nil {
		return err
	}
	return b.Flush()
}

// Save writes the matrix to base+".npy", and the names, one to a line, to base+".txt".
func (t *Table) Save(base string) error {
	var npy bytes.Buffer
	if err := t.WriteNpy(&npy); err != nil {
		return err
	}
	if err := maybe.WriteFile(base+".npy", npy.Bytes(), 0o644); err != nil {
		return err
	}
	return maybe.WriteFile(base+".txt", []byte(strings.Join(t.Names, "\n")+"\n"), 0o644)
}
