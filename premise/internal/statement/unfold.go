package statement

import (
	"slices"
	"strconv"
	"strings"

	"example.com/arcline/premise/agda"
)

// These bound the work of unfolding, which can double a term at each step, or never end.
const (
	maxAliasAtoms = 150
	maxDepth      = 12
	maxUnfoldings = 400 // in one statement
	maxNodes      = 5 * MaxAtoms
)

// An alias is a definition by one equation whose patterns are variables.
type alias struct {
	patterns []string
	body     *Term
	// combinator says that it only rearranges its arguments, as flip and _∘_ do.
	combinator, judged bool
}

func (l *Library) judgeCombinator(id int32) bool {
	a := l.definitions[id].alias
	if a != nil && !a.judged {
		a.judged = true
		ok := l.definitions[id].Parameters == nil
		a.body.Walk(func(t *Term) {
			ok = ok && (t.Kind != Constant || t == unknown || t.Ref >= 0 && l.judgeCombinator(t.Ref))
		})
		a.combinator = ok
	}
	return a != nil && a.combinator
}

// readEquation returns the variables on the left of a function's only clause, and its right
// side. That is nil if the function has another form.
func (l *Library) readEquation(id int32) (patterns []string, right items) {
	d := &l.definitions[id]
	if d.Kind != agda.Function || len(d.Body) > maxAliasAtoms {
		return nil, nil
	}
	clauses := d.Body.Items()
	if len(clauses) != 1 {
		return nil, nil
	}
	row, _ := inside(clauses[0])
	equals := find(row, "=")
	p := parser{Library: l, bound: slices.Clip(d.Parameters)}
	left := p.typ(row[:equals])
	if left.Ref != id {
		return nil, nil
	}
	for _, pattern := range left.Args {
		if pattern != unknown && (pattern.Kind != Variable || pattern.Args != nil) {
			return nil, nil
		}
		patterns = append(patterns, pattern.Name)
	}
	return patterns, after(row, equals)
}

func (l *Library) readAlias(id int32) *alias {
	d := &l.definitions[id]
	if slices.ContainsFunc(d.Body, func(a agda.Atom) bool { return a.Text == "where" || a.Text == "record" || a.Text == "with" }) {
		return nil
	}
	patterns, right := l.readEquation(id)
	p := parser{Library: l, bound: slices.Concat(d.Parameters, patterns)}
	body, recursive := p.typ(right), false
	body.Walk(func(t *Term) { recursive = recursive || t.Ref == id })
	if recursive || body == unknown {
		return nil
	}
	return &alias{patterns: patterns, body: body}
}

// A scope gives values to variables, and says in which definition the text stands.
type scope struct {
	outer *scope
	name  string
	value *Term
	site  *definition
}

func (s *scope) with(name string, value *Term) *scope { return &scope{s, name, value, s.site} }

func (s *scope) lookUp(name string) *Term {
	for ; s != nil; s = s.outer {
		if s.name == name && s.value != nil {
			return s.value
		}
	}
	return nil
}

// An unfolder replaces each alias that hides a quantifier or an arrow, such as Commutative,
// and each combinator that has all its arguments.
// Others, such as _<_, are more telling as they are, and only get a Means.
type unfolder struct {
	*Library
	binders, arrows, depth, unfoldings, nodes int
}

func (l *Library) unfold(t *Term, site *definition) *Statement {
	u := unfolder{Library: l}
	return u.finish(u.eval(t, &scope{site: site}))
}

// finish gives up on a term that sharing has kept small in memory only.
func (u *unfolder) finish(t *Term) *Statement {
	if left := maxNodes; !fitsIn(t, &left) {
		t = unknown
	}
	return Split(t)
}

func fitsIn(t *Term, left *int) bool {
	*left--
	return *left >= 0 && !slices.ContainsFunc(t.Args, func(a *Term) bool { return !fitsIn(a, left) })
}

func (u *unfolder) eval(t *Term, s *scope) *Term {
	if u.nodes++; t == unknown || u.nodes > maxNodes {
		return unknown
	}
	if t.Kind == Pi || t.Kind == Lambda {
		binder, domain := *t, u.eval(t.Args[0], s)
		if t.Kind == Pi {
			u.arrows++
		}
		if t.Name != "" { // no written name has a space, so this one captures nothing
			u.binders++
			binder.Name += " " + strconv.Itoa(u.binders)
			s = s.with(t.Name, &Term{Kind: Variable, Name: binder.Name, Ref: -1})
		}
		binder.Args = []*Term{domain, u.eval(t.Args[1], s)}
		return &binder
	}
	args := make([]*Term, len(t.Args))
	for i, a := range t.Args {
		args[i] = u.eval(a, s)
	}
	if t.Kind == Variable {
		if value := s.lookUp(t.Name); value != nil {
			return u.apply(value, args, s)
		}
	}
	if t.Field {
		field := &u.definitions[t.Ref]
		if opened := s.lookUp(openedName(field.Parent)); opened != nil {
			if value := u.project(field, opened, s); value != nil {
				return u.apply(value, args, s)
			}
		}
	}
	head := *t
	head.Args = args
	return u.call(&head, s)
}

func (u *unfolder) apply(f *Term, args []*Term, s *scope) *Term {
	switch {
	case len(args) == 0 || f == unknown || f.Kind == Pi:
		return f
	case f.Kind != Lambda:
		return u.call(extend(f, args), s)
	case u.depth == maxDepth:
		return unknown
	}
	u.depth++
	defer func() { u.depth-- }()
	return u.apply(u.substitute(f.Args[1], f.Name, args[0], s), args[1:], s)
}

// substitute gives a variable a value in a term that is unfolded already.
func (u *unfolder) substitute(t *Term, name string, value *Term, s *scope) *Term {
	if left := maxNodes; u.nodes > maxNodes || !fitsIn(t, &left) {
		return unknown
	} else if u.nodes++; !t.mentions(name) || t.Kind > Variable && t.Name == name {
		return t
	}
	next := *t
	next.Args, next.Means, next.Written = make([]*Term, len(t.Args)), nil, nil
	for i, a := range t.Args {
		next.Args[i] = u.substitute(a, name, value, s)
	}
	if t.Kind == Variable && t.Name == name {
		return u.apply(value, next.Args, s)
	}
	return u.call(&next, s)
}

// call unfolds the head of a new term whose arguments are unfolded.
func (u *unfolder) call(t *Term, s *scope) *Term {
	if t.Ref < 0 {
		if zero, known := u.ids[builtin+"zero"]; known && t.Name == "0" {
			t.Means = &Term{Name: "zero", Ref: zero}
		}
		return t
	}
	d := &u.definitions[t.Ref]
	t.Means = u.numeral(d.ID, t.Args)
	if t.Field && len(t.Args) > 0 {
		if value := u.project(d, t.Args[0], s); value != nil {
			return u.apply(value, t.Args[1:], s)
		}
	}
	a := d.alias
	if a == nil || len(t.Args) < len(a.patterns) || u.depth == maxDepth || u.unfoldings == maxUnfoldings {
		return t
	}
	u.depth, u.unfoldings = u.depth+1, u.unfoldings+1
	defer func() { u.depth-- }()
	inner, rest := u.enter(d, a.patterns, t.Args, s)
	arrows := u.arrows
	t.Means = u.apply(u.eval(a.body, inner), rest, s)
	if t.Means != unknown && (u.arrows > arrows || t.Means.Kind != Lambda && len(t.Args) > 0 && a.combinator) {
		unfolded := *t.Means
		t.Means, unfolded.Written = nil, t
		return &unfolded
	}
	return t
}

// enter returns the scope of d's right side in a call, and the arguments that are left over.
func (u *unfolder) enter(d *definition, patterns []string, args []*Term, caller *scope) (*scope, []*Term) {
	inner, args := u.parameters(d, args, len(patterns), caller)
	for i, name := range patterns {
		inner = inner.with(name, args[i])
	}
	return inner, args[len(patterns):]
}

const builtin = "Agda.Builtin.Nat."

// numeral knows what Agda has built in: that zero and suc make literals, and that 1 + n is suc n.
func (l *Library) numeral(id string, args []*Term) *Term {
	name, ok := strings.CutPrefix(id, builtin)
	if ok && name == "zero" {
		return literal(0)
	} else if !ok || len(args) == 0 {
		return nil
	}
	first := args[0]
	if first.Ref >= 0 && first.Means != nil {
		first = first.Means
	}
	n, err := strconv.Atoi(first.Name)
	suc, known := l.ids[builtin+"suc"]
	switch {
	case err == nil && name == "suc":
		return literal(n + 1)
	case err != nil || name != "_+_" || len(args) != 2 || n < 1 || n > maxDepth || !known:
		return nil
	}
	t := args[1]
	for range n {
		t = &Term{Name: "suc", Ref: suc, Args: []*Term{t}}
	}
	return t
}

func literal(n int) *Term { return &Term{Name: strconv.Itoa(n), Ref: -1} }

// parameters finds values for the parameters of d's modules: in the latest application of
// the module, else in the caller's own, else in the first arguments. It returns the rest of those.
func (u *unfolder) parameters(d *definition, args []*Term, patterns int, caller *scope) (*scope, []*Term) {
	inner, names := &scope{site: d}, d.Parameters
	if len(names) == 0 {
		return inner, args
	}
	var given []*Term
	if site := caller.site; site != nil {
		for _, a := range slices.Backward(site.module.Applications) {
			if a.From <= site.Line && site.Line <= a.To && (a.Module == d.module.Name || a.Module == d.Parent) {
				for _, item := range split(a.Arguments) {
					if _, braces := inside(item); !braces {
						given = append(given, u.eval(parser{Library: u.Library, bound: site.Parameters}.parse(item), caller))
					}
				}
				break
			}
		}
	}
	if spare := len(args) - patterns; spare > 0 && len(given)+spare >= len(names) && (caller.site == nil || caller.site.module != d.module) {
		n := min(spare, len(names))
		given, args = append(given[:min(len(given), len(names)-n)], args[:n]...), args[n:]
	}
	for i, name := range names {
		if i < len(given) {
			inner = inner.with(name, given[i])
		} else if caller.site == nil {
			inner = inner.with(name, &Term{Kind: Variable, Name: name, Ref: -1, Open: true})
		} else {
			inner = inner.with(name, caller.lookUp(name))
		}
	}
	return inner, args
}

// Field returns what must be proved for a field of a record, which is the head of goal.
func (l *Library) Field(goal *Term, field int32) *Statement {
	d := &l.definitions[field]
	var names []string
	record := &l.definitions[goal.Ref]
	for t := l.parseType(record.Definition); t.Kind == Pi; t = t.Args[1] {
		if !t.Implicit {
			names = append(names, t.Name)
		}
	}
	// The goal may leave out the module's parameters, so arguments are paired from the last.
	names = slices.Concat(record.Parameters, names)
	s := &scope{site: d}
	for i := 1; i <= min(len(names), len(goal.Args)); i++ {
		s = s.with(names[len(names)-i], goal.Args[len(goal.Args)-i])
	}
	u := unfolder{Library: l, binders: maxNodes} // which keeps its variables apart from the goal's
	return u.finish(u.eval(l.parseType(d.Definition), s))
}
