package treebank

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcline/syntax"
)

// Unescape returns the bracket or quotation mark that a word of the Penn Treebank stands
// for, and any other word as it is.
func Unescape(form string) string {
	switch form {
	case "-LRB-":
		return "("
	case "-RRB-":
		return ")"
	case "-LSB-":
		return "["
	case "-RSB-":
		return "]"
	case "-LCB-":
		return "{"
	case "-RCB-":
		return "}"
	case "``", "''":
		return `"`
	}
	return form
}

var backslashes = strings.NewReplacer(`\/`, "/", `\*`, "*")

// The tokens, in lower case, that English sets with no space on one side, and the words
// that Penn's tokeniser cuts in two.
var (
	joinsNext     = strings.Fields("( [ { $ # ` `` “ ‘ us$ -lrb- -lsb- -lcb-")
	joinsPrevious = strings.Fields(") ] } % , . ; : ! ? ' '' ” ’ -rrb- -rsb- -rcb-")
	clitics       = strings.Fields("'s 're 've 'm 'd 'll n't")
	cutWords      = [][2]string{{"can", "not"}, {"gon", "na"}, {"wan", "na"}, {"got", "ta"}}
)

// restoreText gives words in Penn's conventions the spelling and the tokens of ordinary
// text, from which a lexer can learn. As in UD, "did" and "n't" are one token.
func restoreText(s *syntax.Sentence) {
	const hyphen = "HYPH" // the tag of one inside a compound; no form in lower case equals it
	s.Tokens = nil
	previous, quoted := "", false
	for i := range s.Words {
		w := &s.Words[i]
		form := strings.ToLower(w.Form)
		if form == `"` { // straight quotes open and close in turn
			if form, quoted = "''", !quoted; quoted {
				form = "``"
			}
		} else if w.XPOS == hyphen {
			form = hyphen
		}
		unescapeWord(w)
		end, _ := utf8.DecodeLastRuneInString(previous)
		clitic := slices.Contains(clitics, form) || slices.Contains(cutWords, [2]string{previous, form})
		if clitic && unicode.IsLetter(end) {
			last := &s.Tokens[len(s.Tokens)-1]
			last.Form, last.Last = last.Form+w.Form, i+1
		} else {
			if i > 0 && (clitic || form == hyphen || previous == hyphen || slices.Contains(joinsNext, previous) || slices.Contains(joinsPrevious, form)) {
				s.Tokens[len(s.Tokens)-1].SpaceAfter = ""
			}
			s.Tokens = append(s.Tokens, syntax.Token{Form: w.Form, SpaceAfter: " ", First: i + 1, Last: i + 1})
		}
		previous = form
	}
}

func unescapeWord(w *syntax.Word) {
	plain := backslashes.Replace(Unescape(w.Form))
	if plain == "`" {
		plain = "'"
	}
	if plain != w.Form && strings.EqualFold(w.Lemma, w.Form) {
		w.Lemma = plain
	}
	w.Form = plain
}

// isPennText reports whether sentences have Penn's English tags and, as in CoNLL-X, no
// record of their text.
func isPennText(sentences []*syntax.Sentence) bool {
	// Tags that the tag sets of other languages, which borrow NN and DT, do not have.
	english := []string{"NNS", "NNP", "VBD", "VBZ", "VBP", "-LRB-", "``"}
	found := false
	for _, s := range sentences {
		if len(s.Tokens) != len(s.Words) || slices.ContainsFunc(s.Comments, func(c string) bool { return hasKey(c, "text") }) {
			return false
		}
		for i, w := range s.Words {
			if s.Tokens[i].SpaceAfter != " " {
				return false
			}
			found = found || slices.Contains(english, w.XPOS) || slices.Contains(english, w.UPOS)
		}
	}
	return found
}
