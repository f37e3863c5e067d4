package features_test

import (
	"fmt"

	"example.com/arcline/features"
	"example.com/arcline/transition"
)

func ExampleSet_Extract() {
	words := []string{"ROOT", "the", "very", "old", "door", "there", "creaks", "today"}
	labels := []string{"det", "advmod", "amod"}
	shift := transition.Move{Kind: transition.Shift}
	var s transition.State
	s.Reset(7)
	for _, m := range []transition.Move{
		shift, shift, shift, {Kind: transition.Left, Label: 1},
		shift, {Kind: transition.Left, Label: 2}, {Kind: transition.Left, Label: 0},
		shift, {Kind: transition.Right, Label: 1}, shift,
	} {
		s.Apply(m)
	}
	var f features.Set
	f.Extract(&s)
	for i, id := range f.Words {
		switch p := features.Position(i); {
		case id == transition.None:
		case p < features.FirstChild:
			fmt.Println(p, words[id])
		default:
			fmt.Println(p, words[id], labels[f.Labels[p-features.FirstChild]])
		}
	}
	// Output:
	// s0 creaks
	// s1 door
	// b0 today
	// s2 ROOT
	// s1.l1 the det
	// s1.r1 there advmod
	// s1.l2 old amod
}
