package premise

import (
	"github.com/chewxy/math32"

	"example.com/arcline/premise/agda"
	"example.com/arcline/premise/internal/statement"
)

// An aspect is one way to describe a statement by keys.
type aspect uint8

const (
	byConstant aspect = iota // the definitions that it names
	byEdge                   // each name with the name of an argument
	byForm                   // its conclusion, hypotheses and their operands, up to renaming
	aspects
)

// A statementIndex holds each definition's statement, and inverted lists of their keys.
type statementIndex struct {
	*statement.Library
	facts   []statementFacts
	lengths [aspects][]float32 // the roots of the facts' norms, packed for scanning lists
	keys    []key
	keyID   map[uint64]int32
}

type statementFacts struct {
	keys        []int32
	norms       [aspects]float32 // sums of weights
	constants   []int32
	size        int    // of the conclusion, in constants
	form        uint64 // of the conclusion, whatever its names
	proposition bool
	rarity      float32 // its own weight as a constant of other statements
}

type key struct {
	aspect   aspect
	weight   float32 // the square of its inverse document frequency
	postings []int32
}

func constantKey(id int32) uint64 { return mix(uint64(id) + 1) }

type hashedKey struct {
	aspect aspect
	hash   uint64
}

// keysOf returns the keys of a statement, some more than once.
func keysOf(s *statement.Statement) (keys []hashedKey) {
	use := func(a aspect, h uint64) { keys = append(keys, hashedKey{a, h}) }
	label := func(t *statement.Term) uint64 {
		if t.Kind == statement.Constant {
			return hash(t.Name)
		}
		return uint64(t.Kind)
	}
	s.Type.Walk(func(t *statement.Term) {
		if t.Ref >= 0 {
			use(byConstant, constantKey(t.Ref))
		}
		if t.Kind != statement.Constant {
			return
		}
		own := label(t)
		whole := own
		for i, a := range t.Args {
			use(byEdge, mix(own+uint64(i))+label(a))
			whole = mix(whole + label(a))
		}
		use(byEdge, whole)
	})
	form := func(role uint64, t *statement.Term) {
		use(byForm, mix(role+statement.Skeleton(t, false)))
		use(byForm, mix(^role+statement.Skeleton(t, true)))
	}
	const conclusion, hypothesis, operand, afterHypotheses = 0, 1, 2, 3
	form(conclusion, s.Conclusion)
	form(afterHypotheses+uint64(len(s.Hypotheses)), s.Conclusion)
	for _, h := range s.Hypotheses {
		form(hypothesis, h)
	}
	for _, a := range s.Conclusion.Args {
		form(operand, a)
	}
	return keys
}

func newStatementIndex(library agda.Library, ids map[string]int32) *statementIndex {
	n := countDefinitions(library)
	t := &statementIndex{Library: statement.New(library, ids), facts: make([]statementFacts, n), keyID: make(map[uint64]int32, 4*n)}
	hashed := make([][]hashedKey, n)
	t.Each(func(id int32, d *agda.Definition) {
		if len(d.Type) > 0 {
			t.facts[id], hashed[id] = t.factsOf(t.Of(id)), keysOf(t.Of(id))
		}
	})
	for id, keys := range hashed {
		for _, h := range keys {
			t.post(h, int32(id))
		}
	}
	for i := range t.keys {
		idf := math32.Log(float32(n+1) / float32(len(t.keys[i].postings)))
		t.keys[i].weight = idf * idf
	}
	for i := range t.facts {
		t.weigh(&t.facts[i])
		for a, norm := range t.facts[i].norms {
			t.lengths[a] = append(t.lengths[a], sqrt(norm))
		}
		if k := t.constant(int32(i)); k != nil {
			t.facts[i].rarity = k.weight
		}
	}
	return t
}

// post gives a definition a key. Definitions must come in order.
func (t *statementIndex) post(h hashedKey, id int32) {
	k, known := t.keyID[h.hash]
	if !known {
		k, t.keys = int32(len(t.keys)), append(t.keys, key{aspect: h.aspect})
		t.keyID[h.hash] = k
	}
	if p := t.keys[k].postings; len(p) == 0 || p[len(p)-1] != id {
		t.keys[k].postings, t.facts[id].keys = append(p, id), append(t.facts[id].keys, k)
	}
}

// goalFacts are those of a statement outside the index, with such of its keys as that has.
func (t *statementIndex) goalFacts(s *statement.Statement) statementFacts {
	f := t.factsOf(s)
	for _, h := range keysOf(s) {
		if k, ok := t.keyID[h.hash]; ok {
			f.keys = append(f.keys, k)
		}
	}
	f.keys = set(f.keys)
	t.weigh(&f)
	return f
}

// factsOf leaves out the keys and their norms.
func (t *statementIndex) factsOf(s *statement.Statement) (f statementFacts) {
	s.Type.Walk(func(t *statement.Term) {
		if t.Ref >= 0 {
			f.constants = append(f.constants, t.Ref)
		}
	})
	f.constants, f.size, f.proposition = set(f.constants), constantsIn(s.Conclusion), t.IsProposition(s)
	f.form = statement.Skeleton(s.Conclusion, false)
	return f
}

func (t *statementIndex) weigh(f *statementFacts) {
	for _, k := range f.keys {
		f.norms[t.keys[k].aspect] += t.keys[k].weight
	}
}

// constant returns the key of a definition that statements name, or nil.
func (t *statementIndex) constant(id int32) *key {
	if k, ok := t.keyID[constantKey(id)]; ok {
		return &t.keys[k]
	}
	return nil
}

func constantsIn(t *statement.Term) (n int) {
	t.Walk(func(t *statement.Term) { n += int(is(t.Kind == statement.Constant)) })
	return n
}
