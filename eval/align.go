package eval

import (
	"fmt"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"example.com/arcline/syntax"
)

// maxRegionCells bounds the table that aligns one run of overlapping multiword tokens,
// and so keeps the work per word constant. Real runs have under ten words a side.
const maxRegionCells = 1 << 20

// A Pair is a gold word and the system's word for it. A word that only one side has
// is paired with nil.
type Pair struct {
	Gold, System *syntax.Word
	// Sentence holds Gold, or else System.
	Sentence *syntax.Sentence
	// SameHead is whether the pair counts for UAS, and SameArc whether for LAS.
	SameHead, SameArc bool
}

// Align returns the pairs behind [Score]: every gold word in order, then the system's
// words that match none.
func Align(gold, system []*syntax.Sentence) ([]Pair, error) {
	g, s, err := align(gold, system)
	if err != nil {
		return nil, err
	}
	pairs := make([]Pair, 0, len(g.words))
	for i := range g.words {
		w := &g.words[i]
		p := Pair{Gold: w.Word, Sentence: w.sentence}
		if w.match != nil {
			p.System, p.SameHead, p.SameArc = w.match.Word, sameHead(w, w.match), sameArc(w, w.match)
		}
		pairs = append(pairs, p)
	}
	for i := range s.words {
		if w := &s.words[i]; w.match == nil {
			pairs = append(pairs, Pair{System: w.Word, Sentence: w.sentence})
		}
	}
	return pairs, nil
}

// align lays out both sides and matches their words: plain ones by their spans, and
// those in and around multiword tokens by their forms.
func align(gold, system []*syntax.Sentence) (gd, sd *document, err error) {
	if gd, err = newDocument("gold", gold); err != nil {
		return nil, nil, err
	}
	if sd, err = newDocument("system", system); err != nil {
		return nil, nil, err
	}
	if err := checkTexts(gd, sd); err != nil {
		return nil, nil, err
	}
	lower := cases.Lower(language.Und)
	for g, s := gd.words, sd.words; len(g) > 0 && len(s) > 0; {
		switch {
		case g[0].multiword || s[0].multiword:
			end := s[0].end
			if g[0].multiword {
				end = g[0].end
			}
			// A plain word that starts before the multiword token is outside its region.
			if !s[0].multiword && s[0].start < g[0].start {
				s = s[1:]
			} else if !g[0].multiword && g[0].start < s[0].start {
				g = g[1:]
			}
			m, n := region(g, s, end)
			if m*n > maxRegionCells {
				return nil, nil, fmt.Errorf("gold sentence at line %d: overlapping multiword tokens of %d words are too many to align", g[0].sentence.Line, m)
			}
			matchForms(g[:m], s[:n], lower)
			g, s = g[m:], s[n:]
		case g[0].span == s[0].span:
			g[0].match, s[0].match = &s[0], &g[0]
			g, s = g[1:], s[1:]
		case g[0].start <= s[0].start:
			g = g[1:]
		default:
			s = s[1:]
		}
	}
	return gd, sd, nil
}

// region returns how many words from the front of each side lie in the shortest stretch
// of text that reaches end and cuts no multiword token.
func region(g, s []word, end int) (m, n int) {
	inside := func(words []word) bool {
		return len(words) > 0 && (words[0].end <= end || words[0].multiword && words[0].start < end)
	}
	for inside(g[m:]) || inside(s[n:]) {
		var w *word
		if n == len(s) || m < len(g) && g[m].start <= s[n].start {
			w, m = &g[m], m+1
		} else {
			w, n = &s[n], n+1
		}
		if w.multiword {
			end = max(end, w.end)
		}
	}
	return m, n
}

// matchForms matches a longest common subsequence of the forms, ignoring case. Like the
// official scorer, it passes over a gold word rather than a system word on a tie.
func matchForms(g, s []word, lower cases.Caser) {
	gf, sf := comparableForms(g, lower), comparableForms(s, lower)
	// longest[i*width+j] is the length of the subsequence common to g[i:] and s[j:].
	width := len(s) + 1
	longest := make([]int32, (len(g)+1)*width)
	for i := len(g) - 1; i >= 0; i-- {
		for j := len(s) - 1; j >= 0; j-- {
			if at := i*width + j; gf[i] == sf[j] {
				longest[at] = longest[at+width+1] + 1
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(g) && j < len(s); {
		switch at := i*width + j; {
		case gf[i] == sf[j]:
			g[i].match, s[j].match = &s[j], &g[i]
			i, j = i+1, j+1
		case longest[at] == longest[at+width]:
			i++
		default:
			j++
		}
	}
}

// comparableForms follows the official scorer, which leaves the spaces in the words of
// a multiword token.
func comparableForms(words []word, lower cases.Caser) []string {
	forms := make([]string, len(words))
	for i := range words {
		if forms[i] = lower.String(words[i].Form); !words[i].multiword {
			forms[i] = withoutSpaces(forms[i])
		}
	}
	return forms
}
