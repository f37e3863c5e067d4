package query

import (
	"cmp"
	"slices"
	"strings"
)

// A mention is a phrase in the place of an argument.
type mention struct {
	Argument
	negated bool // by a word outside the phrase: "neither", "not"
	empty   bool // by a word of the phrase: "no", "nobody"
}

// antecedents returns the noun that a clause modifies, and its conjuncts before the clause.
func (o *outline) antecedents(noun, modifier int) []mention {
	if noun == 0 || len(o.Children(noun)) > maxPhraseWords { // each clause would read them all
		return nil
	}
	ms := o.mentions(noun, nil, "")
	for i := range ms {
		ms[i].negated = false // "not the man who left" does not deny that he left
	}
	return slices.DeleteFunc(ms, func(m mention) bool { return m.Head != noun && m.Head > modifier })
}

// mentions returns the conjuncts of an argument, or what it stands for if it is a relative
// pronoun.
func (o *outline) mentions(id int, relative []mention, role Role) []mention {
	preposition := ""
	if role == Oblique {
		preposition = o.preposition(id)
	}
	if relative != nil && o.isRelativeWord(id) {
		return cast(relative, role, preposition)
	}
	if o.is(id, "csubj") {
		return []mention{o.clausal(id, "")}
	}
	ids := []int{id}
	for i := 0; i < len(ids) && len(ids) <= maxArguments; i++ {
		for _, child := range o.Children(ids[i]) {
			if o.is(child, "conj") && !o.extents[child].clausal {
				ids = append(ids, child)
			}
		}
	}
	if len(ids) > maxArguments {
		whole := span{o.extents[id].core.first, o.extents[id].reach}
		return []mention{{Argument: Argument{o.cut(id, whole), role, preposition}}}
	}
	slices.Sort(ids)
	ms := make([]mention, len(ids))
	for i, conjunct := range ids {
		if role == Oblique {
			preposition = cmp.Or(o.preposition(conjunct), preposition)
		}
		ms[i] = o.mention(conjunct, role, preposition)
		if i > 0 && (ms[0].negated || ms[0].empty) && !ms[i].empty && o.says(o.conjunction(conjunct), "or", "nor") {
			ms[i].negated = true
		}
	}
	return ms
}

func (o *outline) mention(id int, role Role, preposition string) mention {
	isNo := func(child int) bool { return o.is(child, "det") && o.says(child, "no", "neither") }
	return mention{
		Argument: Argument{o.phrase(id), role, preposition},
		negated:  o.find(id, o.negates) != 0,
		empty:    o.find(id, isNo) != 0 || o.says(id, "nobody", "nothing", "none", "no-one", "neither"),
	}
}

// clausal returns a whole clause as an argument, without a leading "that".
func (o *outline) clausal(id int, role Role) mention {
	s := o.extents[id].subtree
	if s.first < id && o.is(s.first, "mark") && o.says(s.first, "that") {
		s.first++
	}
	// A quotation may surround its "she said", and a relative pronoun precede its governor.
	if head := o.Head(id); s.first < head && head < id {
		s.first = head + 1
	}
	return mention{Argument: Argument{Phrase: o.cut(id, s), Role: role}}
}

// preposition returns the case markers of a word, such as "in" or "because of".
func (o *outline) preposition(id int) string {
	var words []string
	for _, child := range o.Children(id) {
		if o.is(child, "case") && o.word(child).XPOS != "POS" && len(words) < maxArguments {
			words = append(words, strings.ToLower(o.phrase(child).Text))
		}
	}
	return strings.Join(words, " ")
}

// cast returns copies of mentions in another role.
func cast(ms []mention, role Role, preposition string) []mention {
	ms = slices.Clone(ms)
	for i := range ms {
		ms[i].Role, ms[i].Preposition = role, preposition
	}
	return ms
}
