package segmenter

import (
	"example.com/arcline/corpus"
	"example.com/arcline/internal/encoder"
)

// A wordList is a Bloom filter of a dictionary's words, for scripts that do not show where
// words end. The network learns how far to trust it, so it need not follow the treebank's
// conventions, and its rare false hits do no harm.
type wordList []uint8

const (
	// These give one false hit in 200. Models store the filter, so probes must never change.
	bitsPerWord, probes = 11, 8
	// longestListed is the most atoms of a word that is looked up.
	longestListed = 10
)

// The marks of a list say, for each of some sizes from two atoms up, that a word of that
// size ends with an atom, starts with the next, or holds both.
const (
	endSizes, spanSizes = 4, 2 // all the bits below markHidden

	markWordEnds   uint32 = 1 << markCount
	markWordStarts        = markWordEnds << endSizes
	markWordSpans         = markWordStarts << endSizes
	listMarkCount         = 2*endSizes + spanSizes
)

func withForm(h encoder.Hash, form string) encoder.Hash {
	for _, r := range form {
		h = h.With(r)
	}
	return h
}

// newWordList keeps the words that [input.markWords] could find.
func newWordList(words []string, z *atomizer) wordList {
	hashes := map[encoder.Hash]bool{}
	var atoms []atom
	for _, w := range words {
		if atoms = z.appendAtoms(atoms[:0], w); len(atoms) > 1 && len(atoms) <= longestListed && atoms[0].kind == character {
			h := encoder.NewHash(0)
			for _, a := range atoms {
				h = withForm(h, corpus.Fold(a.form(w)))
			}
			hashes[h] = true
		}
	}
	l := make(wordList, (len(hashes)*bitsPerWord+7)/8)
	for h := range hashes {
		for i := range rune(probes) {
			bit := h.With(i).Bucket(8 * len(l))
			l[bit/8] |= 1 << (bit % 8)
		}
	}
	return l
}

func (l wordList) has(h encoder.Hash) bool {
	for i := range rune(probes) {
		if bit := h.With(i).Bucket(8 * len(l)); l[bit/8]>>(bit%8)&1 == 0 {
			return false
		}
	}
	return true
}

// markWords marks the listed words among the atoms of the last block, which start at first.
func (in *input) markWords(first int, l wordList) {
	folded := make([]string, len(in.forms)-first) // each is read for several words
	for i, form := range in.forms[first:] {
		folded[i] = corpus.Fold(form)
	}
	for from := first; from < len(in.atoms); from++ {
		if in.atoms[from].kind != character {
			continue
		}
		h := withForm(encoder.NewHash(0), folded[from-first])
		for to := from + 1; to < min(from+longestListed, len(in.atoms)) && in.marks[to-1]&markSpace == 0; to++ {
			if h = withForm(h, folded[to-first]); !l.has(h) {
				continue
			}
			size := to - from - 1
			in.marks[to] |= markWordEnds << min(size, endSizes-1)
			if from > first {
				in.marks[from-1] |= markWordStarts << min(size, endSizes-1)
			}
			for i := from; i < to; i++ {
				in.marks[i] |= markWordSpans << min(size, spanSizes-1)
			}
		}
	}
}
