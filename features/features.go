// Package features picks out the parts of a parser state that the network sees: the 18
// positions and 12 labels of Chen and Manning (2014).
package features

import "example.com/arcline/transition"

// A Position is a place in a state where there may be a word.
type Position int

// The positions. S is the stack and B the buffer, from the top and the front. L1 and L2
// are a word's leftmost and second leftmost dependents, R1 and R2 its rightmost.
// The three positions that matter most come first.
const (
	S0 Position = iota
	S1
	B0
	S2
	B1
	B2
	S0L1
	S0R1
	S0L2
	S0R2
	S0L1L1
	S0R1R1
	S1L1
	S1R1
	S1L2
	S1R2
	S1L1L1
	S1R1R1
)

const (
	// Positions is the number of positions.
	Positions = int(S1R1R1) + 1
	// FirstChild is the first of the positions whose words have a label.
	FirstChild = S0L1
	// Labels is the number of those positions.
	Labels = Positions - int(FirstChild)
)

var names = [Positions]string{
	"s0", "s1", "b0", "s2", "b1", "b2",
	"s0.l1", "s0.r1", "s0.l2", "s0.r2", "s0.l1.l1", "s0.r1.r1",
	"s1.l1", "s1.r1", "s1.l2", "s1.r2", "s1.l1.l1", "s1.r1.r1",
}

func (p Position) String() string { return names[p] }

// A Set is the features of one state. An empty position has [transition.None].
type Set struct {
	// Words holds the ID of the word at each position; 0 is the root.
	Words [Positions]int32
	// Labels holds the relation of the word at each position from FirstChild on.
	Labels [Labels]int32
}

// Extract sets f to the features of s.
func (f *Set) Extract(s *transition.State) {
	w := &f.Words
	w[S0], w[S1], w[S2] = s.Stack(0), s.Stack(1), s.Stack(2)
	w[B0], w[B1], w[B2] = s.Buffer(0), s.Buffer(1), s.Buffer(2)
	children(s, w[S0], (*[6]int32)(w[S0L1:]))
	children(s, w[S1], (*[6]int32)(w[S1L1:]))
	for i := range f.Labels {
		f.Labels[i] = s.Node(w[int(FirstChild)+i]).Label
	}
}

func children(s *transition.State, word int32, to *[6]int32) {
	n := s.Node(word)
	to[0], to[1], to[2], to[3] = n.Left[0], n.Right[0], n.Left[1], n.Right[1]
	to[4], to[5] = s.Node(n.Left[0]).Left[0], s.Node(n.Right[0]).Right[0]
}
