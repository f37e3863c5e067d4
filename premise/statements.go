package premise

import (
	"strconv"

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
	facts []statementFacts
	keys  []key
	keyID map[uint64]int32
}

type statementFacts struct {
	keys        []int32
	norms       [aspects]float32 // sums of weights
	constants   []int32
	size        int // of the conclusion, in constants
	proposition bool
	rarity      float32 // its own weight as a constant of other statements
}

type key struct {
	aspect   aspect
	weight   float32 // the square of its inverse document frequency
	postings []int32
}

func constantKey(id int32) uint64 { return mix(uint64(id) + 1) }

// eachKey calls use with the keys of a statement, some more than once.
func eachKey(s *statement.Statement, use func(aspect, uint64)) {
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
	form := func(role string, t *statement.Term) {
		use(byForm, hash(role+statement.Skeleton(t, false)))
		use(byForm, hash(role+"="+statement.Skeleton(t, true)))
	}
	form("conclusion", s.Conclusion)
	form("after "+strconv.Itoa(len(s.Hypotheses)), s.Conclusion)
	for _, h := range s.Hypotheses {
		form("hypothesis", h)
	}
	for _, a := range s.Conclusion.Args {
		form("operand", a)
	}
}

func newStatementIndex(x *index, library agda.Library) *statementIndex {
	t := &statementIndex{Library: statement.New(library, x.ids), facts: make([]statementFacts, len(x.entries)), keyID: map[uint64]int32{}}
	for i := range t.facts {
		id := int32(i)
		if len(x.entries[id].Type) == 0 {
			continue
		}
		t.facts[id] = t.factsOf(t.Of(id), func(a aspect, h uint64) {
			k, known := t.keyID[h]
			if !known {
				k, t.keys = int32(len(t.keys)), append(t.keys, key{aspect: a})
				t.keyID[h] = k
			}
			if p := t.keys[k].postings; len(p) == 0 || p[len(p)-1] != id {
				t.keys[k].postings = append(p, id)
			}
		})
	}
	for i := range t.keys {
		idf := math32.Log(float32(len(x.entries)+1) / float32(len(t.keys[i].postings)))
		t.keys[i].weight = idf * idf
	}
	for i := range t.facts {
		t.weigh(&t.facts[i])
		if k := t.constant(int32(i)); k != nil {
			t.facts[i].rarity = k.weight
		}
	}
	return t
}

// factsOf passes each key to add, and then keeps it if the index has it.
func (t *statementIndex) factsOf(s *statement.Statement, add func(aspect, uint64)) (f statementFacts) {
	eachKey(s, func(a aspect, h uint64) {
		add(a, h)
		if k, ok := t.keyID[h]; ok {
			f.keys = append(f.keys, k)
		}
	})
	s.Type.Walk(func(t *statement.Term) {
		if t.Ref >= 0 {
			f.constants = append(f.constants, t.Ref)
		}
	})
	f.keys, f.constants, f.size, f.proposition = set(f.keys), set(f.constants), constantsIn(s.Conclusion), t.IsProposition(s)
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
