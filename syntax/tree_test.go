package syntax_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/arcline/syntax"
)

func withHeads(heads ...int) *syntax.Sentence {
	s := new(syntax.Sentence)
	for _, head := range heads {
		s.Words = append(s.Words, syntax.Word{Form: "w", Head: head})
	}
	return s
}

func Example() {
	s := &syntax.Sentence{Words: []syntax.Word{
		{Form: "She", Head: 2}, {Form: "opened", Head: syntax.Root}, {Form: "the", Head: 4}, {Form: "door", Head: 2},
	}}
	fmt.Println(s.Children(2), s.Ancestors(3), s.Path(1, 3))
	fmt.Println(s.TextOf(s.Span(4)))
	// Output:
	// [1 4] [4 2] [1 2 4 3]
	// the door
}

func TestWalks(t *testing.T) {
	crossing, unparsed, cyclic := withHeads(3, 0, 2, 2), withHeads(-1, -1), withHeads(2, 3, 1, 4, 9)
	for i, c := range []struct{ got, want []int }{
		{crossing.Children(syntax.Root), []int{2}},
		{crossing.Subtree(3), []int{1, 3}},
		{crossing.Path(1, 1), []int{1}},
		{crossing.Path(2, 1), []int{2, 3, 1}},
		{crossing.Path(1, 5), nil},
		{crossing.Subtree(0), nil},
		{crossing.Children(-1), nil},
		{unparsed.Subtree(1), []int{1}},
		{unparsed.Path(1, 2), nil},
		{cyclic.Ancestors(2), []int{3, 1}},
		{cyclic.Ancestors(4), nil},
		{cyclic.Ancestors(5), nil},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func TestAnyHeadsMakeAForest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		heads := make([]int, random.IntN(9))
		for i := range heads {
			heads[i] = random.IntN(len(heads)+4) - 2
		}
		s := withHeads(heads...)
		if got := len(s.Tree().TopDown()); got != len(heads) {
			t.Fatalf("%v: TopDown has %d words", heads, got)
		}
		for a := 1; a <= len(heads); a++ {
			for b := 1; b <= len(heads); b++ {
				if slices.Contains(s.Subtree(a), b) != (a == b || slices.Contains(s.Ancestors(b), a)) {
					t.Fatalf("%v: Subtree(%d) and Ancestors(%d) disagree", heads, a, b)
				}
			}
		}
	}
}

func TestTextAndOffsets(t *testing.T) {
	s := &syntax.Sentence{
		Text:  "don't\t du",
		Words: []syntax.Word{{Form: "do"}, {Form: "n't"}, {Form: "de"}, {Form: "le"}},
		Tokens: []syntax.Token{
			{Form: "don't", First: 1, Last: 2, Start: 10, End: 15, SpaceAfter: "\t "},
			{Form: "du", First: 3, Last: 4, Start: 17, End: 19},
		},
	}
	check := func(want string) {
		t.Helper()
		start, end := s.Offsets(2)
		if got := fmt.Sprint(start, end, []string{s.TextOf(1, 1), s.TextOf(2, 3), s.TextOf(1, 4), s.TextOf(0, 9)}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	check("12 15 [do n't\t du don't\t du ]")
	s.Text = ""
	check("0 0 [do n't de don't du ]")
}
