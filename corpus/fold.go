package corpus

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var typography = strings.NewReplacer(
	"‘", "'", "’", "'", "‚", "'", "‛", "'", "ʼ", "'",
	"“", `"`, "”", `"`, "„", `"`, "‟", `"`,
	"‐", "-", "‑", "-", "‒", "-", "–", "-", "−", "-", "—", "--", "―", "--",
	"…", "...", "•", "*", "◦", "*", "▪", "*", "‣", "*", "●", "*",
	"ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl",
	"\u00ad", "", "\u00a0", " ", "\u202f", " ",
)

// Fold removes differences that are only typography: it composes accents, and turns
// curly quotes, dashes, ellipses, bullets and ligatures into their ASCII spellings.
// Models see words only through it, so those differences cannot change a parse.
func Fold(form string) string {
	for i := range len(form) {
		if form[i] >= utf8.RuneSelf {
			return typography.Replace(norm.NFC.String(form))
		}
	}
	return form
}

// Key returns the spelling under which vocabularies and vectors list a word: folded
// and in lower case.
func Key(form string) string { return strings.ToLower(Fold(form)) }
