// Package runes remembers what Unicode's tables say of each character. Searching them anew
// would be a quarter of the time of parsing Russian or Korean.
package runes

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Traits are a set of a character's properties.
type Traits uint16

// The classes and scripts are as in package unicode.
const (
	Letter Traits = 1 << iota
	Lower
	Upper
	Latin
	Cyrillic
	Han
	Kana
	Hangul
	lowered  // unicode.ToLower leaves it as it is
	composed // NFC leaves it as it is, whatever stands before it
)

const pageSize = 256

var pages [(unicode.MaxRune + 1) / pageSize]atomic.Pointer[[pageSize]Traits]

// Of returns the traits of r, which must be from 0 to [unicode.MaxRune].
func Of(r rune) Traits {
	page := pages[r/pageSize].Load()
	if page == nil {
		page = fill(r / pageSize)
	}
	return page[uint8(r)]
}

func fill(number rune) *[pageSize]Traits {
	page := new([pageSize]Traits)
	for i := range page {
		r := number*pageSize + rune(i)
		s, valid := string(r), r != utf8.RuneError // which stands for bad bytes too
		for bit, has := range [...]bool{
			unicode.IsLetter(r), unicode.IsLower(r), unicode.IsUpper(r),
			unicode.Is(unicode.Latin, r), unicode.Is(unicode.Cyrillic, r), unicode.Is(unicode.Han, r),
			unicode.In(r, unicode.Hiragana, unicode.Katakana), unicode.Is(unicode.Hangul, r),
			valid && unicode.ToLower(r) == r,
			valid && norm.NFC.IsNormalString(s) && norm.NFC.PropertiesString(s).BoundaryBefore(),
		} {
			if has {
				page[i] |= 1 << bit
			}
		}
	}
	pages[number].Store(page)
	return page
}

func all(s string, t Traits) bool {
	for _, r := range s {
		if Of(r)&t == 0 {
			return false
		}
	}
	return true
}

// Small is [unicode.ToLower].
func Small(r rune) rune {
	if Of(r)&lowered != 0 {
		return r
	}
	return unicode.ToLower(r)
}

// ToLower is [strings.ToLower].
func ToLower(s string) string {
	if s != "" && s[len(s)-1] >= utf8.RuneSelf && all(s, lowered) { // ASCII is fast as it is
		return s
	}
	return strings.ToLower(s)
}

// NFC returns s in Unicode's composed form.
func NFC(s string) string {
	if all(s, composed) {
		return s
	}
	return norm.NFC.String(s)
}
