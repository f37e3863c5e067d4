package agda

import (
	"maps"
	"slices"
	"strings"
)

// Agda cannot solve _m + _n = a + b, since _+_ computes, so refining with most lemmas
// about functions leaves constraints. Matching the text of a lemma's conclusion with the
// goal's gives arguments to try instead. They are guesses, which Agda then checks.
const (
	maxGuesses    = 3       // each costs a reload of the file
	maxMatchSteps = 100_000 // matching backtracks, and goals can be long
)

// guessArguments returns lists of explicit arguments with which a lemma's type, as Agda
// prints it, may become the goal. What the conclusion leaves open is ?.
func guessArguments(lemma, goal string) (guesses []string) {
	typ := ParseExpr(lemma)
	conclusion := typ.Conclusion()
	explicit, variables := binders(typ[:len(typ)-len(conclusion)])
	steps := 0
	var match func(pattern, rest Expr, bound map[string]Expr)
	match = func(pattern, rest Expr, bound map[string]Expr) {
		switch steps++; {
		case steps > maxMatchSteps || len(guesses) == maxGuesses:
		case len(pattern) == 0 && len(rest) == 0:
			guess := ""
			for _, name := range explicit {
				if value := bound[name]; value != nil {
					guess += " " + value.String()
				} else {
					guess += " ?"
				}
			}
			guesses = append(guesses, guess)
		case len(pattern) == 0 || len(rest) == 0:
		case !slices.Contains(variables, pattern[0].Text):
			if pattern[0] == rest[0] {
				match(pattern[1:], rest[1:], bound)
			}
		default:
			for n := 0; n < len(rest) && rest[n] != end; {
				n += itemLength(rest[n:])
				value := rest[:n]
				if value[0] == begin && itemLength(value) == n {
					value = value[1 : n-1]
				}
				if old := bound[pattern[0].Text]; old == nil || slices.Equal(old, value) {
					more := maps.Clone(bound)
					more[pattern[0].Text] = value
					match(pattern[1:], rest[n:], more)
				}
			}
		}
	}
	match(conclusion, ParseExpr(goal), map[string]Expr{})
	return guesses
}

// binders returns a name for each explicit argument in the premises of a type, which is
// "" if it has none, and all the names that they bind.
func binders(premises Expr) (explicit, all []string) {
	unnamed := false
	for len(premises) > 0 {
		item := premises[:itemLength(premises)]
		premises = premises[len(item):]
		colon := slices.Index(item, Atom{Text: ":"})
		switch {
		case item[0].Text == "→":
			if unnamed {
				explicit, unnamed = append(explicit, ""), false
			}
		case colon < 1 || slices.Contains(item[1:colon], begin):
			unnamed = true
		default:
			for _, a := range item[1:colon] {
				if all = append(all, strings.TrimPrefix(a.Text, ".")); item[1].Text != "{}" {
					explicit = append(explicit, all[len(all)-1])
				}
			}
		}
	}
	return explicit, all
}

// itemLength returns the length of the first atom or list of e.
func itemLength(e Expr) int {
	depth := 0
	for i, a := range e {
		switch a {
		case begin:
			depth++
		case end:
			depth--
		}
		if depth <= 0 {
			return i + 1
		}
	}
	return len(e)
}
