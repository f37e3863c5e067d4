// Package enhanced derives UD's enhanced dependencies from a basic tree: the heads and dependents
// that conjuncts share, the subjects of open complements, the places of antecedents in relative
// clauses, and case words in labels. It adds no empty nodes for elided predicates.
//
// The guidelines are at https://universaldependencies.org/u/overview/enhanced-syntax.html.
package enhanced

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/arcline/internal/grammar"
	"example.com/arcline/internal/graph"
	"example.com/arcline/syntax"
)

// An Arc joins two words, by their IDs. The head of the top word is [syntax.Root].
type Arc struct {
	Head, Dependent int
	Label           string
}

// graphs keep their storage, and the features that they have read, for the next sentence.
var graphs = sync.Pool{New: func() any { return new(graph.Graph) }}

// Arcs returns the enhanced graph of the tree of s, ordered by dependent and then by head. It
// does not read Deps. A word without a head has no arcs.
func Arcs(s *syntax.Sentence) []Arc {
	g := graphs.Get().(*graph.Graph)
	defer graphs.Put(g)
	g.Reset(s)
	g.Link()
	b := builder{Graph: g, words: s.Words, arcs: make([]Arc, 0, len(s.Words)+len(s.Words)/4)}
	b.places = make([]place, len(s.Words)+1)
	for _, id := range b.TopDown() {
		if b.Head(id) != syntax.NoHead {
			b.attach(id)
			b.share(id)
		}
	}
	slices.SortFunc(b.arcs, func(x, y Arc) int {
		if order := cmp.Or(x.Dependent-y.Dependent, x.Head-y.Head); order != 0 {
			return order
		}
		return strings.Compare(x.Label, y.Label)
	})
	return slices.Compact(b.arcs)
}

// Fill replaces the Deps of the words with the [Arcs] of s. Its empty nodes, for which the tree
// has no place, hang from the top word by "dep".
func Fill(s *syntax.Sentence) {
	arcs, top := Arcs(s), 0
	text, ends := make([]byte, 0, 12*len(arcs)), make([]int, len(s.Words))
	for i, a := range arcs {
		if i > 0 && arcs[i-1].Dependent == a.Dependent {
			text = append(text, '|')
		}
		text = append(append(strconv.AppendInt(text, int64(a.Head), 10), ':'), a.Label...)
		if ends[a.Dependent-1] = len(text); a.Head == syntax.Root {
			top = a.Dependent
		}
	}
	all, start := string(text), 0 // the words share one string
	for i, end := range ends {
		end = max(end, start)
		s.Words[i].Deps, start = all[start:end], end
	}
	for i := range s.Empty {
		s.Empty[i].Deps = strconv.Itoa(top) + ":dep"
	}
}

type builder struct {
	*graph.Graph
	words  []syntax.Word
	places []place // by ID
	arcs   []Arc
	ids    []int
}

// A place is where the first conjunct of a word's coordination is attached.
type place struct {
	first  int
	marker string // the case words of the word, or else of the conjunct before
}

// add leaves out a loop, which CoNLL-U forbids.
func (b *builder) add(head, dependent int, label string) {
	if head != dependent {
		b.arcs = append(b.arcs, Arc{head, dependent, cmp.Or(label, "dep")})
	}
}

// attach adds a word's arc of the tree, and the one that it shares with its first conjunct.
func (b *builder) attach(id int) {
	head, p := b.Head(id), &b.places[id]
	if p.first = id; b.Is(id, grammar.Conj) && head != syntax.Root {
		*p = b.places[head]
	}
	p.marker = cmp.Or(b.marker(id, b.Relation(p.first)), p.marker)
	switch antecedent := b.Refers(id); {
	case antecedent != 0 && b.Antecedent(id) == 0:
		label := b.label(id, id)
		if b.Is(id, grammar.Advmod) { // "the town where"
			label = "obl"
		}
		b.addAll(head, graph.Link{To: antecedent, Antecedent: id}, label)
		b.add(antecedent, id, "ref")
	case p.first == id:
		b.add(head, id, b.label(id, id))
	default:
		b.add(head, id, b.extend(b.words[id-1].Deprel, grammar.Conj, b.spell(b.Conjunction(id))))
		if above := b.Head(p.first); above > syntax.Root && !b.Is(p.first, grammar.Parataxis) && b.Refers(p.first) == 0 {
			b.add(above, id, b.label(p.first, id))
		}
	}
}

// share adds the arguments that a predicate has from elsewhere.
func (b *builder) share(id int) {
	for _, l := range b.Links(id) {
		label := "obj"
		switch r := l.Relation; {
		case l.Origin == graph.Own || l.Origin == graph.Implied:
			continue
		case r&grammar.Subject != 0:
			if label = "nsubj"; r&grammar.Csubj != 0 {
				label = "csubj"
			}
			if l.Origin == graph.Controlled {
				label += ":xsubj"
			} else if b.Passive(id) && (!b.Table.Chains || b.Has(id, grammar.Pass)) {
				label += ":pass"
			}
		case l.Origin == graph.Shared && r&grammar.Obl != 0:
			label = b.label(l.Via, l.Via)
		case r&grammar.Obl != 0:
			label = "obl"
		}
		b.addAll(id, l, label)
	}
}

func (b *builder) addAll(head int, l graph.Link, label string) {
	b.ids, _ = b.Conjuncts(b.ids[:0], l)
	for _, id := range b.ids {
		b.add(head, id, label)
	}
}
