package treebank

import (
	"fmt"

	"example.com/arcline/syntax"
)

// CheckTree checks that the heads of s form one tree: every word has a head, one word
// is the root, and there is no cycle. Arcs may cross.
//
// The error wraps [ErrTree] and names words, not a place; an [Error] with s.Line adds that.
func CheckTree(s *syntax.Sentence) error {
	root := 0
	for i := range s.Words {
		switch id, head := i+1, s.Words[i].Head; {
		case head == syntax.NoHead:
			return fmt.Errorf("%w: word %d has no HEAD", ErrTree, id)
		case head < 0 || head > len(s.Words):
			return fmt.Errorf("%w: the HEAD of word %d is %d, which is outside the sentence", ErrTree, id, head)
		case head == id:
			return fmt.Errorf("%w: word %d is its own HEAD", ErrTree, id)
		case head == syntax.Root && root != 0:
			return fmt.Errorf("%w: words %d and %d are both roots", ErrTree, root, id)
		case head == syntax.Root:
			root = id
		}
	}
	// Each walk upwards stops at a word already visited, so the whole is linear.
	visitedFrom := make([]int, len(s.Words)+1)
	for start := 1; start <= len(s.Words); start++ {
		id := start
		for ; id != syntax.Root && visitedFrom[id] == 0; id = s.Words[id-1].Head {
			visitedFrom[id] = start
		}
		if visitedFrom[id] == start {
			return fmt.Errorf("%w: words %d and %d are in a cycle", ErrTree, id, s.Words[id-1].Head)
		}
	}
	if root == 0 {
		return fmt.Errorf("%w: the sentence has no words", ErrTree)
	}
	return nil
}
