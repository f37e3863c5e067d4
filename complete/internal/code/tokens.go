// Package code turns source text into tokens and numbers them. It needs no grammar: all
// that it knows of a language is how comments and strings open and close.
package code

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Token is a run of word characters, or a trimmed run of other characters, on one line.
type Token struct {
	Start, End int32 // byte offsets
	First      bool  // no other token is before it on its line
	Quoted     bool  // it starts inside a string
	Apart      bool  // it is First, and a blank line has come since the token before
	Indent     uint8 // the bytes before it on its line if it is First, up to 255
}

// An Ending tells where a text ends.
type Ending struct {
	// InComment is set inside a comment or docstring.
	InComment bool
	// Next has the place, First and Apart of a token that would start at the end.
	Next Token
}

// The classes of characters.
const (
	blank = iota
	newline
	word
	other
)

var asciiClasses = func() (classes [utf8.RuneSelf]uint8) {
	for r := range classes {
		classes[r] = classOf(rune(r))
	}
	return classes
}()

func classOf(r rune) uint8 {
	switch {
	case r == '\n' || r == '\r':
		return newline
	case r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
		return word
	case unicode.IsSpace(r) || unicode.IsControl(r) || r == '\ufeff':
		return blank
	}
	return other
}

// IsWord reports whether a token's text is a run of word characters.
func IsWord(text string) bool {
	if text[0] < utf8.RuneSelf {
		return asciiClasses[text[0]] == word
	}
	r, _ := utf8.DecodeRuneInString(text)
	return classOf(r) == word
}

// Cut appends the tokens of a file, leaving out comments and docstrings.
func Cut(tokens []Token, path, text string) ([]Token, Ending) {
	return dialectOf(path).cut(tokens, text, Token{})
}

// cut starts at a token that is First and not Quoted, or with the zero Token at the start.
func (d *dialect) cut(tokens []Token, text string, from Token) ([]Token, Ending) {
	run, first := uint8(blank), true                    // the class of the token that can still grow
	quoted := 0                                         // no region opens before this offset
	opened, line := 0, int(from.Start)-int(from.Indent) // where the last string and the last line start
	apart, inComment := from.Apart, false
	for i := int(from.Start); i < len(text); {
		b := text[i]
		if d[b] != nil && i >= quoted {
			if r := d.opening(text, i); r != nil {
				end, closed := r.end(text, i)
				if r.comment || r.docstring && first {
					i, run, inComment = end, blank, !closed
					continue
				}
				opened, quoted = i, end
			}
		}
		class, size := asciiClasses[b%utf8.RuneSelf], 1
		if b >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRuneInString(text[i:])
			class = classOf(r)
		}
		switch {
		case class == newline:
			if b == '\r' || i == 0 || text[i-1] != '\r' {
				apart = apart || first && strings.TrimSpace(text[line:i]) == ""
			}
			run, first, line = blank, true, i+1
		case class == blank:
			if run == word {
				run = blank
			}
		case class == run:
			tokens[len(tokens)-1].End = int32(i + size)
		case first && i >= quoted && d.prefixesDocstring(text[i:]):
		default:
			t := Token{Start: int32(i), End: int32(i + size), First: first, Quoted: opened < i && i < quoted, Apart: apart}
			if first {
				t.Indent = uint8(min(i-line, math.MaxUint8))
			}
			tokens = append(tokens, t)
			run, first, apart = class, false, false
		}
		i += size
	}
	end := int32(len(text))
	return tokens, Ending{inComment, Token{Start: end, End: end, First: first, Apart: apart}}
}

// opening returns the region that opens at an offset, if one does.
func (d *dialect) opening(text string, at int) *region {
	if at > 0 && (strings.HasPrefix(text[at-1:], `'"'`) || strings.HasPrefix(text[at-1:], `\"'`) || strings.HasPrefix(text[at-1:], "'`'")) {
		return nil // a character literal
	}
	regions := d[text[at]]
	for i := range regions {
		r := &regions[i]
		if strings.HasPrefix(text[at:], r.open) && (!r.spaced || at == 0 || text[at-1] <= ' ') {
			return r
		}
	}
	return nil
}

// prefixesDocstring reports whether text starts with a letter that marks a docstring as raw or Unicode.
func (d *dialect) prefixesDocstring(text string) bool {
	if len(text) < 2 || strings.IndexByte("rRuU", text[0]) < 0 {
		return false
	}
	r := d.opening(text, 1)
	return r != nil && r.docstring
}

// end returns where the region that opens at an offset ends, and whether that is within the text.
func (r *region) end(text string, at int) (int, bool) {
	for i := at + len(r.open); i < len(text); i++ {
		switch b := text[i]; {
		case r.close != "" && b == r.close[0] && strings.HasPrefix(text[i:], r.close):
			return i + len(r.close), true
		case !r.multiline && (b == '\n' || b == '\r'):
			return i, true
		case b == '\\' && !r.comment && !r.raw:
			if i++; strings.HasPrefix(text[i:], "\r\n") {
				i++
			}
		}
	}
	return len(text), false
}
