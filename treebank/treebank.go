// Package treebank reads and writes CoNLL-U, the format of Universal Dependencies, one
// sentence at a time. Reading a valid file and writing it again gives the same bytes.
// [Import] also reads CoNLL-X and the bracketed trees of the Penn Treebank.
//
// The format is specified at https://universaldependencies.org/format.html.
package treebank

import (
	"errors"
	"fmt"
)

// The causes that an [Error] or the result of [CheckTree] wraps.
var (
	ErrEncoding = errors.New("invalid text")
	ErrColumns  = errors.New("bad columns")
	ErrID       = errors.New("bad ID")
	ErrHead     = errors.New("bad HEAD")
	ErrBoundary = errors.New("bad sentence boundary")
	ErrTooLarge = errors.New("over the size limit")
	ErrTree     = errors.New("not a tree")
)

// An Error is a fault at a place in a file.
type Error struct {
	File string
	Line int // from 1
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// The columns of a line.
const (
	colID = iota
	colForm
	colLemma
	colUPOS
	colXPOS
	colFeats
	colHead
	colDeprel
	colDeps
	colMisc
	numColumns
)

var columnNames = [numColumns]string{"ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"}
