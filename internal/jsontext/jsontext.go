// Package jsontext writes JSON strings without reflection or allocation.
package jsontext

import (
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"
)

// AppendString appends s as a JSON string.
func AppendString(dst []byte, s string) []byte {
	n := plainPrefix(s)
	return append(AppendEscaped(append(append(dst, '"'), s[:n]...), s[n:]), '"')
}

// plainPrefix returns how many leading bytes of s, in eights, are printable ASCII with no escape.
func plainPrefix(s string) (n int) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; len(s)-n >= 8; n += 8 {
		x := binary.LittleEndian.Uint64([]byte(s[n : n+8]))
		// A high bit marks a byte below a space, above a tilde, or equal to one of the two.
		if ((x-' '*ones)|x|(x+ones)|((x^'"'*ones)-ones)|((x^'\\'*ones)-ones))&highs != 0 {
			break
		}
	}
	return n
}

// BreaksLine reports whether r is a control character, or one that some reader of lines takes
// for a line end.
func BreaksLine(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }

// AppendEscaped appends s as a part of a JSON string. It escapes all that [BreaksLine], and
// writes U+FFFD for bytes that are not UTF-8.
func AppendEscaped(dst []byte, s string) []byte {
	for len(s) > 0 {
		var n int
		if dst, n = appendCommon(dst, s[:min(len(s), stretch)]); n == 0 {
			r, size := utf8.DecodeRuneInString(s)
			if n = size; size > 1 && !BreaksLine(r) {
				dst = append(dst, s[:size]...)
			} else {
				const hex = "0123456789abcdef"
				dst = append(dst, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
			}
		}
		s = s[n:]
	}
	return dst
}

// stretch bounds the room that is reserved in case every byte needs an escape.
const stretch = 256

// A spelling is the first size bytes of text. A byte that has none may begin a longer character.
type spelling struct {
	text [2]byte
	size uint16
}

var spellings = func() (table [256]spelling) {
	for c := byte(' '); c <= '~'; c++ {
		table[c] = spelling{[2]byte{c}, 1}
	}
	for i, c := range []byte("\"\\\n\r\t") {
		table[c] = spelling{[2]byte{'\\', `"\nrt`[i]}, 2}
	}
	return table
}()

// appendCommon takes the n bytes at the start of s that have spellings. It does not branch on
// escapes, since CoNLL-U has one in every six bytes.
func appendCommon(dst []byte, s string) (_ []byte, n int) {
	at := len(dst)
	dst = slices.Grow(dst, 2*len(s))[:at+2*len(s)]
	for ; n < len(s) && spellings[s[n]].size > 0; n++ {
		e := &spellings[s[n]]
		*(*[2]byte)(dst[at : at+2]) = e.text
		at += int(e.size)
	}
	return dst[:at], n
}
