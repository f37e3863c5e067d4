package statement

import (
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/arcline/premise/agda"
)

// A Library holds the statements of definitions, which it numbers in order from 0.
// It is safe for concurrent use.
type Library struct {
	definitions []definition
	ids         map[string]int32
	operators   map[string][]*operator // by their first part
	names       map[string]*name
}

type definition struct {
	*agda.Definition
	module    *agda.Module
	fixity    agda.Fixity
	statement *Statement
	alias     *alias
}

// A name is a spelling, which may stand for several definitions.
type name struct {
	senses                 []sense
	asConstant, asVariable int // its uses in types
}

type sense struct {
	ref   int32
	users []int32 // the definitions whose types have it under this name
}

func (n *name) sense(ref int32) *sense {
	i := slices.IndexFunc(n.senses, func(s sense) bool { return s.ref == ref })
	if i < 0 {
		i, n.senses = len(n.senses), append(n.senses, sense{ref: ref})
	}
	return &n.senses[i]
}

// defaultFixity is Agda's for an operator that declares none.
var defaultFixity = agda.Fixity{Level: 20, Keyword: "infix"}

// New reads the type of every definition. ids gives their numbers.
func New(modules agda.Library, ids map[string]int32) *Library {
	l := &Library{ids: ids, operators: map[string][]*operator{}, names: map[string]*name{}}
	for _, m := range modules {
		for i := range m.Definitions {
			id := int32(len(l.definitions))
			l.definitions = append(l.definitions, definition{Definition: &m.Definitions[i], module: m, fixity: defaultFixity})
			l.spell(m.Definitions[i].Name(), id)
		}
	}
	for _, m := range modules {
		for _, f := range m.Fixities {
			if id, ok := ids[f.ID]; ok && l.definitions[id].fixity == defaultFixity {
				l.definitions[id].fixity = f
			}
		}
		for _, r := range m.Renamings {
			if id, ok := ids[r.ID]; ok {
				l.spell(r.Name, id)
			}
		}
	}
	for i := range l.definitions {
		l.definitions[i].alias = l.readAlias(int32(i))
	}
	for i := range l.definitions {
		l.judgeCombinator(int32(i))
	}
	written := make([]*Term, len(l.definitions))
	l.Each(func(id int32, d *agda.Definition) {
		written[id] = l.parseType(d)
		l.definitions[id].statement = l.unfold(written[id], &l.definitions[id])
	})
	for i, t := range written {
		l.countUses(int32(i), t)
		l.countUses(int32(i), l.definitions[i].statement.Type)
	}
	return l
}

// Each calls do with every definition, on all cores.
func (l *Library) Each(do func(id int32, d *agda.Definition)) {
	var g sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		g.Go(func() {
			for i := worker; i < len(l.definitions); i += workers {
				do(int32(i), l.definitions[i].Definition)
			}
		})
	}
	g.Wait()
}

func (l *Library) name(text string) *name {
	n := l.names[text]
	if n == nil {
		n = &name{}
		l.names[text] = n
	}
	return n
}

func (l *Library) spell(text string, id int32) {
	if text == unknown.Name {
		return
	}
	fresh := l.names[text] == nil
	l.name(text).sense(id)
	if op := newOperator(text); fresh && op != nil {
		l.operators[op.parts[0]] = append(l.operators[op.parts[0]], op)
	}
}

func (l *Library) countUses(id int32, typ *Term) {
	typ.Walk(func(t *Term) {
		if t.Kind == Variable {
			written, _, _ := strings.Cut(t.Name, " ")
			l.name(written).asVariable++
		} else if t.Ref >= 0 {
			n := l.name(t.Name)
			n.asConstant++
			if s := n.sense(t.Ref); len(s.users) == 0 || s.users[len(s.users)-1] != id {
				s.users = append(s.users, id)
			}
		}
	})
}

// Of returns a definition's statement.
func (l *Library) Of(id int32) *Statement { return l.definitions[id].statement }

// Read returns the statement of a definition that need not be in the library.
func (l *Library) Read(d *agda.Definition) *Statement {
	return l.unfold(l.parseType(d), l.site(d))
}

func (l *Library) site(d *agda.Definition) *definition {
	if id, ok := l.ids[d.ID]; ok {
		return &l.definitions[id]
	}
	return nil
}

// IsProposition reports whether a type says something of values, as x ≤ y and Vec A n do,
// and List A and ℕ → ℕ do not. Only such a type can single out a definition.
func (l *Library) IsProposition(s *Statement) bool {
	found := false
	s.Type.Walk(func(t *Term) { found = found || l.relates(t) })
	return found && !isSort(s.Conclusion)
}

// relates reports whether t is a family of types that is given a value other than a level.
func (l *Library) relates(t *Term) bool {
	if t.Ref < 0 || len(t.Args) == 0 {
		return false
	}
	family := l.Of(t.Ref)
	return isSort(family.Conclusion) && slices.ContainsFunc(family.Parameters(), func(p *Term) bool {
		return p != unknown && !isSort(p) && p.Name != "Level"
	})
}

func isSort(t *Term) bool { return t.Kind == Constant && namesSort(t.Name) }

func namesSort(name string) bool {
	return name != "" && (name[0] == 'S' || name[0] == 'P') && sorts.MatchString(name)
}

var sorts = regexp.MustCompile(`^(Set|Prop|SSet)ω?[0-9₀-₉]*$`)
