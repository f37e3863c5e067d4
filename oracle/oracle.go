// Package oracle finds the moves that build a given tree, and lifts the crossing arcs
// that those moves cannot build.
package oracle

import "example.com/arcline/transition"

// A Tree gives each word's head and label by its ID. Element 0 stands for the root and
// is ignored.
type Tree struct {
	Heads, Labels []int32
}

// An Oracle knows the right move at each step toward one tree.
type Oracle struct {
	tree Tree
	last []int32 // by word: its rightmost dependent, if that is to its right
}

// New returns the oracle of a tree that has one root and no crossing arcs.
func New(tree Tree) *Oracle {
	o := &Oracle{tree: tree, last: make([]int32, len(tree.Heads))}
	for id := range int32(len(tree.Heads)) {
		o.last[id] = transition.None
		if head := tree.Heads[id]; id > 0 && head < id {
			o.last[head] = id
		}
	}
	return o
}

// Next returns the move to make in a state that the oracle's own moves led to.
func (o *Oracle) Next(s *transition.State) transition.Move {
	s0, s1 := s.Stack(0), s.Stack(1)
	switch {
	case s.Legal(transition.Root):
		return transition.Move{Kind: transition.Root, Label: o.tree.Labels[s0]}
	case !s.Legal(transition.Left):
	case o.tree.Heads[s1] == s0:
		return transition.Move{Kind: transition.Left, Label: o.tree.Labels[s1]}
	case o.tree.Heads[s0] == s1 && s.Node(s0).Right[0] == o.last[s0]:
		return transition.Move{Kind: transition.Right, Label: o.tree.Labels[s0]}
	}
	return transition.Move{Kind: transition.Shift, Label: transition.None}
}
