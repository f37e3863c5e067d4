package statement

import (
	"slices"

	"example.com/arcline/premise/agda"
)

// A construction is a definition by one equation whose right side is a record expression.
type construction struct {
	patterns []string
	record   string           // the ID of its type
	fields   map[string]items // by ID
	opened   []opening        // by its where clause
}

// An opening brings the fields of a value into scope.
type opening struct {
	record string
	value  agda.Expr
}

// readConstruction returns nil if a definition is none.
func (l *Library) readConstruction(id int32) *construction {
	patterns, right := l.readEquation(id)
	if right = joinLines(right); len(right) < 2 || !is(right[0], "record") {
		return nil
	}
	r := &construction{patterns: patterns, fields: map[string]items{}}
	row, _ := inside(right[1])
	for row = joinLines(row); len(row) > 0; row = after(row, find(row, ";")) {
		if assignment := row[:find(row, ";")]; len(assignment) > 2 && is(assignment[1], "=") {
			if field, ok := l.ids[assignment[0][0].Ref]; ok {
				r.record, r.fields[assignment[0][0].Ref] = l.definitions[field].Parent, assignment[2:]
			}
		}
	}
	for row = after(right, find(right, "open")); len(row) > 1; row = after(row, find(row, "open")) {
		r.opened = append(r.opened, opening{row[0][0].Ref, row[1]})
	}
	return r
}

// joinLines undoes the layout of a record expression, whose lines start as no bracket can,
// or with its braces.
func joinLines(row items) (joined items) {
	for _, item := range row {
		line, braces := inside(item)
		if !braces && len(line) > 0 && (is(line[0], ";", "record", "where", "open") || len(line[0]) > 1 && line[0][1].Text == "{}") {
			joined = append(joined, joinLines(line)...)
		} else {
			joined = append(joined, item)
		}
	}
	return joined
}

// project returns a field of a value that unfolds to a construction, or nil.
func (u *unfolder) project(field *definition, value *Term, s *scope) *Term {
	for value.Means != nil {
		value = value.Means
	}
	if value.Ref < 0 || u.depth == maxDepth || u.unfoldings == maxUnfoldings {
		return nil
	}
	d := &u.definitions[value.Ref]
	if !slices.Contains(d.Body, agda.Atom{Text: "record"}) {
		return nil
	}
	r := u.readConstruction(value.Ref)
	if r == nil || r.record != field.Parent || len(value.Args) < len(r.patterns) {
		return nil
	}
	u.depth, u.unfoldings = u.depth+1, u.unfoldings+1
	defer func() { u.depth-- }()
	inner, _ := u.enter(d, r.patterns, value.Args, s)
	p := parser{Library: u.Library, bound: slices.Concat(d.Parameters, r.patterns)}
	for _, o := range r.opened {
		inner = inner.with(openedName(o.record), u.eval(p.parse(o.value), inner))
	}
	if text, given := r.fields[field.ID]; given {
		return u.eval(p.typ(text), inner)
	}
	// Agda infers a field that is left out. Where one kind of record is made from another, it
	// is taken to be that one's of the same name. Within a kind it may well be changed, as by flipping.
	for _, o := range r.opened {
		if namesake, ok := u.ids[o.record+"."+field.Name()]; ok && o.record != r.record {
			return u.project(&u.definitions[namesake], inner.lookUp(openedName(o.record)), inner)
		}
	}
	return nil
}

// openedName is that under which a scope holds the opened value of a record type. No variable has it.
func openedName(record string) string { return "open " + record }
