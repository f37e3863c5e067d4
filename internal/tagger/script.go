package tagger

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcline/internal/runes"
)

// A script turns a form into its lemma: it sets the case, and replaces the two ends.
type script struct {
	Case      casing `json:"Case"`
	CutPrefix string `json:"CutPrefix,omitempty"`
	AddPrefix string `json:"AddPrefix,omitempty"`
	CutSuffix string `json:"CutSuffix,omitempty"`
	AddSuffix string `json:"AddSuffix,omitempty"`
}

type casing uint8

const (
	lower casing = iota
	kept
	capitalised
	upper
	ungrouped // a number without the commas between its thousands
)

var grouped = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)

func (c casing) apply(form string) string {
	switch c {
	case lower:
		return runes.ToLower(form)
	case capitalised:
		first, size := utf8.DecodeRuneInString(form)
		return string(unicode.ToTitle(first)) + runes.ToLower(form[size:])
	case upper:
		return strings.ToUpper(form)
	case ungrouped:
		if strings.Contains(form, ",") && grouped.MatchString(form) {
			return strings.ReplaceAll(form, ",", "")
		}
		return form
	default:
		return form
	}
}

// maxAligned bounds the bytes of a form or lemma that are compared pairwise. Longer
// ones are addresses and the like, which are their own lemmas.
const maxAligned = 200

// newScript returns the shortest script from form to lemma: the one that keeps their
// longest common substring.
func newScript(form, lemma string) script {
	best, longest := script{Case: kept}, -1
	if max(len(form), len(lemma)) > maxAligned {
		return best
	}
	for c := lower; c <= ungrouped; c++ {
		if c.apply(form) == lemma {
			return script{Case: c}
		}
	}
	to := []rune(lemma)
	for c := lower; c <= upper; c++ {
		from := []rune(c.apply(form))
		if i, j, n := commonSubstring(from, to); n > longest {
			best, longest = script{c, string(from[:i]), string(to[:j]), string(from[i+n:]), string(to[j+n:])}, n
		}
	}
	return best
}

// commonSubstring returns the first longest run with a[i:i+n] equal to b[j:j+n].
func commonSubstring(a, b []rune) (i, j, n int) {
	for x := range a {
		for y := range b {
			k := 0
			for x+k < len(a) && y+k < len(b) && a[x+k] == b[y+k] {
				k++
			}
			if k > n {
				i, j, n = x, y, k
			}
		}
	}
	return i, j, n
}

// keepsLetters reports whether the script changes nothing but the case.
func (s *script) keepsLetters() bool { return *s == script{Case: s.Case} }

// cut returns what the script leaves standing of form, if it fits and leaves something.
func (s *script) cut(form string) (string, bool) {
	stem, hasPrefix := strings.CutPrefix(s.Case.apply(form), s.CutPrefix)
	stem, hasSuffix := strings.CutSuffix(stem, s.CutSuffix)
	return stem, hasPrefix && hasSuffix && stem != ""
}

// add returns the lemma of a stem that cut gave.
func (s *script) add(stem string) string {
	return s.AddPrefix + stem + s.AddSuffix
}
