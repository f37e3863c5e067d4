package query

import (
	"strings"

	"example.com/arcline/syntax"
)

// joinNames returns s with each name of several words made one unit of the tree, so that
// nothing in "Procter & Gamble" is a conjunct. The name's highest word stands for it, and
// heads its other words and all that hung from them. The result is s itself if that is as good.
func (o *outline) joinNames(s *syntax.Sentence) *syntax.Sentence {
	if o.findNames(s.Words); len(o.names) == 0 || o.namesAreUnits(s.Words) {
		return s
	}
	words := append(o.joined.Words[:0], s.Words...)
	o.joined, o.tops = *s, cleared(o.tops, len(o.names)) // tops is by a name's first word
	o.joined.Words = words
	o.Tree.Reset(s)
	for _, id := range o.TopDown() {
		w, top := &words[id-1], &o.tops[o.names[id].first]
		if *top != 0 {
			w.Head, w.Deprel = *top, "flat"
			continue
		}
		if *top, w.Head = id, o.Head(id); w.Head > syntax.Root {
			w.Head = o.tops[o.names[w.Head].first]
		}
	}
	return &o.joined
}

// findNames gives o.names the name of each word by ID, or leaves it empty if no name has several words.
func (o *outline) findNames(words []syntax.Word) {
	o.names = o.names[:0]
	for i := 1; i < len(words); i++ {
		if !continuesName(words, i) {
			continue
		}
		for id := len(o.names); id <= len(words); id++ {
			o.names = append(o.names, span{id, id})
		}
		o.names[i+1].first = o.names[i].first
	}
	for id := len(o.names) - 2; id > 0; id-- {
		if o.names[id+1].first <= id {
			o.names[id].last = o.names[id+1].last
		}
	}
}

// continuesName reports whether words[i] is in one name with the word before.
func continuesName(words []syntax.Word, i int) bool {
	// An ampersand between proper nouns makes a firm, whatever the model took its parts for.
	joins := func(i int) bool {
		return words[i].Form == "&" && i > 0 && i+1 < len(words) && words[i-1].UPOS == "PROPN" && words[i+1].UPOS == "PROPN"
	}
	w := &words[i]
	return strings.HasPrefix(w.NER, "I-") && w.EntityType() == words[i-1].EntityType() || joins(i) || joins(i-1)
}

// namesAreUnits reports whether all the words of each name but one are bare parts of another of its words.
func (o *outline) namesAreUnits(words []syntax.Word) bool {
	isPart := func(id int) bool {
		w, name := &words[id-1], o.names[id]
		return name.first <= w.Head && w.Head <= name.last && (w.Deprel == "flat" || w.Deprel == "compound")
	}
	top := 0 // the latest word that is no part
	for id := 1; id <= len(words); id++ {
		head := words[id-1].Head
		if head > syntax.Root && head <= len(words) && isPart(head) {
			return false
		}
		if !isPart(id) {
			if top >= o.names[id].first {
				return false
			}
			top = id
		}
	}
	return true
}

// whole widens a span to cut through no name.
func (o *outline) whole(s span) span {
	if len(o.names) == 0 {
		return s
	}
	return span{o.names[s.first].first, o.names[s.last].last}
}
