package segmenter

import (
	"unicode"
	"unicode/utf8"

	"example.com/arcline/internal/runes"
	"example.com/arcline/internal/textfile"
)

// A class is the part that a character plays in cutting text.
type class uint8

const (
	space class = iota // white space within a line, control characters and escape sequences
	lineBreak
	format // has no glyph, but belongs to a word that surrounds it: a soft hyphen, a joiner
	letter // also a byte that is not UTF-8, which is most often a Latin-1 letter
	combining
	digit
	symbol // punctuation and all the rest
)

const (
	paragraphSeparator = "\u2029"
	zeroWidthSpace     = '\u200b'
)

// isGap reports whether characters of the class stand between tokens.
func (c class) isGap() bool { return c <= format }

var asciiClass = func() (table [utf8.RuneSelf]class) {
	for r := range table {
		table[r] = classOf(rune(r))
	}
	return table
}()

// classAt returns the class and size of the first character of s, which is not empty.
// A terminal's escape sequence counts as one character.
func classAt(s string) (class, int) {
	if c := s[0]; c < utf8.RuneSelf && c != textfile.Escape {
		return asciiClass[c], 1
	}
	return wideClassAt(s)
}

func wideClassAt(s string) (class, int) {
	if s[0] == textfile.Escape {
		size, _ := textfile.EscapeSize(s)
		return space, size
	}
	r, size := utf8.DecodeRuneInString(s)
	if size == 1 {
		return letter, 1
	}
	return classOf(r), size
}

func classOf(r rune) class {
	switch {
	case runes.Of(r)&runes.Letter != 0:
		return letter
	case unicode.IsDigit(r):
		return digit
	case unicode.IsPunct(r):
		return symbol
	case '\n' <= r && r <= '\r', r == '\u0085', r == '\u2028', r == '\u2029':
		return lineBreak
	case unicode.IsSpace(r), unicode.IsControl(r), r == zeroWidthSpace:
		return space
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r):
		return format
	case unicode.IsMark(r):
		return combining
	}
	return symbol
}

// skipGap returns the position of the first visible character from i on, or len(text).
func skipGap(text string, i int) int {
	for i < len(text) {
		cl, size := classAt(text[i:])
		if !cl.isGap() {
			break
		}
		i += size
	}
	return i
}
