package oracle_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/arcline/oracle"
	"example.com/arcline/transition"
)

func Example() {
	// "Old doors creak": Old ← doors ← creak ← root.
	gold := oracle.New(oracle.Tree{Heads: []int32{0, 2, 3, 0}, Labels: make([]int32, 4)})
	var s transition.State
	for s.Reset(3); !s.Done(); {
		move := gold.Next(&s)
		fmt.Print(move.Kind, " ")
		s.Apply(move)
	}
	// Output: Shift Shift Left Shift Left Root
}

// randomTree attaches each word, in random order, to one already in the tree.
func randomTree(rng *rand.Rand) oracle.Tree {
	n := 1 + rng.IntN(14)
	tree := oracle.Tree{Heads: make([]int32, n+1), Labels: make([]int32, n+1)}
	order := rng.Perm(n)
	for i := 1; i < n; i++ {
		tree.Heads[order[i]+1], tree.Labels[order[i]+1] = int32(order[rng.IntN(i)]+1), rng.Int32N(5)
	}
	return tree
}

func checkBuilds(t *testing.T, tree oracle.Tree) {
	t.Helper()
	gold := oracle.New(tree)
	var s transition.State
	for s.Reset(len(tree.Heads) - 1); !s.Done(); {
		move := gold.Next(&s)
		if !s.Legal(move.Kind) {
			t.Fatalf("%v: %v is not legal", tree.Heads, move.Kind)
		}
		s.Apply(move)
	}
	for id := 1; id < len(tree.Heads); id++ {
		if node := s.Node(int32(id)); node.Head != tree.Heads[id] || node.Label != tree.Labels[id] {
			t.Fatalf("%v: word %d became %+v", tree, id, node)
		}
	}
}

func TestOracleBuildsAnyTree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		checkBuilds(t, randomTree(rng))
	}
}

func Example_crossing() {
	// "Men came today who sing": the arc from Men to sing crosses the one to today.
	gold := oracle.New(oracle.Tree{Heads: []int32{0, 2, 0, 2, 5, 1}, Labels: make([]int32, 6)})
	var s transition.State
	for s.Reset(5); !s.Done(); {
		move := gold.Next(&s)
		fmt.Print(move.Kind, " ")
		s.Apply(move)
	}
	// Output: Shift Shift Shift Right Shift Shift Left Swap Right Shift Left Root
}

func TestRecoverFinishesFromAnyState(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	kinds := []transition.Kind{transition.Shift, transition.Left, transition.Right}
	for range 2000 {
		// Random moves give a tree with no crossing arcs.
		n := 1 + rng.IntN(12)
		var s transition.State
		wander := func(moves int) {
			for s.Reset(n); moves > 0 && !s.Legal(transition.Root); {
				if kind := kinds[rng.IntN(3)]; s.Legal(kind) {
					s.Apply(transition.Move{Kind: kind})
					moves--
				}
			}
		}
		wander(2 * n)
		tree := oracle.Tree{Heads: make([]int32, n+1), Labels: make([]int32, n+1)}
		for id := range int32(n + 1) {
			tree.Heads[id] = max(s.Node(id).Head, 0)
		}
		mistakes := rng.IntN(n)
		for wander(mistakes); !s.Done(); {
			move := oracle.Recover(tree, &s)
			if !s.Legal(move.Kind) {
				t.Fatalf("%v: %v is not legal", tree.Heads, move.Kind)
			}
			if id := s.Apply(move); mistakes == 0 && id != transition.None && s.Node(id).Head != tree.Heads[id] {
				t.Fatalf("%v: word %d went wrong with no earlier mistake", tree.Heads, id)
			}
		}
	}
}
