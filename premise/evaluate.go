package premise

import (
	"context"
	"slices"
	"time"

	"example.com/arcline/premise/agda"
)

// A Setting says what a test query is shown. The zero value is the headline setting:
// no body, and nothing that follows in the module or imports it.
type Setting struct {
	// Keep is the share of the body's tokens that is kept, from its start.
	Keep float64 `json:"keep"`
	// SeeLater, NoImports and TypeOnly are as in [Query].
	SeeLater  bool `json:"seeLater"`
	NoImports bool `json:"noImports"`
	TypeOnly  bool `json:"typeOnly"`
}

// Settings lists the headline setting, the same without imports and with the type alone, and
// MLFMF's protocol at several shares of kept body.
func Settings() []Setting {
	all := []Setting{{}, {NoImports: true}, {TypeOnly: true}}
	for _, keep := range []float64{0, 0.1, 0.5, 0.9} {
		all = append(all, Setting{Keep: keep, SeeLater: true})
	}
	return all
}

// queryFrom makes a query of a definition, and returns the references that it lost.
// Training and testing both go through it.
func (x *index) queryFrom(d *agda.Definition, s Setting) (*Query, []int32) {
	q := &Query{Definition: *d, SeeLater: s.SeeLater, NoImports: s.NoImports, TypeOnly: s.TypeOnly}
	q.Body, q.Imports = d.Body.Prefix(s.Keep), nil
	kept := x.refs(q.Body, d.ID)
	return q, slices.DeleteFunc(x.refs(d.Body, d.ID), func(id int32) bool { return has(kept, id) })
}

// Split takes a random fifth of the functions whose bodies name another definition as
// tests. It returns them, and a library in which they have no bodies.
func Split(library agda.Library, seed uint64) (training agda.Library, tests []*agda.Definition) {
	x := newIndex(library, nil, false)
	ids := x.functions()
	shuffle(ids, ^seed)
	for _, m := range library {
		clone := *m
		clone.Definitions = slices.Clone(m.Definitions)
		training = append(training, &clone)
	}
	for _, id := range set(ids[:len(ids)/5]) {
		e := &x.entries[id]
		d := &training[e.module].Definitions[id-x.modules[e.module].from]
		d.Body, d.Imports, tests = nil, nil, append(tests, e.Definition)
	}
	return training, tests
}

// Scores are one method's results in one setting.
type Scores struct {
	Method Method `json:"method"`
	Setting
	// Queries counts the tests that lost a reference.
	Queries int `json:"queries"`
	// Lemma5 is hit@5 on the list of lemmas, over the LemmaQueries tests that lost one.
	LemmaQueries int     `json:"lemmaQueries"`
	Lemma5       float64 `json:"lemma5"`
	// Lemma5InAll is the share of the same tests with a lost lemma among the first five of all names.
	Lemma5InAll float64 `json:"lemma5InAll"`
	// The other scores are of the list of all names, and count every lost reference.
	Hit5       float64 `json:"hit5"`
	Precision5 float64 `json:"precision5"`
	MRR        float64 `json:"mrr"`
	// Rare10 is the share of the lost references to rare lemmas that are in the top ten.
	Rare10 float64 `json:"rare10"`
	// MeanRank is the mean best rank of a lost reference, from 0. If no candidate is one,
	// the rank is that expected with the rest of the library in random order.
	MeanRank float64 `json:"meanRank"`
	// QueryTime is the mean time of finding the candidates and ranking them.
	QueryTime time.Duration `json:"-"`
}

// rareUses is the most training bodies that name a rare lemma.
const rareUses = 5

// Evaluate scores every method on the tests of [Split], in the order of [Methods].
// The model must have been trained on the library that came with them.
func (m *Model) Evaluate(ctx context.Context, tests []*agda.Definition, setting Setting) ([]Scores, error) {
	methods := Methods()
	results, rare := make([][]Scores, len(tests)), make([]int, len(tests))
	isRare := func(id int32) bool { return len(m.index().entries[id].users) <= rareUses }
	err := m.eachQuery(ctx, len(tests), func(s *search, i int) {
		q, answers := m.index().queryFrom(tests[i], setting)
		if len(answers) == 0 {
			return
		}
		for _, id := range answers {
			rare[i] += int(is(isRare(id)))
		}
		lemmas := m.index().lemmasAmong(answers, q)
		start := time.Now()
		s.run(q)
		searching := time.Since(start)
		for _, method := range methods {
			start = time.Now()
			ranking := m.rank(s, method, s.self.bodyRefs)
			r := scoreRanking(ranking, answers, len(s.entries), isRare)
			r.QueryTime = searching + time.Since(start)
			r.LemmaQueries, r.Lemma5, r.Lemma5InAll = min(len(lemmas), 1), hit5(s.lemmas(ranking), lemmas), hit5(ranking, lemmas)
			results[i] = append(results[i], r)
		}
	})
	if err != nil {
		return nil, err
	}
	all := make([]Scores, len(methods))
	for j, method := range methods {
		s, rares := Scores{Method: method, Setting: setting}, 0
		for i, r := range results {
			if r != nil {
				s.Queries, rares, s.QueryTime = s.Queries+1, rares+rare[i], s.QueryTime+r[j].QueryTime
				s.Hit5, s.Precision5, s.MRR = s.Hit5+r[j].Hit5, s.Precision5+r[j].Precision5, s.MRR+r[j].MRR
				s.Rare10, s.MeanRank = s.Rare10+r[j].Rare10, s.MeanRank+r[j].MeanRank
				s.LemmaQueries, s.Lemma5, s.Lemma5InAll = s.LemmaQueries+r[j].LemmaQueries, s.Lemma5+r[j].Lemma5, s.Lemma5InAll+r[j].Lemma5InAll
			}
		}
		n := float64(max(s.Queries, 1))
		s.Hit5, s.Precision5, s.MRR, s.MeanRank = s.Hit5/n, s.Precision5/n, s.MRR/n, s.MeanRank/n
		s.Rare10, s.QueryTime = s.Rare10/float64(max(rares, 1)), s.QueryTime/time.Duration(n)
		n = float64(max(s.LemmaQueries, 1))
		s.Lemma5, s.Lemma5InAll = s.Lemma5/n, s.Lemma5InAll/n
		all[j] = s
	}
	return all, nil
}

// hit5 is 1 if one of some answers is among the first five of a ranking.
func hit5(ranking []scored, answers []int32) float64 {
	return float64(is(slices.ContainsFunc(ranking[:min(len(ranking), 5)], func(r scored) bool { return has(answers, r.id) })))
}

// statementQuery asks for a lemma by the text of its statement, with aliases unfolded and
// variables renamed. It is nil for a definition that is no lemma, states nothing, or that
// other modules cannot or should not use.
func (x *index) statementQuery(id int32) *Query {
	e := &x.entries[id]
	if x.statements == nil || e.plain || e.Private || e.nameless || e.Deprecated != "" || !x.statements.facts[id].proposition {
		return nil
	}
	return &Query{Definition: agda.Definition{Signature: x.statements.Print(x.statements.Of(id).Type)}, TypeOnly: true}
}

// Retrieval is the result of asking for lemmas by their own statements.
type Retrieval struct {
	Statements int `json:"statements"`
	// Exact5 is the share for which the ranker lists that very lemma among the first five.
	Exact5 float64 `json:"exact5"`
}

// EvaluateStatements asks for each test of [Split] that is a lemma by the text of its
// statement, with aliases unfolded and variables renamed. It searches the whole library
// that was split, since an alias may be a test too, and have lost its body.
func (m *Model) EvaluateStatements(ctx context.Context, whole agda.Library, tests []*agda.Definition) (Retrieval, error) {
	m = m.with(whole)
	asked, hits := make([]bool, len(tests)), make([]float64, len(tests))
	err := m.eachQuery(ctx, len(tests), func(s *search, i int) {
		id := m.index().ids[tests[i].ID]
		if q := m.index().statementQuery(id); q != nil {
			s.run(q)
			asked[i], hits[i] = true, hit5(s.lemmas(m.rank(s, Ranker, nil)), []int32{id})
		}
	})
	var r Retrieval
	for i := range tests {
		r.Statements, r.Exact5 = r.Statements+int(is(asked[i])), r.Exact5+hits[i]
	}
	r.Exact5 /= float64(max(r.Statements, 1))
	return r, err
}

// scoreRanking scores one query in a library of some size. Its Rare10 is a count.
func scoreRanking(ranking []scored, answers []int32, size int, isRare func(int32) bool) (s Scores) {
	s.MeanRank = float64(len(ranking)) + float64(size-len(ranking)-len(answers))/float64(len(answers)+1)
	for rank, r := range ranking {
		if !has(answers, r.id) {
			continue
		}
		if s.MRR == 0 {
			s.MRR, s.MeanRank = 1/float64(rank+1), float64(rank)
		}
		if rank < 5 {
			s.Hit5, s.Precision5 = 1, s.Precision5+0.2
		}
		if rank < 10 && isRare(r.id) {
			s.Rare10++
		}
	}
	return s
}
