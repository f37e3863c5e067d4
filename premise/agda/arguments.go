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

// fitsAnything reports whether a type concludes no more than that some relation holds of
// distinct variables, as those of sym and trans do.
func fitsAnything(lemma string) bool {
	typ := ParseExpr(lemma)
	conclusion := typ.Conclusion()
	_, variables := binders(typ[:len(typ)-len(conclusion)])
	var seen []string
	constants := 0
	for _, item := range conclusion.Items() {
		// Agda prints a relation with its module's arguments, as in (R IsRelatedTo x) y.
		if len(seen)+constants > 0 && len(item) > 1 {
			return false
		}
		for _, a := range item {
			switch {
			case a == begin || a == end:
			case !slices.Contains(variables, a.Text):
				constants++
			case slices.Contains(seen, a.Text):
				return false
			default:
				seen = append(seen, a.Text)
			}
		}
	}
	return len(seen) > 0 && constants <= 1
}

// binders returns a name for each explicit argument in the premises of a type, which is
// "" if it has none, and all the names that they bind.
func binders(premises Expr) (explicit, all []string) {
	unnamed := false
	for _, item := range premises.Items() {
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
