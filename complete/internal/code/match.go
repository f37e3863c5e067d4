package code

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Match tells how a word fits what is typed. A greater one is closer.
type Match int

// The examples are for the word getChildNodes.
const (
	NoMatch   Match = iota
	Scattered       // cldns: the letters in order, from the start of a part
	ByParts         // gcn, childno: each gap ends at the start of a part
	AnyCase         // getchi
	Prefix          // getChi
)

// Weight is roughly how likely a typist is to abbreviate a word so.
func (m Match) Weight() float32 { return [...]float32{0, 0.002, 0.05, 1, 1}[m] }

// startsPart reports whether r starts a part of a name in snake_case or camelCase. The
// text after it tells the S of HTTPServer.
func startsPart(before, r rune, after string) bool {
	if r == '_' || before == '_' || unicode.IsDigit(before) != unicode.IsDigit(r) {
		return r != '_'
	}
	if !unicode.IsUpper(r) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(after)
	return !unicode.IsUpper(before) || unicode.IsLower(next)
}

// fold makes the cases of a letter equal, even of one that has two lower cases, as sigma has.
func fold(r rune) rune {
	if r < utf8.RuneSelf {
		return unicode.ToLower(r)
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// letters yields a word's folded characters, and whether each starts a part.
func letters(word string) iter.Seq2[rune, bool] {
	return func(yield func(rune, bool) bool) {
		for before := '_'; word != ""; {
			r, size := utf8.DecodeRuneInString(word)
			if word = word[size:]; !yield(fold(r), startsPart(before, r, word)) {
				return
			}
			before = r
		}
	}
}

// Letters is a set of characters without their case, in which some share a place.
type Letters uint32

// LettersOf returns the characters of a word.
func LettersOf(word string) (set Letters) {
	for _, r := range word {
		set |= 1 << (fold(r) % 32)
	}
	return set
}

// Parts returns a set with two bits for each part of a name, whatever its case.
func Parts(word string) (set uint64) {
	var hash uint64
	add := func() {
		if hash != 0 {
			set |= 1<<(hash>>58) | 1<<(hash>>52&63)
		}
		hash = 0
	}
	for r, starts := range letters(word) {
		if starts {
			add()
		}
		if r != '_' {
			hash = (hash + uint64(r)) * 0x9e3779b97f4a7c15
		}
	}
	add()
	return set
}

// maxPattern is the most characters that match loosely: one for each bit of the search's state.
const maxPattern = 63

// A Pattern is the start of a word as it was typed.
type Pattern struct {
	Typed   string
	letters Letters
	folded  []rune
}

// NewPattern returns the pattern of what is typed.
func NewPattern(typed string) *Pattern {
	return &Pattern{typed, LettersOf(typed), []rune(strings.Map(fold, typed))}
}

// MayMatch is a quick test that passes the letters of every word that matches.
func (p *Pattern) MayMatch(word Letters) bool { return p.letters&^word == 0 }

// Match tells how a word fits.
func (p *Pattern) Match(word string) Match {
	if strings.HasPrefix(word, p.Typed) {
		return Prefix
	}
	if len(p.folded) > maxPattern || !p.inOrder(word) {
		return NoMatch
	}
	// Bit n of a state says that the first n typed characters have been matched: from the
	// word's start, by parts up to this very character, by parts, or with any gaps.
	var fromStart, inPart, byParts, scattered uint64 = 1, 0, 1, 0
	done := uint64(1) << len(p.folded)
	for r, starts := range letters(word) {
		var equal uint64
		for i, typed := range p.folded {
			if typed == r {
				equal |= 1 << i
			}
		}
		if fromStart = fromStart & equal << 1; fromStart&done != 0 {
			return AnyCase
		}
		if starts || r == '_' {
			inPart |= byParts
		}
		inPart = inPart & equal << 1
		byParts |= inPart
		scattered |= scattered&equal<<1 | inPart
	}
	switch {
	case byParts&done != 0:
		return ByParts
	case scattered&done != 0:
		return Scattered
	}
	return NoMatch
}

// inOrder reports whether a word has the typed characters in order, which rules out most words quickly.
func (p *Pattern) inOrder(word string) bool {
	rest := p.folded
	for _, r := range word {
		if fold(r) == rest[0] {
			if rest = rest[1:]; len(rest) == 0 {
				return true
			}
		}
	}
	return false
}
