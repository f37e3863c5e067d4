package oracle

import (
	"slices"

	"example.com/arcline/transition"
)

// Recover returns a good move toward a tree with no crossing arcs from any state reached
// without swaps, also one in which mistakes have been made. It follows rules of thumb:
// finding the best such move takes cubic time (Goldberg, Sartorio and Satta 2014).
func Recover(tree Tree, s *transition.State) transition.Move {
	s0, s1, b0 := s.Stack(0), s.Stack(1), s.Buffer(0)
	if b0 == transition.None {
		b0 = int32(len(tree.Heads))
	}
	awaitsDependent := func(word int32) bool { return slices.Contains(tree.Heads[b0:], word) }
	attach := func(kind transition.Kind, word int32) transition.Move {
		return transition.Move{Kind: kind, Label: tree.Labels[word]}
	}
	shift := transition.Move{Kind: transition.Shift, Label: transition.None}
	switch {
	case s.Legal(transition.Root):
		return attach(transition.Root, s0)
	case !s.Legal(transition.Left):
		return shift
	case tree.Heads[s1] == s0 && !awaitsDependent(s1):
		return attach(transition.Left, s1)
	case awaitsDependent(s0) || tree.Heads[s0] >= b0:
		return shift
	case tree.Heads[s0] == s1:
		return attach(transition.Right, s0)
	}
	// A wrong arc must be made. s0 stays if it has business deeper in the stack.
	for depth := 1; s.Stack(depth) > 0; depth++ {
		if tree.Heads[s0] == 0 || tree.Heads[s.Stack(depth)] == s0 {
			return attach(transition.Left, s1)
		}
	}
	return attach(transition.Right, s0)
}
