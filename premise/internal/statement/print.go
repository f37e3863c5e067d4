package statement

import (
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Skeleton hashes a term so that the names of variables do not matter, nor, unless they
// are asked for, those of constants. Which of them are equal does.
func Skeleton(t *Term, constants bool) uint64 {
	b, names := make([]byte, 0, 256), make([]string, 0, 16)
	t.Walk(func(t *Term) {
		if t.Kind == Constant && constants {
			b = append(b, t.Name...)
		} else if t.Name != "" {
			b = strconv.AppendInt(b, int64(number(&names, t.Name)), 10)
		}
		b = append(b, ' ', "cvpl"[t.Kind], byte('0'+len(t.Args)))
	})
	h := fnv.New64a()
	h.Write(b)
	return h.Sum64()
}

func number(names *[]string, name string) int {
	if i := slices.Index(*names, name); i >= 0 {
		return i + 1
	}
	*names = append(*names, name)
	return len(*names)
}

// Print writes a term as a user might type it: with new names for all variables, with no
// qualifiers or implicit arguments, and with only the brackets that fixities call for.
func (l *Library) Print(t *Term) string {
	p := printer{Library: l}
	t.Walk(func(t *Term) {
		if t.Kind == Constant {
			p.constants = append(p.constants, t.Name)
		}
	})
	return p.print(t, loosest)
}

type printer struct {
	*Library
	constants, variables []string
	letters              []string // the variables' new names
	tried                int
}

// The levels beyond those of operators.
const (
	loosest     = -math.MaxInt32 - 1
	application = math.MaxInt32
)

// variable gives out letters in turn, and skips those that would be read as constants.
func (p *printer) variable(name string) string {
	n := number(&p.variables, name)
	for ; len(p.letters) < n; p.tried++ {
		letter := string(rune('a' + p.tried%26))
		if p.tried >= 26 {
			letter += strconv.Itoa(p.tried / 26)
		}
		if known := p.names[letter]; !slices.Contains(p.constants, letter) && (known == nil || known.asVariable > known.asConstant) {
			p.letters = append(p.letters, letter)
		}
	}
	return p.letters[n-1]
}

// print puts t in brackets if it binds less tightly than some level.
func (p *printer) print(t *Term, level float64) string {
	text, own := p.bare(t)
	if own < level {
		return "(" + text + ")"
	}
	return text
}

func (p *printer) bare(t *Term) (text string, level float64) {
	switch {
	case t.Kind == Lambda:
		return "λ " + p.variable(t.Name) + " → " + p.print(t.Args[1], loosest), loosest
	case t.Kind == Pi && t.Name == "":
		return p.print(t.Args[0], loosest+1) + " → " + p.print(t.Args[1], loosest), loosest
	case t.Kind == Pi && t.Args[0] == unknown:
		for text = "∀ "; t.Kind == Pi && t.Name != "" && t.Args[0] == unknown; t = t.Args[1] {
			text += p.variable(t.Name) + " "
		}
		return text + "→ " + p.print(t, loosest), loosest
	case t.Kind == Pi:
		return "(" + p.variable(t.Name) + " : " + p.print(t.Args[0], loosest) + ") → " + p.print(t.Args[1], loosest), loosest
	}
	words := []string{t.Name}
	if t.Kind == Variable {
		words[0] = p.variable(t.Name)
	} else if op := newOperator(t.Name); op != nil && t.Ref >= 0 && len(t.Args) == strings.Count(t.Name, "_") {
		return p.operator(op, t)
	}
	if len(t.Args) == 0 {
		return words[0], application + 1
	}
	for _, a := range t.Args {
		words = append(words, p.print(a, application+1))
	}
	return strings.Join(words, " "), application
}

func (p *printer) operator(op *operator, t *Term) (text string, level float64) {
	fixity, args := p.definitions[t.Ref].fixity, t.Args
	var words []string
	operand := func(level float64, associates string) {
		if fixity.Keyword != associates {
			level = math.Nextafter(level, math.Inf(1))
		}
		words, args = append(words, p.print(args[0], level)), args[1:]
	}
	if op.left {
		operand(fixity.Level, "infixl")
	}
	for i, part := range op.parts {
		if words = append(words, part); i < len(op.parts)-1 {
			operand(loosest, "")
		}
	}
	if op.right {
		operand(fixity.Level, "infixr")
	} else if !op.left {
		return strings.Join(words, " "), application + 1
	}
	return strings.Join(words, " "), fixity.Level
}
