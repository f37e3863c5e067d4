package segmenter

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"example.com/arcline/syntax"
)

// A lexicon is what is counted in a treebank or listed, rather than learned by the network.
type lexicon struct {
	// Unspaced names the scripts in which words often meet with no space between them.
	Unspaced []string `json:"Unspaced"`
	// Spaced[a][b] allows a space inside a token, between atoms of those kinds.
	Spaced      [kinds][kinds]bool `json:"Spaced"`
	Multiwords  multiwordExpander  `json:"Multiwords"`
	Conventions conventions        `json:"Conventions"`
	// Skims hides from the network the words on which nothing is in doubt.
	Skims bool `json:"Skims,omitempty"`

	pairs    pairTable
	words    wordList
	atomizer atomizer    // made from Unspaced and Conventions
	filter   *wordFilter // made from Multiwords
}

// prepare makes what is not saved.
func (l *lexicon) prepare() { l.atomizer, l.filter = l.newAtomizer(), newWordFilter(&l.Multiwords) }

// marks returns how many marks the network takes.
func (l *lexicon) marks() int {
	if len(l.words) > 0 {
		return markCount + listMarkCount
	}
	if l.Skims {
		return markCount
	}
	return markCount - 1
}

func (l *lexicon) newAtomizer() atomizer {
	z := atomizer{names: len(l.Conventions.Whole) > 0, apostrophe: l.Conventions.Apostrophe}
	for _, k := range l.Conventions.Whole {
		z.keeps[k] = true
	}
	for _, name := range l.Unspaced {
		z.unspaced = append(z.unspaced, unicode.Scripts[name])
	}
	return z
}

// learnLexicon adds what sentences show to base, but for the pairs. Unless base is the zero value
// it keeps its conventions, since its network knows only the atoms that they make.
func learnLexicon(sentences []*syntax.Sentence, base lexicon) lexicon {
	l := lexicon{
		Unspaced:   slices.Compact(slices.Sorted(slices.Values(append(unspacedScripts(sentences), base.Unspaced...)))),
		Spaced:     base.Spaced,
		Skims:      base.Skims,
		pairs:      base.pairs,
		words:      base.words,
		Multiwords: learnExpander(sentences, base.Multiwords),
	}
	if l.Conventions = base.Conventions; base.filter == nil {
		l.Skims = isRare(sentences, hasSpacedWords)
		l.Conventions, l.Multiwords.Stacks = learnConventions(sentences, l.Unspaced), true
	}
	l.prepare()
	for _, s := range sentences {
		for _, t := range s.Tokens {
			if !strings.ContainsFunc(t.Form, unicode.IsSpace) {
				continue
			}
			atoms := l.atomizer.appendAtoms(nil, t.Form)
			for i := 1; i < len(atoms); i++ {
				if atoms[i-1].end < atoms[i].start {
					l.Spaced[atoms[i-1].kind][atoms[i].kind] = true
				}
			}
		}
	}
	return l
}

// hasSpacedWords reports whether a token is several words in lower case, as in Vietnamese.
func hasSpacedWords(t syntax.Token) bool { return strings.Contains(t.Form, " ") && startsLower(t.Form) }

// isRare reports whether so few tokens are of some kind that they could not be learned.
func isRare(sentences []*syntax.Sentence, is func(syntax.Token) bool) bool {
	const oneIn = 10_000
	all, found := 0, 0
	for _, s := range sentences {
		for _, t := range s.Tokens {
			if all++; is(t) {
				found++
			}
		}
	}
	return found*oneIn < all
}

// unspacedScripts returns the scripts in which many tokens end between two letters.
func unspacedScripts(sentences []*syntax.Sentence) []string {
	// Typing errors make well under one in a hundred; unspaced scripts make over half.
	const oneIn = 10
	scripts := scriptCache{}
	tokens, unspaced := map[string]int{}, map[string]int{}
	for _, s := range sentences {
		for i, t := range s.Tokens {
			script := scripts.ofEnd(t.Form)
			if script == "" {
				continue
			}
			tokens[script]++
			if t.SpaceAfter == "" && i+1 < len(s.Tokens) {
				// A Latin name in Chinese text touches letters, but not those of its own script.
				next := scripts.ofEnd(prefix(s.Tokens[i+1].Form, 1))
				if next == script || next != "" && next != "Latin" && script != "Latin" {
					unspaced[script]++
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(unspaced)), func(script string) bool {
		return unspaced[script]*oneIn < tokens[script]
	})
}

type scriptCache map[rune]string

// ofEnd returns the script of the letter that ends s, or "" if no letter does.
func (c scriptCache) ofEnd(s string) string {
	var last rune
	for _, r := range s {
		if !unicode.IsMark(r) {
			last = r
		}
	}
	script, ok := c[last]
	if !ok && unicode.IsLetter(last) {
		for name, table := range unicode.Scripts {
			if unicode.Is(table, last) {
				script = name
			}
		}
		c[last] = script
	}
	return script
}
