package segmenter

import (
	"slices"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/runes"
)

// A pairTable recalls how the treebank treated each two atoms that might be in one
// token. It is the network's dictionary: of abbreviations and compounds, and of all the
// words of a language that does not show their ends. Each entry is a pair's hash with
// its pairMarks in the low bits, and the entries are sorted.
type pairTable []uint32

const pairMarks = markSeenJoined | markSeenSplit | markMostlyJoined

// pairHash is never 0, and leaves the bits of pairMarks clear.
func pairHash(left, right string, marks uint32) uint32 {
	h := encoder.NewHash(int(marks & markSpace))
	for _, form := range [...]string{left, right} {
		for _, r := range corpus.Fold(form) {
			h = h.With(runes.Small(r))
		}
		h = h.With(' ')
	}
	return uint32(1+h.Bucket(1<<28)) * (pairMarks + 1)
}

func (t pairTable) marks(hash uint32) uint32 {
	if i, _ := slices.BinarySearch(t, hash); i < len(t) && t[i]&^pairMarks == hash {
		return t[i] & pairMarks
	}
	return 0
}

// A pairCount says how often a pair was in one token and how often in two.
type pairCount struct{ joined, split int }

func (t pairCount) add(joined bool, n int) pairCount {
	if joined {
		t.joined += n
	} else {
		t.split += n
	}
	return t
}

func (t pairCount) marks() uint32 {
	return when(t.joined > 0, markSeenJoined) | when(t.split > 0, markSeenSplit) |
		when(t.joined > max(t.split, 0), markMostlyJoined)
}

// with returns a table of the counted pairs and of t's other pairs.
func (t pairTable) with(counts map[uint32]pairCount) pairTable {
	table := slices.DeleteFunc(slices.Clone(t), func(entry uint32) bool { return counts[entry&^pairMarks] != pairCount{} })
	for hash, n := range counts {
		table = append(table, hash|n.marks())
	}
	slices.Sort(table)
	return table
}
