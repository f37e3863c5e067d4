package statement

import (
	"math"
	"slices"
	"strings"

	"example.com/arcline/premise/agda"
)

// A Context helps to tell which of the definitions that share a name is meant.
type Context struct {
	// Hidden reports the definitions that are not to be chosen or learned from.
	Hidden func(id int32) bool
	// Hints are the definitions that nearby code names.
	Hints []int32
}

// Weights of evidence for a sense, in nats.
const (
	hinted    = 8
	qualified = 8
	rightType = 6
	// dependence discounts company, since names that come together say the same thing twice.
	dependence = 0.5
)

// ReadText reads a type that has no links, and also returns its atoms with links. A name
// that several definitions share is read by the types of its arguments and of its place,
// and then by the company that each definition keeps in the library's types.
func (l *Library) ReadText(text agda.Expr, c Context) (*Statement, agda.Expr) {
	t := parser{Library: l, plain: true}.parse(text)
	r := resolver{Library: l, Context: c, senses: map[string][]sense{}, company: map[string][]float64{}, types: map[string]int32{}}
	r.gather(t)
	// The second pass knows what the first inferred of variables that have no declared type.
	r.resolve(t, -1)
	r.resolve(t, -1)

	refs := map[string]string{}
	t.Walk(func(t *Term) {
		if t.Ref >= 0 {
			refs[t.Name] = l.definitions[t.Ref].ID
			if op := newOperator(t.Name); op != nil {
				for _, part := range op.parts {
					refs[part] = refs[t.Name]
				}
			}
		}
	})
	linked := slices.Clone(text)
	for i, a := range linked {
		_, name := unqualified(a.Text)
		linked[i].Ref = refs[name]
	}
	return l.unfold(t, nil), linked
}

type resolver struct {
	*Library
	Context
	senses  map[string][]sense   // the visible ones of each name in the text
	company map[string][]float64 // for each of those, the log of its chance beside the other names
	types   map[string]int32     // the head of each variable's type
}

// gather scores each sense by naive Bayes on the other names of the text.
func (r *resolver) gather(t *Term) {
	var names []string
	var users [][]int32 // of each name, in any sense
	t.Walk(func(t *Term) {
		n := r.names[t.Name]
		if t.Kind != Constant || n == nil || slices.Contains(names, t.Name) {
			return
		}
		var all []int32
		for _, s := range n.senses {
			if !r.Hidden(s.ref) {
				s.users = slices.DeleteFunc(slices.Clone(s.users), r.Hidden)
				r.senses[t.Name], all = append(r.senses[t.Name], s), append(all, s.users...)
			}
		}
		slices.Sort(all)
		names, users = append(names, t.Name), append(users, slices.Compact(all))
	})
	for i, name := range names {
		for _, s := range r.senses[name] {
			score := math.Log(float64(len(s.users)) + 0.3)
			for j, other := range names {
				if j == i || len(r.senses[name]) == 1 || len(r.senses[other]) == 0 {
					continue
				}
				together := float64(len(users[j])+1)/float64(len(r.definitions)) + r.kinship(s.ref, r.senses[other])
				for _, user := range s.users {
					if _, ok := slices.BinarySearch(users[j], user); ok {
						together++
					}
				}
				score += dependence * math.Log(together/float64(len(s.users)+2))
			}
			r.company[name] = append(r.company[name], score)
		}
	}
}

// kinship counts as joint uses that a definition shares its module with one of some
// others, or that the type of one names the other.
func (r *resolver) kinship(id int32, others []sense) (uses float64) {
	d := &r.definitions[id]
	names := func(d, other *definition) bool {
		return slices.ContainsFunc(d.Type, func(a agda.Atom) bool { return a.Ref == other.ID })
	}
	for _, s := range others {
		if other := &r.definitions[s.ref]; names(d, other) || names(other, d) {
			return 1
		} else if other.module == d.module {
			uses = 0.5
		}
	}
	return uses
}

// head returns the data type or record at the head of a type, or -1.
func (l *Library) head(t *Term) int32 {
	for t.Means != nil {
		t = t.Means
	}
	if t.Ref < 0 || t.Field || l.definitions[t.Ref].Kind == agda.Function {
		return -1
	}
	return t.Ref
}

// resolve sets the Ref of each constant, given the head of t's type or -1. It returns
// that head if t itself settles it, so that no guess is passed on as evidence.
func (r *resolver) resolve(t *Term, expected int32) int32 {
	if t.Kind == Pi || t.Kind == Lambda {
		r.resolve(t.Args[0], -1)
		if head := r.head(t.Args[0]); head >= 0 && t.Name != "" {
			r.types[t.Name] = head
		}
		r.resolve(t.Args[1], -1)
		return -1
	}
	if t.Kind == Variable && t.Args == nil {
		if head, known := r.types[t.Name]; known {
			return head
		} else if expected >= 0 {
			r.types[t.Name] = expected
		}
		return -1
	}
	found := make([]int32, len(t.Args))
	for i, a := range t.Args {
		found[i] = r.resolve(a, -1)
	}
	senses := r.senses[t.Name]
	if t.Kind == Variable || senses == nil {
		return -1
	}
	sure := r.choose(t, found, expected)
	parameters, result := r.signature(t.Ref, len(t.Args))
	for i, a := range t.Args {
		want := int32(-1)
		if p := parameters[i]; sure && p.Kind == Variable { // as in x ≡ y, where one side tells of the other
			for j := range parameters {
				if parameters[j].Name == p.Name {
					want = max(want, found[j])
				}
			}
		} else if sure {
			want = r.head(p)
		}
		if want >= 0 && found[i] < 0 {
			r.settle(a, want)
		}
	}
	if !sure {
		return -1
	}
	return result
}

// settle passes a type down into a term that did not settle its own.
func (r *resolver) settle(t *Term, expected int32) {
	if t.Kind == Variable && t.Args == nil {
		r.resolve(t, expected)
	} else if t.Kind == Constant && r.senses[t.Name] != nil && r.choose(t, slices.Repeat([]int32{-1}, len(t.Args)), expected) {
		parameters, _ := r.signature(t.Ref, len(t.Args))
		for i, a := range t.Args {
			if want := r.head(parameters[i]); want >= 0 {
				r.settle(a, want)
			}
		}
	}
}

// signature returns the types of a definition's n arguments, and the head of the result's.
func (l *Library) signature(id int32, n int) (parameters []*Term, result int32) {
	s := l.Of(id)
	if parameters = s.Parameters(); len(parameters) > n {
		return parameters[:n], -1
	}
	return append(slices.Repeat([]*Term{unknown}, n-len(parameters)), parameters...), l.head(s.Conclusion)
}

// choose picks t's sense, and reports whether the others are far behind.
func (r *resolver) choose(t *Term, arguments []int32, expected int32) (sure bool) {
	agree := func(a, b int32) float64 {
		switch {
		case a < 0 || b < 0:
			return 0
		case a == b:
			return rightType
		}
		return -2 * rightType
	}
	best, second := math.Inf(-1), math.Inf(-1)
	for i, s := range r.senses[t.Name] {
		parameters, result := r.signature(s.ref, len(arguments))
		score := r.company[t.Name][i] + agree(result, expected)
		for j, p := range parameters {
			score += agree(r.head(p), arguments[j])
		}
		if slices.Contains(r.Hints, s.ref) {
			score += hinted
		}
		if t.Qualifier != "" && r.qualifies(t.Qualifier, s.ref) {
			score += qualified
		}
		if second = max(second, min(score, best)); score > best {
			best, t.Ref = score, s.ref
		}
	}
	t.Field = r.definitions[t.Ref].Kind == agda.Field
	return best-second > rightType/2
}

// qualifies reports whether a qualifier is part of a definition's ID or, as in ℤ.+, of its type.
func (l *Library) qualifies(qualifier string, id int32) bool {
	d := &l.definitions[id]
	return strings.Contains("."+d.ID, "."+qualifier+".") || len(d.Type) > 0 && d.Type[0].Text == qualifier
}
