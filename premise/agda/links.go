package agda

import (
	"slices"
	"strings"
)

// links say what is defined at each place.
type links struct {
	ids     map[string]string
	renamed map[string]string // from a new name's place to that of the old one

	reexported map[string][]reexport // by module
}

func newLinks() links {
	return links{map[string]string{}, map[string]string{}, map[string][]reexport{}}
}

// learn takes the places of a module that was read before.
func (l links) learn(m *Module) {
	for offset, id := range m.Places {
		l.ids[m.Name+"#"+offset] = id
	}
}

// id returns the ID of what is defined at a place, or "" if that is local.
func (l links) id(place string) string {
	const maxRenamings = 16 // ends a loop, which only a damaged page can have
	for range maxRenamings {
		old, ok := l.renamed[place]
		if !ok {
			break
		}
		place = old
	}
	return l.ids[place]
}

// resolve replaces the places in newly parsed modules with IDs, and fills in their Places
// and instances. They may refer to the modules that were known before.
func (l links) resolve(library, known Library) {
	byName := map[string]*Module{}
	for _, m := range library {
		byName[m.Name], m.Places = m, map[string]string{}
		l.resolveModule(m)
	}
	for _, places := range []map[string]string{l.ids, l.renamed} {
		for place := range places {
			name, offset, _ := strings.Cut(place, "#")
			if m, id := byName[name], l.id(place); m != nil && id != "" {
				m.Places[offset] = id
			}
		}
	}
	l.addInstances(library, known)
}

func (l links) resolveModule(m *Module) {
	for _, d := range m.Definitions {
		l.resolveExpr(d.Type)
		l.resolveExpr(d.Body)
	}
	for i := range m.Applications {
		a := &m.Applications[i]
		if l.resolveExpr(a.Arguments); strings.Contains(a.Module, "#") {
			a.Module = l.id(a.Module)
		}
	}
	m.Mentions = resolveEach(l, m.Mentions, func(m *Mention) *string { return &m.ID })
	m.Fixities = resolveEach(l, m.Fixities, func(f *Fixity) *string { return &f.ID })
	m.Renamings = resolveEach(l, m.Renamings, func(r *Renaming) *string { return &r.ID })
}

func (l links) resolveExpr(e Expr) {
	for i := range e {
		if e[i].Ref != "" {
			e[i].Ref = l.id(e[i].Ref)
		}
	}
}

// resolveEach resolves one field of each item, and drops the items that name nothing.
func resolveEach[T any](l links, items []T, field func(*T) *string) []T {
	for i := range items {
		*field(&items[i]) = l.id(*field(&items[i]))
	}
	return slices.DeleteFunc(items, func(item T) bool { return *field(&item) == "" })
}
