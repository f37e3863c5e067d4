package code

import "strings"

// Brackets is a stack of the open brackets and quotation marks, with the innermost in
// the lowest four bits. It forgets the outermost beyond 16.
type Brackets uint64

const openers, closers = `([{"'`, `)]}"'`

// BracketKinds is the number of values that [Brackets.Top] takes.
const BracketKinds = len(openers) + 1

// Top returns the kind of the innermost bracket, which is 0 if none is open.
func (b Brackets) Top() int { return int(b & 15) }

// Outer returns the stack without its innermost bracket.
func (b Brackets) Outer() Brackets { return b >> 4 }

func (b Brackets) quoted() bool { return b.Top() > strings.IndexByte(openers, '"') }

// NewLine returns the stack at the start of the next line, where an open quotation has lapsed.
func (b Brackets) NewLine() Brackets {
	if b.quoted() {
		return b.Outer()
	}
	return b
}

// After returns the stack after a token, and whether all that the token closes was open.
func (b Brackets) After(text string) (_ Brackets, fits bool) {
	if IsWord(text) {
		return b, true
	}
	fits = true
	for i := 0; i < len(text); i++ {
		opens, closes := strings.IndexByte(openers, text[i])+1, strings.IndexByte(closers, text[i])+1
		switch {
		case text[i] == '\\':
			i++
		case closes > 0 && closes == b.Top():
			b = b.Outer()
		case b.quoted():
		case opens > 0:
			b = b<<4 | Brackets(opens)
		case closes > 0:
			b, fits = b.Outer(), false
		}
	}
	return b, fits
}
