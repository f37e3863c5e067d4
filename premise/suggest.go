package premise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/arcline/premise/agda"
)

// Options say how to suggest.
type Options struct {
	Agda   agda.Program
	Method Method // the ranker if empty
	Count  int    // 10 if 0
	// Check asks Agda which of the best candidates fit, and puts those first.
	Check bool
}

// checked is how many candidates Agda tries, unless more are asked for. Each that fits
// costs a reload of the file.
const checked = 40

func (o Options) method() Method { return cmp.Or(o.Method, Ranker) }
func (o Options) count() int     { return cmp.Or(o.Count, 10) }

// An Answer holds the suggestions for a goal.
type Answer struct {
	Goal        string       `json:"goal"`
	Suggestions []Suggestion `json:"suggestions"`
	// Warning is Agda's error if the file does not type-check. Goal is then the
	// signature of the definition that the hole is in.
	Warning string `json:"warning,omitempty"`
}

// SuggestForType suggests lemmas for a type, or for "name : type". It does not run Agda.
func (m *Model) SuggestForType(text string, o Options) (*Answer, error) {
	r, err := m.Recommender(o.method())
	if err != nil {
		return nil, err
	}
	q := &Query{}
	if fields := strings.Fields(text); len(fields) > 2 && fields[1] == ":" && !strings.ContainsAny(fields[0], "({⦃") {
		q.Path, text = fields[0], strings.Join(fields[2:], " ")
	}
	q.Type = m.index.parseType(text, nil)
	if !slices.ContainsFunc(q.Type, func(a agda.Atom) bool { return a.Ref != "" || a.Text == "→" || a.Text == "->" }) {
		return nil, fmt.Errorf("the type %q names nothing in the library; put spaces around operators", text)
	}
	return &Answer{Goal: text, Suggestions: r.Recommend(q, o.count())}, nil
}

// Suggest suggests lemmas for the first hole on a line of a source file. The file and
// its imports are read afresh, and need not be in the model.
func (m *Model) Suggest(ctx context.Context, path string, line int, o Options) (*Answer, error) {
	if _, err := m.Recommender(o.method()); err != nil {
		return nil, err
	}
	module, library, err := o.Agda.ReadFile(ctx, path)
	if err != nil {
		return nil, err
	}
	d, err := definitionWithHole(module, line)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, line, err)
	}
	answer := &Answer{}
	answer.Goal, err = o.Agda.Goal(ctx, path, line)
	if _, refused := errors.AsType[*agda.Error](err); refused && !o.Check {
		answer.Goal, answer.Warning = d.Signature, err.Error()
	} else if err != nil {
		return nil, err
	}
	m = m.with(library)
	s := newSearch(m.index)
	ranking := m.rankForHole(s, d, answer.Goal, o.method())
	if !o.Check {
		answer.Suggestions = s.suggestions(ranking, o.count())
		return answer, nil
	}
	answer.Suggestions = s.suggestions(ranking, max(o.count(), checked))
	if err := check(ctx, o.Agda, path, line, module.Name, d, answer.Suggestions); err != nil {
		return nil, err
	}
	answer.Suggestions = answer.Suggestions[:min(len(answer.Suggestions), o.count())]
	return answer, nil
}

func definitionWithHole(m *agda.Module, line int) (*agda.Definition, error) {
	var lines []int
	for _, h := range m.Holes {
		if lines = append(lines, h.Line); line < h.Line || line > h.LastLine {
			continue
		}
		if i := slices.IndexFunc(m.Definitions, func(d agda.Definition) bool { return d.ID == h.Definition }); i >= 0 {
			return &m.Definitions[i], nil
		}
		return nil, errors.New("the hole is in no definition")
	}
	if lines == nil {
		return nil, errors.New("no hole on this line, or in the file; write ? where a term is missing")
	}
	return nil, fmt.Errorf("no hole on this line; lines with holes: %s", strings.Trim(fmt.Sprint(slices.Compact(lines)), "[]"))
}

// rankForHole averages the scores of four queries. The signature and the goal each give
// the type of two. Two hide the imports, since finished modules import all that they use
// and this one may not yet. Two hide the body, since a lemma may be needed twice.
func (m *Model) rankForHole(s *search, d *agda.Definition, goal string, method Method) []scored {
	const again = 0.25 // the weight of what is written already, much of which is patterns
	written := s.refs(d.Body, d.ID)
	types := [2]agda.Expr{d.Type, s.parseType(goal, set(slices.Concat(s.refs(d.Type, d.ID), written)))}
	dependents, sums := s.dependents(d.ID), map[int32]float32{}
	for i := range 4 {
		q := &Query{Definition: *d, NoImports: i < 2}
		if q.Type = types[i%2]; i == 0 || i == 3 {
			q.Body = nil
		}
		m.search(s, q)
		for _, r := range m.rank(s, method, dependents) {
			if has(written, r.id) {
				r.score *= again
			}
			sums[r.id] += r.score / 4
		}
	}
	var ranking []scored
	for id, score := range sums {
		ranking = append(ranking, scored{id, score})
	}
	slices.SortFunc(ranking, byScore)
	return ranking
}

// check sets each suggestion's Fit, and sorts by it.
func check(ctx context.Context, p agda.Program, path string, line int, module string, d *agda.Definition, all []Suggestion) error {
	names := make([]agda.Name, len(all))
	for i, s := range all {
		if names[i] = (agda.Name{Module: s.Module, Path: s.Name}); s.Module == module {
			names[i] = agda.Name{Path: s.Name}
			// Inside a module, that module's name is not yet in scope.
			for _, part := range strings.Split(strings.TrimSuffix(d.Path, d.Name()), ".") {
				rest, inside := strings.CutPrefix(names[i].Path, part+".")
				if !inside {
					break
				}
				names[i].Path = rest
			}
		}
	}
	fits, err := p.Check(ctx, path, line, names)
	if err != nil {
		return err
	}
	for i := range all {
		all[i].Fit = fits[i]
	}
	order := []agda.Fit{agda.Solves, agda.Fits, agda.MayFit, agda.Unchecked, agda.Misfits}
	slices.SortStableFunc(all, func(a, b Suggestion) int { return slices.Index(order, a.Fit) - slices.Index(order, b.Fit) })
	return nil
}
