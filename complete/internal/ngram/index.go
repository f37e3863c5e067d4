// Package ngram counts what has followed a context: in a project, in one of its folders,
// and earlier in the open file.
package ngram

import (
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/internal/modelfile"
)

// MaxOrder is the longest context that an Index tells apart.
const MaxOrder = 10

// An Index holds a project's tokens with their places sorted by the tokens before them,
// nearest first. The occurrences of any context are then one range, within the range of
// each shorter one. It is immutable.
type Index struct {
	tokens  []int32  // each file's, after MaxOrder of code.None
	sorted  []int32  // places in tokens
	folders []string // in the order of their files
	starts  []int32  // the place where each folder starts

	byFolder [][]int32 // each folder's part of sorted
}

// NewIndex returns the index of all the documents, and one that leaves out those held.
func NewIndex(documents []*code.Document, held func(*code.Document) bool) (all, rest *Index) {
	documents = slices.Clone(documents)
	slices.SortStableFunc(documents, func(a, b *code.Document) int { return strings.Compare(path.Dir(a.Path), path.Dir(b.Path)) })
	all = &Index{}
	var isHeld []bool
	for _, d := range documents {
		if folder := path.Dir(d.Path); len(all.folders) == 0 || folder != all.folders[len(all.folders)-1] {
			all.folders, all.starts = append(all.folders, folder), append(all.starts, int32(len(all.tokens)))
		}
		all.tokens = append(all.tokens, slices.Repeat([]int32{code.None}, MaxOrder)...)
		for _, id := range d.IDs {
			all.sorted, all.tokens = append(all.sorted, int32(len(all.tokens))), append(all.tokens, id)
		}
		isHeld = append(isHeld, slices.Repeat([]bool{held(d)}, MaxOrder+len(d.IDs))...)
	}
	slices.SortFunc(all.sorted, func(a, b int32) int {
		for back := int32(1); back <= MaxOrder; back++ {
			if difference := all.tokens[a-back] - all.tokens[b-back]; difference != 0 {
				return int(difference)
			}
		}
		return int(a - b)
	})
	part := *all
	part.sorted = slices.DeleteFunc(slices.Clone(all.sorted), func(place int32) bool { return isHeld[place] })
	all.divide()
	part.divide()
	return all, &part
}

func (x *Index) divide() {
	x.byFolder = make([][]int32, len(x.folders))
	for _, place := range x.sorted {
		next, _ := slices.BinarySearch(x.starts, place+1)
		x.byFolder[next-1] = append(x.byFolder[next-1], place)
	}
}

// Visit saves or loads an index of tokens that are numbered below distinct.
func (x *Index) Visit(c *modelfile.Codec, distinct int) {
	modelfile.Slice(c, "tokens", &x.tokens)
	modelfile.Slice(c, "sorted", &x.sorted)
	modelfile.Slice(c, "starts", &x.starts)
	c.JSON("folders", &x.folders)
	if !c.Loading() {
		return
	}
	stray := slices.ContainsFunc(x.sorted, func(place int32) bool {
		return place < MaxOrder || int(place) >= len(x.tokens) || x.tokens[place] < 0 || int(x.tokens[place]) >= distinct
	})
	c.Check(!stray, "a place holds no token")
	if c.Check(len(x.starts) == len(x.folders) && len(x.starts) > 0 && x.starts[0] == 0 && slices.IsSorted(x.starts), "the folders are out of order") {
		x.divide()
	}
}

// A Range is the occurrences of one context.
type Range []int32

// Project returns the range of the empty context.
func (x *Index) Project() Range { return x.sorted }

// Folder is Project for the folder of a file. The project may have moved since it was
// indexed, so that is the folder whose path is the longest ending of the file's folder.
func (x *Index) Folder(file string) Range {
	for folder := path.Dir(filepath.ToSlash(file)); ; {
		if i, ok := slices.BinarySearch(x.folders, folder); ok {
			return x.byFolder[i]
		}
		if folder == "." {
			return nil
		}
		_, rest, _ := strings.Cut(folder, "/")
		folder = path.Clean(rest)
	}
}

// Narrow lengthens the context of r, which has order-1 tokens, by the token before them.
func (x *Index) Narrow(r Range, order int, id int32) Range {
	r = r[sort.Search(len(r), func(i int) bool { return x.tokens[int(r[i])-order] >= id }):]
	return r[:sort.Search(len(r), func(i int) bool { return x.tokens[int(r[i])-order] > id })]
}

// Next returns the token that follows one occurrence.
func (x *Index) Next(place int32) int32 { return x.tokens[place] }
