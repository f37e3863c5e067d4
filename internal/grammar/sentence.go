package grammar

import (
	"slices"

	"example.com/arcline/syntax"
)

// A Sentence is a tree with the relations and classes of its words. ID 0 stands for no word,
// and has neither.
type Sentence struct {
	syntax.Tree
	Table *Table
	words []syntax.Word
	nodes []node // by ID
	tags  tagMemo
}

type node struct {
	relation, below Relation
	class           Class
}

// Reset makes g describe s, reusing its storage.
func (g *Sentence) Reset(s *syntax.Sentence) {
	g.Tree.Reset(s)
	g.Table, g.words = tableOf(s), s.Words
	g.nodes = slices.Grow(g.nodes[:0], len(s.Words)+1)[:len(s.Words)+1]
	clear(g.nodes)
	for i := range s.Words {
		r := relationOf(s.Words[i].Deprel)
		g.nodes[i+1].relation = r
		if head := g.Head(i + 1); head > 0 {
			g.nodes[head].below |= r
		}
	}
}

// Len returns the number of words.
func (g *Sentence) Len() int { return len(g.words) }

// Tagged reports whether a word has a UPOS.
func (g *Sentence) Tagged(id int, upos string) bool { return id > 0 && g.words[id-1].UPOS == upos }

// Governor is Head, with 0 for a word that has none.
func (g *Sentence) Governor(id int) int { return max(g.Head(id), 0) }

// Relation returns that of a word to its head.
func (g *Sentence) Relation(id int) Relation { return g.nodes[id].relation }

// Is reports whether a word has one of the relations.
func (g *Sentence) Is(id int, r Relation) bool { return g.nodes[id].relation&r != 0 }

// Has reports whether a word has a dependent with one of the relations.
func (g *Sentence) Has(id int, r Relation) bool { return g.nodes[id].below&r != 0 }

// Child returns the first dependent with one of the relations, or 0.
func (g *Sentence) Child(id int, r Relation) int {
	if g.Has(id, r) {
		for _, child := range g.Children(id) {
			if g.Is(child, r) {
				return child
			}
		}
	}
	return 0
}

// Find returns the first dependent with one of the relations and one of the classes, or 0.
func (g *Sentence) Find(id int, r Relation, c Class) int {
	if g.Has(id, r) {
		for _, child := range g.Children(id) {
			if g.Is(child, r) && g.In(child, c) {
				return child
			}
		}
	}
	return 0
}

// In reports whether a word is in one of the classes.
func (g *Sentence) In(id int, c Class) bool { return g.Class(id)&c != 0 }

// Class returns all that a word is in. It is worked out when first needed, which for most is never.
func (g *Sentence) Class(id int) Class {
	if id < 1 || id >= len(g.nodes) {
		return 0
	}
	n := &g.nodes[id]
	if n.class == 0 {
		if n.class = classified | g.tags.classOf(&g.words[id-1]); !g.Tagged(id, "PROPN") {
			n.class |= g.Table.classOf(g.words[id-1:])
		}
	}
	return n.class
}

// Clausal reports whether a word is a verb, or has a subject or a copula.
func (g *Sentence) Clausal(id int) bool { return g.Has(id, Subject|Outer|Cop) || g.Tagged(id, "VERB") }

// Negates reports whether a dependent denies its head.
func (g *Sentence) Negates(id int) bool {
	switch {
	case g.Is(id, Advmod|Cc):
		denies := g.In(id, Negator) || g.Is(id, Advmod) && (g.In(id, Nothing) || g.In(id, Longer) && g.In(id-1, Nothing))
		return denies && !g.In(id+1, Only) && (!g.In(id+1, Merely) || !g.Has(g.Governor(id), Conj))
	case g.Is(id, Aux|Cop|Mark), g.Table.Morphemes && g.Is(id, Flat):
		return g.In(id, Negator) || g.Table.Chains && g.Find(id, Fixed, Negator) != 0
	}
	return false
}
