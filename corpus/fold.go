package corpus

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"example.com/arcline/internal/runes"
	"example.com/arcline/treebank"
)

// plain returns the ASCII spelling of a typographic character.
func plain(r rune) (string, bool) {
	switch r {
	case '‘', '’', '‚', '‛', 'ʼ':
		return "'", true
	case '“', '”', '„', '‟':
		return `"`, true
	case '‐', '‑', '‒', '–', '−':
		return "-", true
	case '—', '―':
		return "--", true
	case '…':
		return "...", true
	case '•', '◦', '▪', '‣', '●':
		return "*", true
	case 'ﬀ', 'ﬁ', 'ﬂ', 'ﬃ', 'ﬄ':
		return [...]string{"ff", "fi", "fl", "ffi", "ffl"}[r-'ﬀ'], true
	case '\u00a0', '\u202f':
		return " ", true
	case '\u00ad': // the soft hyphen
		return "", true
	}
	return "", false
}

// Fold removes differences that are only typography: it composes accents, and turns
// curly quotes, dashes, ellipses, bullets, ligatures and Penn's escapes into plain ASCII.
// Models see words only through it, so those differences cannot change a parse.
func Fold(form string) string {
	for i := range len(form) {
		if form[i] >= utf8.RuneSelf {
			return fold(form)
		}
	}
	return treebank.Unescape(form)
}

func fold(form string) string {
	form = runes.NFC(form)
	var folded strings.Builder
	copied := 0
	for i, r := range form {
		ascii, ok := plain(r)
		if !ok {
			continue
		}
		if ascii != "" && len(form) == utf8.RuneLen(r) {
			return ascii
		}
		folded.WriteString(form[copied:i])
		folded.WriteString(ascii)
		copied = i + utf8.RuneLen(r)
	}
	if copied == 0 {
		return form
	}
	folded.WriteString(form[copied:])
	return cmp.Or(folded.String(), form) // no word folds to nothing
}

// Key returns the spelling under which vocabularies and vectors list a word: folded
// and in lower case.
func Key(form string) string { return runes.ToLower(Fold(form)) }
