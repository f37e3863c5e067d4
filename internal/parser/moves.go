package parser

import (
	"cmp"
	"slices"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/oracle"
	"example.com/arcline/syntax"
	"example.com/arcline/transition"
)

// An inventory numbers the moves that a parser can make: Shift, Swap, the arcs between
// words, then the arcs from the root. The legal moves of a state are one run of these.
type inventory struct {
	labels *corpus.Vocabulary
	moves  []transition.Move
	roots  int // the first Root move
}

// The numbers of the moves that make no arc.
const (
	shift = iota
	swap
	firstArc
)

// fallbackLabel names the arcs of a parser that saw only one-word sentences.
const fallbackLabel = "dep"

// newInventory lists the moves of base, which may be nil, and all that build the trees.
func newInventory(sentences []*syntax.Sentence, base *inventory) inventory {
	counts := corpus.Counts{}
	for _, s := range sentences {
		for i := range s.Words {
			counts[s.Words[i].Deprel]++
		}
	}
	v := inventory{labels: corpus.NewVocabulary()}
	if base != nil {
		v.labels, v.moves = base.labels, slices.Clone(base.moves)
	}
	v.labels = v.labels.With(counts.Frequent(1)...)
	v.moves = append(v.moves, transition.Move{Kind: transition.Shift, Label: transition.None}, transition.Move{Kind: transition.Swap, Label: transition.None})
	var state transition.State
	for _, s := range sentences {
		gold := oracle.New(v.tree(s))
		for state.Reset(len(s.Words)); !state.Done(); {
			m := gold.Next(&state)
			if !slices.Contains(v.moves, m) {
				v.moves = append(v.moves, m)
			}
			state.Apply(m)
		}
	}
	if !slices.ContainsFunc(v.moves, func(m transition.Move) bool { return m.Kind == transition.Left || m.Kind == transition.Right }) {
		v.labels = v.labels.With(fallbackLabel)
		v.moves = append(v.moves, transition.Move{Kind: transition.Right, Label: v.labels.ID(fallbackLabel)})
	}
	slices.SortFunc(v.moves, compareMoves)
	v.moves = slices.Compact(v.moves)
	v.roots = v.first(transition.Root)
	return v
}

func compareMoves(a, b transition.Move) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Label, b.Label))
}

// first returns the number of the first move of a kind, or of a later kind.
func (v *inventory) first(k transition.Kind) int {
	i, _ := slices.BinarySearchFunc(v.moves, transition.Move{Kind: k, Label: transition.None}, compareMoves)
	return i
}

// number returns the number of a move, or -1.
func (v *inventory) number(m transition.Move) int32 {
	if i, ok := slices.BinarySearchFunc(v.moves, m, compareMoves); ok {
		return int32(i)
	}
	return -1
}

// legal returns the run of moves that can be made in s, except that Swap may be in it
// when it cannot.
func (v *inventory) legal(s *transition.State) (from, to int) {
	switch {
	case s.Legal(transition.Root):
		return v.roots, len(v.moves)
	case !s.Legal(transition.Left):
		return shift, swap
	case s.Legal(transition.Shift):
		return shift, v.roots
	default:
		return swap, v.roots
	}
}

func (v *inventory) hasChoice(s *transition.State) bool {
	from, to := v.legal(s)
	return to-from > 1
}

// tree returns a sentence's tree with numbered labels.
func (v *inventory) tree(s *syntax.Sentence) oracle.Tree {
	t := oracle.Tree{Heads: make([]int32, len(s.Words)+1), Labels: make([]int32, len(s.Words)+1)}
	for i := range s.Words {
		t.Heads[i+1], t.Labels[i+1] = int32(s.Words[i].Head), v.labels.ID(s.Words[i].Deprel)
	}
	return t
}

func (v *inventory) visit(c *modelfile.Codec) {
	if c.Loading() {
		v.labels = &corpus.Vocabulary{}
	}
	c.Binary("labels", v.labels)
	c.JSON("moves", &v.moves)
	roots := v.first(transition.Root)
	ok := slices.IsSortedFunc(v.moves, compareMoves) && roots < len(v.moves) &&
		v.first(transition.Swap) == swap && v.first(transition.Left) == firstArc && roots > firstArc
	for i, m := range v.moves {
		ok = ok && m.Kind <= transition.Root && (i < firstArc || m.Label >= 0 && int(m.Label) < v.labels.Len())
	}
	if c.Check(ok, "the parser's moves are impossible") && c.Loading() {
		v.roots = roots
	}
}
