package statement

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"example.com/arcline/premise/agda"
)

// MaxAtoms is the length of the longest type that is read, since parsing takes quadratic
// time at worst. The standard library's longest has under 400.
const MaxAtoms = 4000

// An operator is a name with underscores where its arguments go.
type operator struct {
	name        string
	parts       []string
	left, right bool // it starts, or ends, with an argument
}

func newOperator(name string) *operator {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	if len(parts) == 0 || parts[0] == name {
		return nil
	}
	return &operator{name, parts, name[0] == '_', name[len(name)-1] == '_'}
}

// A use is an operator in a row of items.
type use struct {
	*operator
	head   *Term
	fixity agda.Fixity
	at     []int // the places of its parts
}

type items = []agda.Expr

// A parser reads one type. If it is plain, then its atoms have no links, and the constants
// that it yields have no Ref yet.
type parser struct {
	*Library
	plain     bool
	bound     []string
	overloads []string // constants that have no link
}

func (p parser) parse(e agda.Expr) *Term {
	if len(e) > MaxAtoms {
		return unknown
	}
	p.bound = slices.Clip(p.bound)
	return p.typ(split(e))
}

func (l *Library) parseType(d *agda.Definition) *Term {
	return parser{Library: l, bound: d.Operators, overloads: d.Overloads}.parse(d.Type)
}

// split drops the dots that mark irrelevance.
func split(e agda.Expr) items {
	return slices.DeleteFunc(e.Items(), func(item agda.Expr) bool { return is(item, ".", "..") })
}

func is(item agda.Expr, words ...string) bool {
	return len(item) == 1 && slices.Contains(words, item[0].Text)
}

func find(row items, words ...string) int {
	if i := slices.IndexFunc(row, func(item agda.Expr) bool { return is(item, words...) }); i >= 0 {
		return i
	}
	return len(row)
}

func after(row items, i int) items { return row[min(i+1, len(row)):] }

// inside returns the items in some brackets, and whether those are braces.
func inside(item agda.Expr) (row items, braces bool) {
	if len(item) < 2 {
		return nil, false
	}
	if row = split(item[1 : len(item)-1]); len(row) == 0 || !is(row[0], "{}") {
		return row, false
	}
	if len(row) == 2 && len(row[1]) > 2 && row[1][1].Text == "{}" {
		return inside(row[1])
	}
	return row[1:], true
}

var (
	arrows  = []string{"→", "->", ":"} // the colon follows the parameters of a data type
	openers = []string{"∀", "forall", "λ", `\`, "let"}
)

func (p *parser) typ(row items) *Term {
	if len(row) == 0 {
		return unknown
	}
	arrow := find(row, arrows...)
	switch {
	case is(row[0], "let"):
		return p.typ(after(row, find(row, "in")))
	case is(row[0], "∀", "forall"):
		return p.bind(Pi, row[1:arrow], after(row, arrow))
	case is(row[0], "λ", `\`):
		return p.bind(Lambda, row[1:arrow], after(row, arrow))
	case arrow == len(row) || find(row, openers...) < arrow:
		t, _ := p.expression(row, math.Inf(-1))
		return t
	case is(row[arrow], ":") || !slices.ContainsFunc(row[:arrow], func(item agda.Expr) bool { in, _ := inside(item); return find(in, ":") == len(in) }):
		return p.bind(Pi, row[:arrow], after(row, arrow))
	}
	domain, braces := row[:arrow], false
	if arrow == 1 && len(row[0]) > 1 {
		domain, braces = inside(row[0])
	}
	return &Term{Kind: Pi, Ref: -1, Implicit: braces, Args: []*Term{p.typ(domain), p.typ(after(row, arrow))}}
}

// bind reads binders such as x, {x y} and (x : A), and then the body that they are for.
func (p *parser) bind(kind Kind, binders, body items) *Term {
	outer := len(p.bound)
	var chain []*Term
	for _, item := range binders {
		names, domain, braces := items{item}, unknown, false
		if len(item) > 1 {
			names, braces = inside(item)
			colon := find(names, ":")
			names, domain = names[:colon], p.typ(after(names, colon))
		}
		for _, n := range names {
			p.bound = append(p.bound, n[0].Text)
			if kind == Pi || !braces {
				chain = append(chain, &Term{Kind: kind, Ref: -1, Name: n[0].Text, Implicit: braces, Args: []*Term{domain, nil}})
			}
		}
	}
	t := p.typ(body)
	for _, binder := range slices.Backward(chain) {
		binder.Args[1], t = t, binder
	}
	p.bound = p.bound[:outer]
	return t
}

// expression reads operators of at least some level by precedence climbing, and returns
// the items that are left.
func (p *parser) expression(row items, level float64) (*Term, items) {
	t, row := p.application(row)
	for len(row) > 0 {
		u := p.operatorAt(row, true)
		if u == nil || !u.left || u.fixity.Level < level {
			break
		}
		t, row = p.operands(u, row, t)
	}
	return t, row
}

// operands applies an operator to the arguments before it, between its parts and after it.
func (p *parser) operands(u *use, row items, args ...*Term) (*Term, items) {
	for i := 1; i < len(u.at); i++ {
		args = append(args, p.typ(row[u.at[i-1]+1:u.at[i]]))
	}
	if row = after(row, u.at[len(u.at)-1]); u.right {
		level := u.fixity.Level
		if u.left && u.fixity.Keyword != "infixr" {
			level = math.Nextafter(level, math.Inf(1))
		}
		var last *Term
		last, row = p.expression(row, level)
		args = append(args, last)
	}
	return extend(u.head, args), row
}

func extend(head *Term, args []*Term) *Term {
	if len(args) == 0 || head == unknown || head.Kind > Variable {
		return head
	}
	t := *head
	t.Args, t.Means, t.Written = slices.Concat(head.Args, args), nil, nil
	return &t
}

func (p *parser) application(row items) (*Term, items) {
	var terms []*Term
	for len(row) > 0 {
		var t *Term
		u := p.operatorAt(row, terms != nil)
		switch {
		case u != nil && u.left:
			return extend(terms[0], terms[1:]), row
		case u != nil:
			t, row = p.operands(u, row)
		case is(row[0], openers...):
			t, row = p.typ(row), nil
		case len(row[0]) == 1:
			t, row = p.atom(row[0][0]), row[1:]
		default:
			in, braces := inside(row[0])
			if row = row[1:]; braces {
				continue
			}
			t = p.section(in)
		}
		terms = append(terms, t)
	}
	if terms == nil {
		return unknown, nil
	}
	return extend(terms[0], terms[1:]), nil
}

// section reads what is in round brackets, where (x ≤_) and (_≤ y) are functions.
func (p *parser) section(row items) *Term {
	if len(row) < 2 || find(row, "→", "->") < len(row) {
		return p.typ(row)
	}
	const missing = "missing operand"
	operand := agda.Expr{{Text: missing}}
	isInfix := func(a agda.Atom, name string) bool {
		_, written := unqualified(a.Text)
		return slices.Contains(p.bound, name) || p.names[name] != nil && (p.names[written] == nil || p.spells(name, a.Ref) && !p.spells(written, a.Ref))
	}
	first, last := row[0][0], row[len(row)-1][0]
	if part, ok := strings.CutPrefix(first.Text, "_"); ok && isInfix(first, first.Text+"_") {
		row = slices.Concat(items{operand, {{Text: part, Ref: first.Ref}}}, row[1:])
	} else if part, ok := strings.CutSuffix(last.Text, "_"); ok && isInfix(last, "_"+last.Text) {
		row = slices.Concat(row[:len(row)-1], items{{{Text: part, Ref: last.Ref}}, operand})
	} else {
		return p.typ(row)
	}
	return p.bind(Lambda, items{operand}, row)
}

// spells reports whether a name is one of a definition's.
func (l *Library) spells(name, ref string) bool {
	id, linked := l.ids[ref]
	return linked && l.names[name] != nil && slices.ContainsFunc(l.names[name].senses, func(s sense) bool { return s.ref == id })
}

func unqualified(text string) (qualifier, name string) {
	if dot := strings.LastIndexByte(text, '.'); dot > 0 && dot < len(text)-1 && !isLiteral(text) {
		return text[:dot], text[dot+1:]
	}
	return "", text
}

func isLiteral(text string) bool {
	return strings.TrimLeft(text, "0123456789.") == "" || strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'")
}

func (p *parser) atom(a agda.Atom) *Term {
	if a.Text == "_" || a.Text == "?" {
		return unknown
	}
	t := &Term{Ref: -1}
	t.Qualifier, t.Name = unqualified(a.Text)
	id, linked := p.ids[a.Ref]
	switch n := p.names[t.Name]; {
	case isLiteral(a.Text) || !linked && namesSort(t.Name):
	case linked:
		t.Ref, t.Field = id, p.definitions[id].Kind == agda.Field
	case slices.Contains(p.bound, a.Text) || !p.plain && !slices.Contains(p.overloads, a.Text) || n == nil || n.senses == nil || p.plain && n.asVariable > n.asConstant && t.Qualifier == "":
		t.Kind = Variable
	}
	return t
}

// operatorAt returns the operator whose first part starts a row, or nil. Only after an
// operand can it be one that starts with an argument.
func (p *parser) operatorAt(row items, afterOperand bool) *use {
	a := row[0][0]
	if len(row[0]) > 1 || a.Ref == "" && slices.Contains(p.bound, a.Text) {
		return nil
	}
	qualifier, word := unqualified(a.Text)
	fits := func(op *operator) *use {
		if op == nil || op.left && !afterOperand || afterOperand && !op.left && op.right {
			return nil
		}
		return op.in(row)
	}
	if a.Ref == "" {
		for _, name := range slices.Backward(p.bound) {
			if strings.Contains(name, word) {
				if op := newOperator(name); op != nil && op.parts[0] == word && fits(op) != nil {
					return fits(op).ofVariable()
				}
			}
		}
	}
	id, linked := p.ids[a.Ref]
	var best *use
	most := math.Inf(-1)
	if n := p.names[word]; p.plain && n != nil {
		most = math.Log(float64(n.asConstant + n.asVariable))
	}
	for _, op := range p.operators[word] {
		n := p.names[op.name]
		u := fits(op)
		if u == nil || !p.plain && !p.spells(op.name, a.Ref) && (linked || !slices.Contains(p.overloads, a.Text)) {
			continue
		}
		const perPart = 2 // that further parts are there is strong evidence
		if weight := math.Log(float64(1+n.asConstant)) + perPart*float64(len(op.parts)-1); weight > most {
			best, most = u, weight
		}
	}
	switch {
	case best != nil && linked:
		best.head, best.fixity = p.atom(agda.Atom{Text: best.name, Ref: a.Ref}), p.definitions[id].fixity
	case best != nil:
		best.head, best.fixity = &Term{Name: best.name, Qualifier: qualifier, Ref: -1}, p.usualFixity(best.name)
	case p.plain && p.names[word] == nil && !strings.ContainsFunc(word, isWordy) && !is(row[0], openers...):
		// An operator of the user's own.
		if u := fits(newOperator("_" + word + "_")); u != nil {
			return u.ofVariable()
		}
	}
	return best
}

func isWordy(r rune) bool {
	return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Nd) || strings.ContainsRune(`_?"'`, r)
}

func (u *use) ofVariable() *use {
	u.head, u.fixity = &Term{Kind: Variable, Name: u.name, Ref: -1}, defaultFixity
	return u
}

// in finds an operator's parts in a row that starts with the first, or returns nil.
func (op *operator) in(row items) *use {
	at, depth := []int{0}, 0
	for i := 2; i < len(row) && len(at) < len(op.parts); i++ {
		switch {
		case is(row[i], op.parts[len(at)]) && depth == 0:
			at = append(at, i)
		case is(row[i], op.parts[len(op.parts)-1]) && depth > 0:
			depth--
		case is(row[i-1], op.parts[0]) && i > 1 && op.parts[0] != op.parts[len(op.parts)-1]:
			depth++
		}
	}
	if len(at) < len(op.parts) || op.right && at[len(at)-1] == len(row)-1 {
		return nil
	}
	return &use{operator: op, at: at}
}

// usualFixity is that of the definition that a name most often stands for.
func (l *Library) usualFixity(name string) agda.Fixity {
	usual := slices.MaxFunc(l.names[name].senses, func(a, b sense) int { return len(a.users) - len(b.users) })
	return l.definitions[usual.ref].fixity
}
