package runes

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

func TestAgreesWithUnicode(t *testing.T) {
	// Accents, a letter that NFC replaces, Hangul's letters and syllables, and bad bytes.
	pieces := []string{"a", "Z", "é", "\u0301", "\u0323", "\u212b", "Я", "и", "\u0306", "ǅ", "\u1100", "\u1161", "\u11a8", "가", "中", "𐐀", "\xff", "\xd0"}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var s string
		for range rng.IntN(4) {
			s += pieces[rng.IntN(len(pieces))]
		}
		if ToLower(s) != strings.ToLower(s) || NFC(s) != norm.NFC.String(s) {
			t.Fatalf("%+q gives %+q and %+q", s, ToLower(s), NFC(s))
		}
		for _, r := range s {
			if got := Of(r); Small(r) != unicode.ToLower(r) || got&Hangul != 0 != unicode.Is(unicode.Hangul, r) ||
				got&Letter != 0 != unicode.IsLetter(r) || got&Lower != 0 != unicode.IsLower(r) || got&Upper != 0 != unicode.IsUpper(r) {
				t.Fatalf("%+q has the traits %b", r, got)
			}
		}
	}
}
