// Package oracle finds the moves that build a given tree.
package oracle

import "example.com/arcline/transition"

// A Tree gives each word's head and label by its ID. Element 0 stands for the root and
// is ignored.
type Tree struct {
	Heads, Labels []int32
}

// An Oracle knows the right move at each step toward one tree. Where arcs cross, it
// swaps words as late as it can, which takes the fewest swaps (Nivre, Kuhlmann and
// Hall 2009).
type Oracle struct {
	tree    Tree
	missing []int32 // by word: its dependents that are not yet attached
	// rank is each word's place in an order in which no arcs cross. piece names the
	// largest subtree around it that can be built with no swap.
	rank, piece []int32
}

// New returns the oracle of a tree that has one root.
func New(tree Tree) *Oracle {
	n := len(tree.Heads)
	o := &Oracle{tree: tree, missing: make([]int32, n), piece: make([]int32, n)}
	o.countDependents()
	var s transition.State
	for s.Reset(n - 1); !s.Done(); {
		move := o.Next(&s)
		if !s.Legal(move.Kind) {
			o.prepareSwaps(&s)
			break
		}
		s.Apply(move)
	}
	o.countDependents()
	return o
}

func (o *Oracle) countDependents() {
	clear(o.missing)
	for _, head := range o.tree.Heads[1:] {
		o.missing[head]++
	}
}

// prepareSwaps is given the state in which parsing without swaps got stuck.
func (o *Oracle) prepareSwaps(stuck *transition.State) {
	n := int32(len(o.tree.Heads))
	children := make([][]int32, n)
	for id := int32(1); id < n; id++ {
		children[o.tree.Heads[id]] = append(children[o.tree.Heads[id]], id)
	}
	o.rank = make([]int32, n)
	next := int32(0)
	var visit func(id int32)
	visit = func(id int32) {
		if o.piece[id] = id; stuck.Node(id).Head != transition.None {
			o.piece[id] = o.piece[stuck.Node(id).Head]
		}
		rest := children[id]
		for ; len(rest) > 0 && rest[0] < id; rest = rest[1:] {
			visit(rest[0])
		}
		o.rank[id] = next
		next++
		for _, child := range rest {
			visit(child)
		}
	}
	visit(0)
}

// Next returns the move to make in s. The oracle serves one parse, in which each move
// that it returns is made.
func (o *Oracle) Next(s *transition.State) transition.Move {
	s0, s1, b0 := s.Stack(0), s.Stack(1), s.Buffer(0)
	switch {
	case s.Legal(transition.Root):
		return o.attach(transition.Root, s0)
	case !s.Legal(transition.Left):
	case o.tree.Heads[s1] == s0 && o.missing[s1] == 0:
		return o.attach(transition.Left, s1)
	case o.tree.Heads[s0] == s1 && o.missing[s0] == 0:
		return o.attach(transition.Right, s0)
	case o.rank != nil && o.rank[s0] < o.rank[s1] && (b0 == transition.None || o.piece[s0] != o.piece[b0]):
		return transition.Move{Kind: transition.Swap, Label: transition.None}
	}
	return transition.Move{Kind: transition.Shift, Label: transition.None}
}

func (o *Oracle) attach(kind transition.Kind, id int32) transition.Move {
	o.missing[o.tree.Heads[id]]--
	return transition.Move{Kind: kind, Label: o.tree.Labels[id]}
}
