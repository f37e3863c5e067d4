package segmenter

import (
	"maps"
	"strings"
	"unicode/utf8"

	"example.com/arcline/internal/runes"
)

// In tidy prose nothing is in doubt between two words in lower case: a token ends, and the
// sentence does not. The network is shown only the ends of each run of such words, which
// halves its work.
const (
	// runEnd is how many atoms are shown at each end of a run.
	runEnd = 2
	// longestRun is the most atoms in one. A longer run is likely to be several sentences.
	longestRun = 48
)

// A wordFilter tells cheaply, by their first and last two bytes, most of the words that no
// expansion fits.
type wordFilter struct{ starts, ends, whole bitSet }

type bitSet [1 << 16 / 64]uint64

func (b *bitSet) add(i uint16)      { b[i/64] |= 1 << (i % 64) }
func (b *bitSet) has(i uint16) bool { return b[i/64]>>(i%64)&1 != 0 }

// outerBytes returns the first two bytes of a word and the last two, each from the outside in.
func outerBytes(s string) (start, end uint16) {
	second := min(1, len(s)-1)
	return uint16(s[0])<<8 | uint16(s[second]), uint16(s[len(s)-1])<<8 | uint16(s[len(s)-1-second])
}

func wholeHash(start, end uint16, size int) uint16 { return start*31 + end*1021 + uint16(size) }

func newWordFilter(e *multiwordExpander) *wordFilter {
	f := new(wordFilter)
	known := map[string][]string{}
	maps.Copy(known, e.Known)
	maps.Copy(known, e.Misspelt)
	delete(known, "")
	for key := range known {
		start, end := outerBytes(key)
		f.whole.add(wholeHash(start, end, len(key)))
	}
	for _, r := range e.Rules {
		if affixes := r.Prefix + r.Suffix; affixes == "" || strings.ContainsFunc(affixes, func(r rune) bool { return classOf(r) == symbol }) {
			continue
		}
		affix, set := r.Suffix, &f.ends
		if len(r.Prefix) > len(r.Suffix) {
			affix, set = r.Prefix, &f.starts
		}
		bytes, end := outerBytes(affix)
		if set == &f.ends {
			bytes = end
		}
		set.add(bytes)
		for second := uint16(0); len(affix) == 1 && second <= 0xff; second++ {
			set.add(bytes&0xff00 | second)
		}
	}
	return f
}

func (f *wordFilter) mayExpand(form string) bool {
	start, end := outerBytes(form)
	return f.starts.has(start) || f.ends.has(end) || f.whole.has(wholeHash(start, end, len(form)))
}

func startsLower(form string) bool {
	if form[0] < utf8.RuneSelf {
		return 'a' <= form[0] && form[0] <= 'z'
	}
	r, _ := utf8.DecodeRuneInString(form)
	return runes.Of(r)&runes.Lower != 0
}

// isTidy reports whether the block whose atoms start at first opens with no small letter,
// and closes with a mark.
func (in *input) isTidy(first int) bool {
	end := len(in.atoms) - 1
	return end > first && (in.atoms[first].kind != word || !startsLower(in.forms[first])) && in.atoms[end].kind == sign
}

// skim marks the atoms of the last block on which nothing is in doubt.
func (in *input) skim(first int, filter *wordFilter) {
	if !in.isTidy(first) {
		return
	}
	for i := first; i < len(in.atoms); i++ {
		from := i
		for in.isPlain(i, filter) && (i > from || in.atoms[i].kind == word) {
			i++
		}
		if i > from && in.atoms[i-1].kind != word {
			i--
		}
		if i-from <= 2*runEnd || i-from > longestRun {
			continue
		}
		in.marks[from+runEnd-1] |= markSkips
		for j := from + runEnd; j < i-runEnd; j++ {
			in.marks[j] |= markHidden
		}
	}
}

// isPlain reports whether atom i is one word in lower case or a comma, and is followed by
// a comma or as in running text. The last atom of a block is not.
func (in *input) isPlain(i int, filter *wordFilter) bool {
	form, m := in.forms[i], in.marks[i]
	if m&(markFits|markLast) != 0 {
		return false
	}
	if in.atoms[i].kind != word {
		return form == "," && m&markSpace != 0
	}
	return (m&markSpace != 0 || in.forms[i+1] == ",") && startsLower(form) && !filter.mayExpand(form)
}
