package statement

import "slices"

// maxSteps bounds one match, which backtracks over unfoldings.
const maxSteps = 2000

// A Match counts how a pattern became a term.
type Match struct {
	// Same counts the constants that agree in their definition, Namesakes those that agree
	// in name only, and Fields the record fields that stand for something else.
	Same, Namesakes, Fields int
	// Unfolded counts the constants that had to be unfolded.
	Unfolded int
	// Instances counts the variables that became more than a variable of their own.
	// Without any, the two differ only in the names of their variables.
	Instances int
}

// Constants is the number of the pattern's constants that were found.
func (m Match) Constants() int { return m.Same + m.Namesakes }

// A Matcher gives values to a pattern's variables so that it becomes a term. The zero
// value is ready to use.
type Matcher struct {
	Match
	bound []binding
	steps int
}

// A binding gives a variable the head of a term, with its first n arguments.
type binding struct {
	name string
	term *Term
	n    int
}

// Start forgets all values, and matches.
func (m *Matcher) Start(pattern, t *Term) bool {
	m.Match, m.bound = Match{}, m.bound[:0]
	if pattern.Ref >= 0 && t.Ref >= 0 && pattern.Ref != t.Ref && !pattern.Field &&
		pattern.Means == nil && t.Means == nil && t.Written == nil && pattern.Name != t.Name {
		return false // as most pairs are
	}
	return m.Extend(pattern, t)
}

// Extend matches with the values so far. If it fails, it changes nothing.
func (m *Matcher) Extend(pattern, t *Term) bool {
	m.steps = 0
	return m.match(pattern, t)
}

// Value returns the term that a variable became, or nil.
func (m *Matcher) Value(variable string) *Term {
	for _, b := range m.bound {
		if b.name == variable && b.n == len(b.term.Args) {
			return b.term
		}
	}
	return nil
}

// Substitute gives a pattern's variables their values so far.
func (m *Matcher) Substitute(p *Term) *Term {
	if p == unknown {
		return p
	}
	t := *p
	t.Args, t.Means, t.Written = nil, nil, nil
	if i := slices.IndexFunc(m.bound, func(b binding) bool { return b.name == p.Name }); i >= 0 && (p.Kind == Variable || p.Field) {
		b := m.bound[i]
		if len(p.Args) == 0 && b.n == len(b.term.Args) {
			return b.term
		} else if b.term.Kind > Variable {
			return unknown
		}
		t.Kind, t.Name, t.Ref, t.Field, t.Args = b.term.Kind, b.term.Name, b.term.Ref, b.term.Field, slices.Clone(b.term.Args[:b.n])
	}
	for _, a := range p.Args {
		t.Args = append(t.Args, m.Substitute(a))
	}
	return &t
}

func (m *Matcher) match(p, t *Term) bool {
	if p == unknown || t == unknown {
		return true
	} else if m.steps++; m.steps > maxSteps {
		return false
	}
	before, n := m.Match, len(m.bound)
	undo := func() bool { m.Match, m.bound = before, m.bound[:n]; return false }
	if m.root(p, t) || undo() {
		return true
	}
	if m.Unfolded++; p.Means != nil && m.match(p.Means, t) || t.Means != nil && m.match(p, t.Means) ||
		t.Written != nil && m.match(p, t.Written) {
		return true
	}
	m.Match = before
	m.Fields++
	return p.Field && len(p.Args) <= len(t.Args) && m.variable(p, t) || undo()
}

func (m *Matcher) root(p, t *Term) bool {
	switch {
	case p.Kind == Variable:
		return m.variable(p, t)
	case t.Open && p.Kind == Constant:
	case p.Kind == Constant && t.Kind == Variable && p.Name == t.Name:
		m.Namesakes++
	case p.Kind != t.Kind:
		return false
	case p.Kind != Constant:
		if p.Name != "" && t.Name != "" {
			m.bound = append(m.bound, binding{p.Name, &Term{Kind: Variable, Name: t.Name, Ref: -1}, 0})
		}
	case p.Ref == t.Ref && (p.Ref >= 0 || p.Name == t.Name):
		m.Same++
		// One of the two may also spell out its module's arguments.
		if n := min(len(p.Args), len(t.Args)); n > 0 {
			return m.all(p.Args[len(p.Args)-n:], t.Args[len(t.Args)-n:])
		}
	case p.Name == t.Name:
		m.Namesakes++
	default:
		return false
	}
	return len(p.Args) == len(t.Args) && m.all(p.Args, t.Args)
}

func (m *Matcher) all(patterns, terms []*Term) bool {
	for i, p := range patterns {
		if !m.match(p, terms[i]) {
			return false
		}
	}
	return true
}

// variable matches p's arguments with the last of t's, and p's head with the rest of t.
func (m *Matcher) variable(p, t *Term) bool {
	n := len(t.Args) - len(p.Args)
	if n < 0 || len(p.Args) > 0 && t.Kind > Variable {
		return false
	}
	value := binding{p.Name, t, n}
	if i := slices.IndexFunc(m.bound, func(b binding) bool { return b.name == p.Name }); i >= 0 {
		return m.equal(m.bound[i], value) && m.all(p.Args, t.Args[n:])
	}
	if t.Kind != Variable || n > 0 || slices.ContainsFunc(m.bound, func(b binding) bool { return m.equal(b, value) }) {
		m.Instances++
	}
	m.bound = append(m.bound, value)
	return m.all(p.Args, t.Args[n:])
}

// equal compares two parts of the term, whose own bound variables may differ in name.
func (m *Matcher) equal(a, b binding) bool {
	if a.n != b.n || a.term.Kind != b.term.Kind {
		return false
	} else if a.term.Kind > Variable {
		return Skeleton(a.term, true) == Skeleton(b.term, true)
	}
	return a.term.Name == b.term.Name && slices.EqualFunc(a.term.Args[:a.n], b.term.Args[:b.n], func(x, y *Term) bool {
		return m.equal(binding{"", x, len(x.Args)}, binding{"", y, len(y.Args)})
	})
}
