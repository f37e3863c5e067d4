package transition_test

import (
	"math/rand/v2"
	"testing"

	"example.com/arcline/syntax"
	"example.com/arcline/transition"
	"example.com/arcline/treebank"
)

func TestAnyLegalMovesEndInOneTree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var s transition.State
	for range 500 {
		n, moves := 1+rng.IntN(150), 0
		for s.Reset(n); !s.Done(); {
			if kind := transition.Kind(rng.IntN(int(transition.Root) + 1)); s.Legal(kind) {
				s.Apply(transition.Move{Kind: kind})
				if moves++; kind == transition.Swap {
					moves -= 2
				}
			}
		}
		tree := &syntax.Sentence{}
		for id := 1; id <= n; id++ {
			tree.Words = append(tree.Words, syntax.Word{Head: int(s.Node(int32(id)).Head)})
		}
		if err := treebank.CheckTree(tree); err != nil || moves != 2*n {
			t.Fatalf("%d words, %d moves: %v", n, moves, err)
		}
	}
}
