package premise

import (
	"slices"
	"strings"

	"example.com/arcline/premise/agda"
)

// importFor returns the statement that the query's module needs to name a definition by
// its path, or "".
func (s *search) importFor(e *entry) string {
	outer, _, nested := strings.Cut(e.Path, ".")
	if m := s.self.module; m == e.module || m >= 0 && s.brings(m, e, outer, map[int32]bool{}) {
		return ""
	}
	if nested {
		outer = "module " + outer
	}
	return "open import " + s.modules[e.module].Name + " using (" + outer + ")"
}

// brings reports whether a module's imports lead to e under some name. Those of the
// query's module must precede it, and those of any other must be public.
func (s *search) brings(module int32, e *entry, name string, seen map[int32]bool) bool {
	if module == e.module {
		return true
	} else if seen[module] {
		return false
	}
	seen[module] = true
	for _, i := range s.modules[module].Imports {
		inForce := i.Public
		if module == s.self.module {
			inForce = i.Line < s.self.Line
		}
		if next, ok := s.moduleID[i.Module]; ok && inForce && i.Brings(name) && s.brings(next, e, name, seen) {
			return true
		}
	}
	return false
}

// linkByUse links a type in a model that has no statements. Each word that no binder declares is taken
// for the definition of that name, or of an operator with that part, that is one of the
// hints or else is in the most types.
func (x *index) linkByUse(typ agda.Expr, hints []int32) agda.Expr {
	typ = slices.Clone(typ)
	best := map[string]scored{}
	for _, a := range typ {
		best[a.Text] = scored{id: -1}
	}
	binding := false
	for i, a := range typ {
		if binding = a.Text == "∀" || a.Text == "forall" || a.Text == "λ" || binding && !strings.Contains(": → ->", a.Text); binding {
			delete(best, a.Text)
		}
		for j := i - 1; a.Text == ":" && j >= 0 && typ[j].Text != "("; j-- {
			delete(best, typ[j].Text)
		}
	}
	for _, reserved := range []string{"(", ")", "{}", ":", "→", "->", "_"} {
		delete(best, reserved)
	}
	for i := range x.entries {
		e := &x.entries[i]
		hinted := has(hints, int32(i))
		score := float32(1+len(e.typeUsers)) + is(hinted)*float32(len(x.entries))
		for _, word := range append(strings.Split(e.Name(), "_"), e.Name(), e.Path, e.ID) {
			// A lone letter is more likely a variable that nothing binds.
			letter := len(word) == 1 && word != strings.ToUpper(word) && !hinted
			if b, ok := best[word]; ok && score > b.score && !letter {
				best[word] = scored{int32(i), score}
			}
		}
	}
	for i, a := range typ {
		if b := best[a.Text]; b.score > 0 {
			typ[i].Ref = x.entries[b.id].ID
		}
	}
	return typ
}
