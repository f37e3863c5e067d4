// Package graph finds the arguments that a tree leaves unsaid: those that conjuncts share, the
// subjects of infinitives, and the places of antecedents in relative clauses. Enhanced
// dependencies and triples both read them here.
package graph

import (
	"slices"

	"example.com/arcline/internal/grammar"
)

// MaxArguments bounds the obliques of a predicate and the conjuncts that share a link, because
// arcs and triples are the product of these.
const MaxArguments = 32

// A Link joins a predicate to the first conjunct of an argument.
type Link struct {
	To int
	// Via is the word that stands in the argument's place, and has its preposition: To itself, a
	// relative pronoun, or a preposition that was left behind.
	Via      int
	Relation grammar.Relation
	Origin   Origin
	// Antecedent is the relative clause, if any, through which To was reached.
	Antecedent int
}

// An Origin says how a predicate came by an argument.
type Origin uint8

// The origins of links.
const (
	Own        Origin = iota // the tree has the arc
	Shared                   // from the first conjunct
	Controlled               // from the governor of an open complement
	Gap                      // the antecedent of a relative clause that has no pronoun
	Implied                  // understood, but no part of UD's enhanced graph
)

// A Graph is a tree with the arguments of each predicate.
type Graph struct {
	grammar.Sentence
	frames []frame // by ID
	links  []Link
}

type frame struct {
	from, to   int32 // its links
	first      int32 // the first word of its subtree
	refers     int32 // the antecedent of a relative pronoun
	antecedent int32 // that of a relative clause
	gap        Link  // an antecedent whose place is in a complement
	tense      grammar.Class
	passive    bool
}

// Link finds the arguments of the sentence that g was last Reset to.
func (g *Graph) Link() {
	g.frames, g.links = slices.Grow(g.frames[:0], g.Len()+1)[:g.Len()+1], g.links[:0]
	for id := range g.frames {
		g.frames[id] = frame{first: int32(id)}
	}
	for _, id := range slices.Backward(g.TopDown()) {
		above := &g.frames[g.Governor(id)]
		above.first = min(above.first, g.frames[id].first)
	}
	const clauses = grammar.Conj | grammar.Xcomp | grammar.Ccomp | grammar.Adnominal | grammar.Advcl
	for _, id := range g.TopDown() {
		if g.Is(id, clauses) || g.Has(id, arguments|grammar.Cop|grammar.Aux) || g.Tagged(id, "VERB") {
			g.frames[id].from, g.frames[id].to = int32(len(g.links)), int32(len(g.links))
			g.inflect(id)
			g.link(id)
		}
	}
}

// Links returns the arguments of a word: its own in the order of the text, and then the others.
func (g *Graph) Links(id int) []Link { return g.links[g.frames[id].from:g.frames[id].to] }

// Argument returns the first link with one of the relations. Its To is 0 if there is none.
func (g *Graph) Argument(id int, r grammar.Relation) Link {
	for _, l := range g.Links(id) {
		if l.Relation&r != 0 {
			return l
		}
	}
	return Link{}
}

// Refers returns the antecedent of a relative pronoun, or 0.
func (g *Graph) Refers(id int) int { return int(g.frames[id].refers) }

// Antecedent returns the word that a relative clause describes, or 0.
func (g *Graph) Antecedent(id int) int { return int(g.frames[id].antecedent) }

// Passive reports whether a predicate's subject undergoes it.
func (g *Graph) Passive(id int) bool { return g.frames[id].passive }

// Tense returns the tense and mood of a predicate, or of the auxiliary that carries them. It has
// no Finite if neither does.
func (g *Graph) Tense(id int) grammar.Class { return g.frames[id].tense }

// Tensed reports whether a predicate is finite, or has a finite auxiliary.
func (g *Graph) Tensed(id int) bool { return g.Tense(id)&grammar.Finite != 0 }

// OuterCopula returns the "is" of "the trouble is that he left", or 0.
func (g *Graph) OuterCopula(id int) int {
	if !g.Has(id, grammar.Outer) {
		return 0
	}
	return g.Child(id, grammar.Cop)
}

// inflect finds a predicate's tense and voice.
func (g *Graph) inflect(id int) {
	const tenses = grammar.Finite | grammar.Past | grammar.Future | grammar.Indicative | grammar.Imperative | grammar.Subjunctive | grammar.Conditional
	f, own := &g.frames[id], grammar.Class(0)
	verbal := g.Tagged(id, "VERB") || g.Tagged(id, "AUX")
	if verbal || g.Table.Chains {
		own = g.Class(id)
	}
	if own&(grammar.Finite|grammar.Imperative) != 0 || g.Table.Chains {
		f.tense = own & tenses
	}
	helpers := grammar.Class(0)
	if g.Has(id, grammar.Aux|grammar.Cop) {
		outer := g.OuterCopula(id)
		for _, child := range g.Children(id) {
			if child > outer && g.Is(child, grammar.Aux|grammar.Cop) {
				c := g.Class(child)
				if helpers |= c; c&(grammar.Finite|grammar.Imperative|grammar.Conditional) != 0 || g.Table.Chains {
					f.tense |= c & tenses
				}
			}
		}
	}
	perfect := (helpers|own&^grammar.Auxiliary)&grammar.Perfect != 0 && own&grammar.Finite == 0
	if perfect && f.tense&grammar.Finite != 0 {
		f.tense |= grammar.Past
	}
	if g.Table.Chains && g.Clausal(id) && !g.Is(id, grammar.Xcomp) {
		f.tense |= grammar.Finite
	}
	bare := !g.Tensed(id) && !perfect && g.isPastParticiple(id) && g.Is(id, grammar.Adnominal|grammar.Amod|grammar.Advcl|grammar.Xcomp)
	f.passive = verbal && (bare || g.Has(id, grammar.Pass) || g.Has(id, grammar.Agent) && !g.Has(id, grammar.Obj) ||
		!perfect && own&grammar.Passive != 0 || g.Table.Chains && helpers&grammar.Passive != 0)
}

func (g *Graph) isPastParticiple(id int) bool {
	return g.Tagged(id, "VERB") && g.In(id, grammar.Participle) && (g.In(id, grammar.Past) || g.Table.DropsSubjects && !g.Table.Cases)
}

// Conjunction returns the word that joins a conjunct: in "a, b or c" the "or" joins b too.
func (g *Graph) Conjunction(id int) int {
	siblings := g.Children(g.Head(id))
	i, _ := slices.BinarySearch(siblings, id)
	for _, sibling := range siblings[i:min(i+MaxArguments, len(siblings))] {
		if g.Is(sibling, grammar.Conj) && g.Has(sibling, grammar.Cc) {
			near := g.Children(sibling)
			for _, cc := range near[:min(len(near), MaxArguments)] {
				if g.Is(cc, grammar.Cc) {
					return cc
				}
			}
		}
	}
	return 0
}

// Conjuncts appends the word that a link leads to, and the conjuncts that share its place. If
// there are more than MaxArguments it appends only the first, and reports false.
func (g *Graph) Conjuncts(dst []int, l Link) (ids []int, all bool) {
	const maxDependents = 8 * MaxArguments // every predicate that shares the word would read them
	start := len(dst)
	dst = append(dst, l.To)
	for i := start; i < len(dst); i++ {
		if !g.Has(dst[i], grammar.Conj) {
			continue
		}
		children := g.Children(dst[i])
		if len(children) > maxDependents {
			return dst[:start+1], false
		}
		for _, child := range children {
			if g.Is(child, grammar.Conj) && (!g.Clausal(child) || l.Relation&grammar.Csubj != 0) && (l.Antecedent == 0 || child < l.Antecedent) {
				dst = append(dst, child)
			}
		}
		if len(dst)-start > MaxArguments {
			return dst[:start+1], false
		}
	}
	slices.Sort(dst[start:])
	return dst, true
}
