package premise

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/chewxy/math32"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/premise/agda"
)

// An index is a library with its inverted lists. Definitions are numbered by module and
// then by line, and every list of them is sorted, so what a query must not see is a range.
type index struct {
	entries  []entry
	ids      map[string]int32
	modules  []module
	moduleID map[string]int32
	moduleOf []int32          // each entry's, packed for scanning lists
	lengths  [views][]float32 // the roots of each entry's norms, likewise
	terms    []term
	termID   map[termKey]int32
	children map[string][]int32
	bags     [bagKinds]map[uint64][]int32
	popular  []int32
	vectors  *corpus.Vectors
	// statements is nil in a model whose ranker was trained without them.
	statements *statementIndex
}

// An entry is a definition, or a query, in numbers.
type entry struct {
	*agda.Definition
	module, parent             int32 // -1 if there is none
	row                        int32 // in the learned tables, or -1
	nameless, nested, operator bool
	plain                      bool  // it is no lemma, whatever the goal
	replacement                int32 // if it is deprecated, or -1
	terms                      []int32
	norms                      [views]float32 // sums of squared weights
	words                      []int32        // the name's and the type's, as a sorted multiset
	meaning                    []float32      // their unit mean vector
	bags                       [bagKinds]bag
	typeRefs                   []int32
	conclusion                 []int32
	bodyRefs                   []int32
	users                      []int32 // whose bodies name it
	typeUsers                  []int32
}

type module struct {
	*agda.Module
	from, to           int32
	imports, importers []int32
	exports            []int32
}

type termKey struct {
	view view
	text string
}

type term struct {
	termKey
	hash     uint64
	weight   float32 // the square of its inverse document frequency
	word     int32   // the byName term of the same text, or itself
	vector   []float32
	postings []int32
}

// newIndex indexes a library's names and references and, if asked, its statements beside those.
func newIndex(library agda.Library, vectors *corpus.Vectors, statements bool) *index {
	n := countDefinitions(library)
	x := &index{
		entries: make([]entry, 0, n), ids: make(map[string]int32, n), moduleID: map[string]int32{},
		termID: make(map[termKey]int32, 2*n), children: map[string][]int32{}, vectors: vectors,
	}
	for i, m := range library {
		from := int32(len(x.entries))
		for j := range m.Definitions {
			d := &m.Definitions[j]
			x.ids[d.ID] = int32(len(x.entries))
			x.entries, x.moduleOf = append(x.entries, entry{Definition: d, module: int32(i), row: -1}), append(x.moduleOf, int32(i))
		}
		x.moduleID[m.Name] = int32(i)
		x.modules = append(x.modules, module{Module: m, from: from, to: int32(len(x.entries))})
	}
	var reading sync.WaitGroup
	defer reading.Wait()
	if statements {
		reading.Go(func() { x.statements = newStatementIndex(library, x.ids) })
	}
	for id, m := range x.moduleOf {
		x.addTerms(int32(id), library[m].Name)
	}
	x.weighTerms()
	for kind := range x.bags {
		x.bags[kind] = map[uint64][]int32{}
	}
	for i := range x.entries {
		x.link(int32(i))
	}
	for i := range x.modules {
		x.linkModule(int32(i))
	}
	slices.SortStableFunc(x.popular, func(a, b int32) int { return cmp.Compare(len(x.entries[b].users), len(x.entries[a].users)) })
	for i := range x.entries {
		x.entries[i].replacement = x.replacementOf(&x.entries[i])
	}
	x.markPlain()
	return x
}

func countDefinitions(library agda.Library) (n int) {
	for _, m := range library {
		n += len(m.Definitions)
	}
	return n
}

func (x *index) addTerms(id int32, module string) {
	e := &x.entries[id]
	describe(module, e.Definition, func(v view, text string) {
		t, known := x.termID[termKey{v, text}]
		if !known {
			t = int32(len(x.terms))
			x.termID[termKey{v, text}] = t
			x.terms = append(x.terms, term{termKey: termKey{v, text}, hash: mix(hash(text) + uint64(v)), word: t})
		}
		if p := x.terms[t].postings; len(p) == 0 || p[len(p)-1] != id {
			x.terms[t].postings = append(p, id)
		}
		e.terms = append(e.terms, t)
	})
}

func (x *index) weighTerms() {
	for i := range x.terms {
		t := &x.terms[i]
		idf := math32.Log(float32(len(x.entries)+1) / float32(len(t.postings)))
		if t.weight = idf * idf; t.view != byName && t.view != byTypeWords {
			continue
		}
		if same, ok := x.termID[termKey{byName, t.text}]; ok {
			t.word = same
		}
		if x.vectors != nil {
			if id := x.vectors.Words.ID(corpus.Key(t.text)); id != corpus.Unknown {
				t.vector = x.vectors.At(id)
			}
		}
	}
}

// complete fills in what follows from an entry's definition and its list of terms.
func (x *index) complete(e *entry) {
	for _, id := range e.terms {
		if t := &x.terms[id]; t.view == byName || t.view == byTypeWords {
			e.words = append(e.words, t.word)
		}
	}
	slices.Sort(e.words)
	e.terms = set(e.terms)
	for _, id := range e.terms {
		t := &x.terms[id]
		e.norms[t.view] += t.weight
		if t.vector != nil {
			if e.meaning == nil {
				e.meaning = make([]float32, len(t.vector))
			}
			kernel.Axpy(e.meaning, sqrt(t.weight), t.vector)
		}
	}
	kernel.Normalize(e.meaning)
	e.typeRefs, e.conclusion, e.bodyRefs = x.refs(e.Type, e.ID), x.refs(e.Type.Conclusion(), e.ID), x.refs(e.Body, e.ID)
	name := e.Name()
	e.bags, e.parent = bagsOf(e.Definition), -1
	e.nameless, e.nested, e.operator = name == "_", name != e.Path, strings.HasPrefix(name, "_") || strings.HasSuffix(name, "_")
	if parent, ok := x.ids[e.Parent]; ok {
		e.parent = parent
	}
}

// refs returns the definitions that an expression names, other than self.
func (x *index) refs(e agda.Expr, self string) (ids []int32) {
	for _, a := range e {
		if a.Ref == "" || a.Ref == self {
			continue
		}
		if id, ok := x.ids[a.Ref]; ok {
			ids = append(ids, id)
		}
	}
	return set(ids)
}

func (x *index) link(id int32) {
	e := &x.entries[id]
	x.complete(e)
	for v, norm := range e.norms {
		x.lengths[v] = append(x.lengths[v], sqrt(norm))
	}
	for _, r := range e.bodyRefs {
		x.entries[r].users = append(x.entries[r].users, id)
	}
	for _, r := range e.typeRefs {
		x.entries[r].typeUsers = append(x.entries[r].typeUsers, id)
	}
	if e.Parent != "" {
		x.children[e.Parent] = append(x.children[e.Parent], id)
	}
	for kind, b := range e.bags {
		x.bags[kind][b.sum] = append(x.bags[kind][b.sum], id)
	}
	x.popular = append(x.popular, id)
}

func (x *index) linkModule(id int32) {
	m := &x.modules[id]
	for _, i := range m.Imports {
		if other, ok := x.moduleID[i.Module]; ok {
			m.imports = append(m.imports, other)
			x.modules[other].importers = append(x.modules[other].importers, id)
			if i.Public {
				m.exports = append(m.exports, other)
			}
		}
	}
	// A body's own imports count towards cycles only: they would give the body away.
	for _, d := range m.Definitions {
		for _, name := range d.Imports {
			if other, ok := x.moduleID[name]; ok {
				x.modules[other].importers = append(x.modules[other].importers, id)
			}
		}
	}
}

// sqrt compiles to one instruction, where math32.Sqrt is a call.
func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// ratio is a/b, or 0 if b is.
func ratio(a, b float32) float32 {
	if b == 0 {
		return 0
	}
	return a / b
}
