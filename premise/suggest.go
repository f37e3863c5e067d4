package premise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/arcline/premise/agda"
	"example.com/arcline/premise/internal/statement"
)

// Options say how to suggest.
type Options struct {
	Agda   agda.Program
	Method Method // the ranker if empty
	Count  int    // 10 if 0
	// All lists every name. Otherwise only lemmas are listed: no constructor, data type,
	// record or reasoning combinator, none of the most used names, and nothing in the goal.
	All bool
	// Check asks Agda which of the best candidates fit, and puts those first.
	Check bool
}

// checked is how many candidates Agda tries, unless more are asked for. Each that fits
// costs a reload of the file.
const checked = 40

// checkedOthers is how many names it tries that are no lemmas. They are listed if they solve the goal.
const checkedOthers = 5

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
	if err := o.method().validate(); err != nil {
		return nil, err
	}
	q := &Query{unlinked: true}
	if fields := strings.Fields(text); len(fields) > 2 && fields[1] == ":" && !strings.ContainsAny(fields[0], "({⦃") {
		q.Path, text = fields[0], strings.Join(fields[2:], " ")
	}
	if q.Type = agda.ParseExpr(text); len(q.Type) > statement.MaxAtoms {
		return nil, fmt.Errorf("the type has more than %d words and brackets", statement.MaxAtoms)
	}
	s := m.searches.Get().(*search)
	defer m.searches.Put(s)
	ranking := m.rankQuery(s, q, o.method())
	if !slices.ContainsFunc(s.self.Type, func(a agda.Atom) bool { return a.Ref != "" || a.Text == "→" || a.Text == "->" }) {
		return nil, fmt.Errorf("the type %q names nothing in the library; put spaces around operators", text)
	}
	if !o.All {
		ranking = s.lemmas(ranking)
	}
	return &Answer{Goal: text, Suggestions: s.suggestions(ranking, o.count())}, nil
}

// Suggest suggests lemmas for the first hole on a line of a source file. The file, and
// any import that the model lacks or has an older text of, are read afresh.
func (m *Model) Suggest(ctx context.Context, path string, line int, o Options) (*Answer, error) {
	return suggest(ctx, func() (*Model, error) { return m, nil }, path, line, o)
}

// LoadAndSuggest is [Load] and then [Model.Suggest], but loads the model while Agda checks the file.
func LoadAndSuggest(ctx context.Context, model, path string, line int, o Options) (*Answer, error) {
	return suggest(ctx, func() (*Model, error) { return Load(model) }, path, line, o)
}

func suggest(ctx context.Context, load func() (*Model, error), path string, line int, o Options) (*Answer, error) {
	if err := o.method().validate(); err != nil {
		return nil, err
	}
	load = sync.OnceValues(load)
	opening, stop := context.WithCancel(ctx)
	defer stop()
	known := func() agda.Library {
		m, err := load()
		if err != nil {
			stop()
			return nil
		}
		return m.library
	}
	go known()
	file, openErr := o.Agda.Open(opening, path, line, known)
	m, err := load()
	if err = cmp.Or(err, openErr); err != nil {
		return nil, err
	}
	d, err := definitionWithHole(file.Module, line)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, line, err)
	}
	answer := &Answer{Goal: file.Goal}
	if file.Refusal != nil && o.Check {
		return nil, file.Refusal
	} else if file.Refusal != nil {
		answer.Goal, answer.Warning = d.Signature, file.Refusal.Error()
	}
	m = m.with(file.Changed)
	s := newSearch(m.index())
	all, lemmas := m.rankForHole(s, d, m.inContext(answer.Goal, file.Context), o.method())
	if o.All {
		lemmas = all
	}
	if !o.Check {
		answer.Suggestions = s.suggestions(lemmas, o.count())
		return answer, nil
	}
	listed := s.suggestions(lemmas, max(o.count(), checked))
	others := s.suggestions(slices.DeleteFunc(slices.Clone(all), func(r scored) bool { return slices.Contains(lemmas, r) }), checkedOthers)
	tried := slices.Concat(listed, others)
	if err := check(ctx, o.Agda, path, line, file.Module.Name, d, tried); err != nil {
		return nil, err
	}
	tried = slices.Concat(tried[:len(listed)], slices.DeleteFunc(tried[len(listed):], func(s Suggestion) bool { return s.Fit != agda.Solves }))
	order := []agda.Fit{agda.Solves, agda.Fits, agda.MayFit, agda.FitsAny, agda.Unchecked, agda.Misfits}
	slices.SortStableFunc(tried, func(a, b Suggestion) int { return slices.Index(order, a.Fit) - slices.Index(order, b.Fit) })
	answer.Suggestions = tried[:min(len(tried), o.count())]
	return answer, nil
}

// inContext binds a goal's variables, whose types tell what its operators are, and what is assumed.
func (m *Model) inContext(goal string, context []string) string {
	if !m.statements || len(context) == 0 {
		return goal
	}
	return "(" + strings.Join(context, ") (") + ") → " + goal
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
// It returns the ranking of all names, and that of lemmas.
func (m *Model) rankForHole(s *search, d *agda.Definition, goal string, method Method) (all, lemmas []scored) {
	const again = 0.25 // the weight of what is written already, much of which is patterns
	written := s.refs(d.Body, d.ID)
	dependents, sums, listed := s.dependents(d.ID), map[int32]float32{}, map[int32]bool{}
	for i := range 4 {
		q := &Query{Definition: *d, NoImports: i < 2}
		if i%2 == 1 {
			q.Type, q.unlinked, q.hints = agda.ParseExpr(goal), true, set(slices.Concat(s.refs(d.Type, d.ID), written))
		}
		if i == 0 || i == 3 {
			q.Body = nil
		}
		s.run(q)
		for _, r := range m.rank(s, method, dependents) {
			if has(written, r.id) {
				r.score *= again
			}
			if _, judged := listed[r.id]; !judged || q.unlinked { // the goal has the last word
				listed[r.id] = s.listed(r.id)
			}
			sums[r.id] += r.score / 4
		}
	}
	for id, score := range sums {
		all = append(all, scored{id, score})
	}
	slices.SortFunc(all, byScore)
	all = s.replaceDeprecated(all, dependents)
	return all, slices.DeleteFunc(slices.Clone(all), func(r scored) bool { return !listed[r.id] })
}

// check sets each suggestion's Fit.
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
	return nil
}
