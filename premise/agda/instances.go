package agda

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A reexport is a function that a module without parameters lists in an open ... public.
type reexport struct {
	place, name string
	line        int
}

func reexports(tokens []token) (all []reexport) {
	if find(tokens, "public") == len(tokens) || find(tokens, "hiding") < len(tokens) {
		return nil
	}
	for i := find(tokens, "using", "renaming"); i < len(tokens); i++ {
		if t := tokens[i]; kinds[t.class] == Function {
			if i+2 < len(tokens) && tokens[i+1].is("to") {
				i += 2
			}
			all = append(all, reexport{t.link, tokens[i].text, t.line})
		}
	}
	return all
}

// An instantiator gives a module its own definition of each generic lemma that it re-exports.
// Agda infers what the lemma's record fields stand for, and no page says so. They are read by name.
type instantiator struct {
	definitions map[string]Definition
	modules     map[string]*Module // by the ID of each definition
}

// addInstances gives newly resolved modules their instances, and links their uses to those.
func (l links) addInstances(fresh, known Library) {
	in, all := instantiator{map[string]Definition{}, map[string]*Module{}}, known.With(fresh)
	if slices.ContainsFunc(fresh, func(m *Module) bool { return l.reexported[m.Name] != nil }) {
		for _, m := range all {
			for _, d := range m.Definitions {
				in.definitions[d.ID], in.modules[d.ID] = d, m
			}
		}
	}
	for _, m := range fresh {
		if l.reexported[m.Name] == nil {
			continue
		}
		operators := in.operatorsOf(m)
		for _, r := range l.reexported[m.Name] {
			if d, ok := in.instance(m, operators, l.id(r.place), r); ok {
				m.Definitions = append(m.Definitions, d)
			}
		}
		slices.SortStableFunc(m.Definitions, func(a, b Definition) int { return cmp.Compare(a.Line, b.Line) })
	}
	linkInstances(fresh, all)
}

// abstract reports whether an atom names a member of a record.
func (in instantiator) abstract(a Atom) bool {
	d := in.definitions[a.Ref]
	return d.Kind != Constructor && in.definitions[d.Parent].Kind == Record
}

func stem(a Atom) string { return strings.Trim(a.Text, "_") }

// operatorsOf returns the IDs of the concrete operators in a module's types, by their stems.
func (in instantiator) operatorsOf(m *Module) map[string]string {
	operators := map[string]string{}
	for _, d := range slices.Backward(m.Definitions) { // the first use wins
		for _, a := range d.Type {
			if strings.HasSuffix(a.Ref, "._"+stem(a)+"_") && !in.abstract(a) {
				operators[stem(a)] = a.Ref
			}
		}
	}
	return operators
}

// given returns what m passes to a module in the place where origin passes it some field,
// as _≡_ for _≈_ to the module of algebraic laws.
func given(m, origin *Module, field Atom) (Atom, bool) {
	for _, theirs := range origin.Applications {
		for _, ours := range m.Applications {
			if ours.Module == theirs.Module && len(theirs.Arguments) == 1 && theirs.Arguments[0].Ref == field.Ref && len(ours.Arguments) > 0 {
				last := ours.Arguments[len(ours.Arguments)-1]
				return last, last.Ref != ""
			}
		}
	}
	return Atom{}, false
}

var word = regexp.MustCompile(`[^\s(){}]+`)

// instance restates a generic lemma with m's operators, or reports that it cannot be sure of them.
func (in instantiator) instance(m *Module, operators map[string]string, id string, r reexport) (Definition, bool) {
	generic := in.definitions[id]
	d := Definition{ID: m.Name + "." + r.name, Path: r.name, Kind: Function, Line: r.line, Type: slices.Clone(generic.Type), Instantiates: id}
	if _, taken := in.definitions[d.ID]; taken || generic.Parameters == nil || generic.Operators != nil {
		return d, false
	}
	texts, stems, swapped := map[string]string{}, map[string]bool{}, false
	for i, a := range d.Type {
		if slices.Contains(generic.Parameters, a.Text) {
			return d, false
		} else if !in.abstract(a) {
			continue
		}
		value, ok := given(m, in.modules[id], a)
		if !ok {
			value.Text = renamedStem(stem(a), generic.Name(), r.name)
			value.Ref, stems[stem(a)], swapped = operators[value.Text], true, swapped || value.Text != stem(a)
		}
		if value.Ref == "" {
			return d, false
		}
		texts[a.Text] = strings.Replace(a.Text, stem(a), stem(value), 1)
		d.Type[i] = Atom{texts[a.Text], value.Ref}
	}
	d.Signature = word.ReplaceAllStringFunc(generic.Signature, func(w string) string { return cmp.Or(texts[w], w) })
	// Where one operator gives way to its dual, another may have been flipped with it.
	return d, len(stems) == 1 || len(stems) > 1 && !swapped
}

// renamedStem returns what an operator becomes when a lemma is renamed, or "" if the names do not tell.
func renamedStem(operator, old, renamed string) string {
	before, behind, found := strings.Cut(old, operator)
	if old == renamed || found && strings.Contains(renamed, operator) {
		return operator
	}
	rest, starts := strings.CutPrefix(renamed, before)
	if rest, ends := strings.CutSuffix(rest, behind); found && starts && ends {
		return rest
	}
	return ""
}

// linkInstances makes a body's use of a generic lemma name the instance that its module has
// above it, or else the only one that its imports have.
func linkInstances(fresh, all Library) {
	type use struct{ module, name, generic string }
	instances, generics := map[use]Definition{}, map[string]bool{}
	for _, m := range all {
		for i := range m.Definitions {
			if d := &m.Definitions[i]; d.Instantiates != "" {
				instances[use{m.Name, d.Path, d.Instantiates}], generics[d.Instantiates] = *d, true
			}
		}
	}
	for _, m := range fresh {
		for _, d := range m.Definitions {
			for i, a := range d.Body {
				if !generics[a.Ref] {
					continue
				}
				var found []string
				for _, imported := range m.Imports {
					name := a.Text[strings.LastIndexByte(a.Text, '.')+1:]
					if e, ok := instances[use{imported.Module, name, a.Ref}]; ok && (name != a.Text || imported.Brings(name)) && !slices.Contains(found, e.ID) {
						found = append(found, e.ID)
					}
				}
				if own, ok := instances[use{m.Name, a.Text, a.Ref}]; ok && own.Line < d.Line {
					d.Body[i].Ref = own.ID
				} else if len(found) == 1 {
					d.Body[i].Ref = found[0]
				}
			}
		}
	}
}
