// Package statement reads Agda's types as trees, and compares them. It parses operators by
// their fixities, unfolds aliases from their definitions, and matches terms up to the names
// of variables. It checks no types, so its results are evidence and not proof.
package statement

import "slices"

// A Kind says what is at the root of a term.
type Kind uint8

// The kinds of term.
const (
	Constant Kind = iota // a definition, literal or sort, applied to Args
	Variable             // applied to Args
	Pi                   // binds Name, if any; Args are its type and the body
	Lambda               // likewise
)

// A Term is a type or a part of one. Implicit arguments are left out.
type Term struct {
	Kind     Kind
	Implicit bool // of a binder
	Field    bool // the constant is a record's field, so each value of the record has its own
	Open     bool // the variable is a module's parameter that a typed goal leaves unsaid
	// Ref is the number of a constant's definition, or -1.
	Ref int32
	// Name is as written, with an operator's underscores, and Qualifier is what preceded it.
	Name, Qualifier string
	Args            []*Term
	// Means is the term with its head unfolded, if that is defined by one equation.
	Means *Term
	// Written is the alias that the term was unfolded from, if it was.
	Written *Term
}

// unknown stands for an underscore, a binder's missing type, and what cannot be read.
var unknown = &Term{Name: "_", Ref: -1}

// Walk calls visit with t and each term in it, outermost first.
func (t *Term) Walk(visit func(*Term)) {
	visit(t)
	for _, a := range t.Args {
		a.Walk(visit)
	}
}

func (t *Term) mentions(variable string) bool {
	return t.Kind == Variable && t.Name == variable || slices.ContainsFunc(t.Args, func(a *Term) bool { return a.mentions(variable) })
}

// A Statement is a type split at its outer arrows.
type Statement struct {
	Type *Term
	// Binders are the Pi terms whose variables are used, and Hypotheses the types of the rest.
	Binders    []*Term
	Hypotheses []*Term
	Conclusion *Term
}

// Split takes a type apart.
func Split(t *Term) *Statement {
	s := &Statement{Type: t}
	for ; t.Kind == Pi; t = t.Args[1] {
		if t.Name != "" && t.Args[1].mentions(t.Name) {
			s.Binders = append(s.Binders, t)
		} else if t.Args[0] != unknown {
			s.Hypotheses = append(s.Hypotheses, t.Args[0])
		}
	}
	s.Conclusion = t
	return s
}

// Parameters returns the types of the explicit arguments.
func (s *Statement) Parameters() (types []*Term) {
	for t := s.Type; t.Kind == Pi; t = t.Args[1] {
		if !t.Implicit {
			types = append(types, t.Args[0])
		}
	}
	return types
}
