package segmenter

import (
	"strings"
	"unicode/utf8"
)

// Marks are the yes-or-no facts that the network gets beside each atom's form.
const (
	// What the treebank did with this atom and the next.
	markSeenJoined uint32 = 1 << iota
	markSeenSplit
	markMostlyJoined

	// What stands after the atom. A line break means little in wrapped prose and much
	// in a list, so most of these describe the lines around one.
	markSpace      // any gap, with or without a line break
	markBreak      // a line break
	markFits       // the next word would have fitted on the line
	markFitsEasily // and would have left a quarter of the line free
	markShort      // the line is under shortLine
	markVeryShort  // or under half of that
	markLong       // a line nearby is over longLine
	markFullNear   // another break nearby is at the end of a full line
	markFullAround // most are
	markRoomNear   // another break nearby is not
	markRoomAround // most are not
	markFirst      // the block starts with this atom
	markLast       // the block ends with this atom

	// What tells an unknown word from an unknown abbreviation, and is not in its affixes.
	markOver2Letters
	markOver4Letters
	markOver6Letters
	markNoVowel

	markSkips // the atoms that follow are hidden; only a lexer that skims has this mark
	markCount = iota

	// markHidden is on an atom that the network is not shown.
	markHidden uint32 = 1 << 31
)

func when(ok bool, mark uint32) uint32 {
	if ok {
		return mark
	}
	return 0
}

// spellingMarks describes an atom that touches the next one.
func spellingMarks(k kind, form string) uint32 {
	if k != word {
		return 0
	}
	n := utf8.RuneCountInString(form)
	return when(n > 2, markOver2Letters) | when(n > 4, markOver4Letters) | when(n > 6, markOver6Letters) |
		when(n == len(form) && !strings.ContainsAny(form, "aeiouyAEIOUY"), markNoVowel)
}

// An input is what the network is shown of some blocks: an element for each atom.
type input struct {
	atoms []atom
	forms []string
	marks []uint32
	// pairs holds the pairHash of each atom and the next, or 0 if no token may hold both.
	pairs  []uint32
	layout layout
	// mender, if set, mends broken words. Training leaves them as its treebank has them.
	mender *Model
}

func (in *input) reset() {
	in.mender = nil
	clear(in.forms) // an idle workspace must not keep the text alive
	in.atoms, in.forms, in.marks, in.pairs = in.atoms[:0], in.forms[:0], in.marks[:0], in.pairs[:0]
}

// add appends a block, with all its marks but the pairMarks.
func (in *input) add(text string, l *lexicon) {
	first := len(in.atoms)
	in.atoms = l.atomizer.appendAtoms(in.atoms, text)
	in.marks = in.layout.appendMarks(in.marks, text, in.atoms[first:])
	if in.mender != nil && in.layout.wraps() {
		in.mendHyphens(in.mender, text, first)
	}
	for _, a := range in.atoms[first:] {
		in.forms, in.pairs = append(in.forms, a.form(text)), append(in.pairs, 0)
	}
	if len(l.words) > 0 {
		in.markWords(first, l.words)
	}
	if l.Skims {
		in.skim(first, l.filter)
	}
	for i := first; i < len(in.atoms)-1; i++ {
		if in.marks[i]&(markHidden|markSkips) != 0 {
			continue
		}
		touches := in.marks[i]&markSpace == 0
		if touches {
			in.marks[i] |= spellingMarks(in.atoms[i].kind, in.forms[i])
		}
		if touches && l.Conventions.Units && isMeasure(text, in.atoms[first:], i-first) {
			continue
		}
		if touches || l.Spaced[in.atoms[i].kind][in.atoms[i+1].kind] {
			in.pairs[i] = pairHash(in.forms[i], in.forms[i+1], in.marks[i])
		}
	}
}
