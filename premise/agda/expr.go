package agda

import (
	"slices"
	"strings"
)

// An Atom is a token as written, or a parenthesis of an [Expr].
type Atom struct {
	Text string
	// Ref is the ID of the definition that the token names, if it names one.
	Ref string
}

// An Expr is a sequence of s-expressions, stored flat in reading order. Each bracket of
// the source is a list, and braces have the head {}. In a body each line is a list too,
// which holds the lines indented under it.
type Expr []Atom

var begin, end = Atom{Text: "("}, Atom{Text: ")"}

// String prints e as one list, with IDs in place of the names that have them.
func (e Expr) String() string {
	b := []byte{'('}
	previous := begin
	for _, a := range e {
		if previous != begin && a != end {
			b = append(b, ' ')
		}
		if previous = a; a.Ref != "" {
			b = append(b, a.Ref...)
		} else {
			b = append(b, a.Text...)
		}
	}
	return string(b) + ")"
}

// MarshalText writes an atom on each line, with a tab before its Ref.
func (e Expr) MarshalText() (text []byte, _ error) {
	for _, a := range e {
		if text = append(text, a.Text...); a.Ref != "" {
			text = append(append(text, '\t'), a.Ref...)
		}
		text = append(text, '\n')
	}
	return text, nil
}

// UnmarshalText undoes MarshalText.
func (e *Expr) UnmarshalText(text []byte) error {
	*e = nil
	for line := range strings.Lines(string(text)) {
		word, ref, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		*e = append(*e, Atom{word, ref})
	}
	return nil
}

// Items splits e into its atoms and lists.
func (e Expr) Items() (items []Expr) {
	for len(e) > 0 {
		n := itemLength(e)
		items, e = append(items, e[:n]), e[n:]
	}
	return items
}

// Conclusion returns what follows a type's last arrow outside brackets.
func (e Expr) Conclusion() Expr {
	depth, start := 0, 0
	for i, a := range e {
		switch {
		case a == begin:
			depth++
		case a == end:
			depth--
		case depth == 0 && (a.Text == "→" || a.Text == "->"):
			start = i + 1
		}
	}
	return e[start:]
}

// Prefix returns the given share of e's tokens from its start, with open lists closed.
func (e Expr) Prefix(share float64) Expr {
	tokens := 0
	for _, a := range e {
		if a != begin && a != end {
			tokens++
		}
	}
	n, depth := 0, 0
	for left := int(share * float64(tokens)); left > 0 && n < len(e); n++ {
		switch e[n] {
		case begin:
			depth++
		case end:
			depth--
		default:
			left--
		}
	}
	return slices.Concat(e[:n], slices.Repeat(Expr{end}, max(depth, 0)))
}

// ParseExpr nests plain text by its brackets. No atom of the result has a Ref.
func ParseExpr(text string) Expr {
	var tokens []token
	for word := range strings.FieldsSeq(text) {
		tokens = appendSymbols(tokens, token{text: word, class: symbol})
	}
	return nest(tokens, false)
}

// nest turns tokens into s-expressions by their brackets, and by layout if asked.
func nest(tokens []token, layout bool) Expr {
	const bracket = -1
	var e Expr
	var open []int // the column of each open line, or bracket
	closeLines := func(from int) {
		for len(open) > 0 && open[len(open)-1] >= from {
			e, open = append(e, end), open[:len(open)-1]
		}
	}
	for i, t := range tokens {
		closes := t.is(")") || t.is("}") || t.is("⦄")
		if layout && !closes && (i == 0 || t.line > tokens[i-1].line) {
			closeLines(t.column)
			e, open = append(e, begin), append(open, t.column)
		}
		switch {
		case t.is("("):
			e, open = append(e, begin), append(open, bracket)
		case t.is("{") || t.is("⦃"):
			e, open = append(e, begin, Atom{Text: "{}"}), append(open, bracket)
		case closes:
			if closeLines(0); len(open) > 0 {
				e, open = append(e, end), open[:len(open)-1]
			}
		case t.class == hole:
			e = append(e, Atom{Text: "?"})
		default:
			e = append(e, Atom{t.text, t.link})
		}
	}
	closeLines(bracket)
	return e
}
