package query

import (
	"cmp"
	"slices"

	"example.com/arcline/internal/grammar"
)

// step returns why the way from a clause's head down to it does not assert it.
func (o *outline) step(id int, s, above *stance) string {
	head := o.Governor(id)
	if whether := o.Find(id, grammar.Mark, grammar.Whether); whether != 0 && !o.Is(id, grammar.Ccomp) {
		return o.lower(whether)
	}
	switch r := o.Relation(id); {
	case head == 0:
		return o.standsAlone(id)
	case r&grammar.Case != 0, r&grammar.Conj != 0 && o.Is(head, grammar.Amod) && above.verb == 0:
		return cmp.Or(above.under, above.veil)
	case r&grammar.Conj != 0 && (above.verb != 0 || o.Governor(head) == 0 || o.Is(head, embedded)):
		return o.coordinate(id, s, above)
	case o.Table.Code == "" && r&grammar.Advcl != 0 && o.Has(id, grammar.Mark):
		return o.lower(o.Child(id, grammar.Mark))
	case o.Table.Code == "":
		return o.name(head)
	case r&(grammar.Ccomp|grammar.Xcomp|grammar.Csubj) != 0:
		return o.complement(id, above)
	case r&grammar.Advcl != 0 && r&grammar.Relcl == 0:
		return o.adverbial(id, s, above)
	case r&(grammar.Adnominal|grammar.Relcl|grammar.Amod) != 0:
		return o.attributive(id, above)
	case r&grammar.Parataxis != 0 && o.In(head, grammar.Reports) && !o.Has(head, grammar.Ccomp):
		return o.name(head)
	case r&grammar.Parataxis != 0 && o.In(id, grammar.Reports):
		return cmp.Or(o.stances[o.Governor(head)].under, o.standsAlone(id))
	case r&grammar.Parataxis != 0 && above.verb == 0 && o.Governor(head) != 0:
		return cmp.Or(above.under, o.standsAlone(id))
	case r&grammar.Parataxis != 0:
		if above.outer == underCommand && above.depth == open && !o.sharesSubject(id) && o.Governor(head) == 0 {
			return o.standsAlone(id)
		}
		return cmp.Or(above.outer, o.standsAlone(id))
	case above.verb == 0 && o.Governor(head) == 0 && o.In(head, grammar.Factive) && o.is(id, "appos"): // "PS: he left"
		return cmp.Or(above.under, above.veil, o.standsAlone(id))
	}
	return o.name(head)
}

// standsAlone is step for a main clause.
func (o *outline) standsAlone(id int) string {
	tense, mark := o.Tense(id), o.Child(id, grammar.Mark)
	switch {
	case o.thanks(id):
		return ""
	case tense&grammar.Imperative != 0:
		return underCommand
	case o.Table.Code == "" && tense&grammar.Indicative == 0:
		return underUnknown
	case o.Table.Chains:
		return o.chained(id)
	case mark != 0 && (!o.In(mark, grammar.Because) || !o.Tensed(id)) && !o.Has(id, grammar.Outer):
		return o.lower(mark)
	case o.opensWithVerb(id) && (o.Has(id, grammar.Aux) || !o.Has(id, grammar.Advcl)),
		o.Is(id, grammar.Parataxis) && o.Table.Code == "en" && o.inverts(id):
		return underQuestion
	case o.Has(id, grammar.Outer), o.Tensed(id) && (o.Table.DropsSubjects || !o.sharesSubject(id) || tense&grammar.Past != 0 || o.Has(id, grammar.Aux|grammar.Cop)):
		return ""
	case o.In(id, grammar.Participle) && (o.In(id, grammar.Past) || !o.sharesSubject(id)): // a headline
		return ""
	case o.word(id).XPOS == "VBZ", o.Has(id, grammar.Nsubj) && !o.Has(id, grammar.Aux|grammar.Cop) && o.In(id, grammar.Infinitive) && o.Table.Code == "en": // a present is spelled like the infinitive
		return ""
	case o.sharesSubject(id) && o.In(id, grammar.Finite|grammar.Infinitive):
		return underCommand
	}
	return underFragment
}

// chained returns what marks a clause as a condition or a quotation, in a language that has no tenses to go by.
func (o *outline) chained(id int) string {
	if o.Table.Morphemes && o.In(id, grammar.That) {
		return o.name(cmp.Or(o.Governor(id), id))
	}
	return o.condition(id)
}

// coordinate is step for a later conjunct, which may share the modal and denial of the first.
func (o *outline) coordinate(id int, s, first *stance) string {
	conjunction, head := o.Conjunction(id), o.Governor(id)
	or := o.In(conjunction, grammar.Or)
	if o.sharesSubject(id) {
		if !o.Has(id, grammar.Aux|grammar.Cop) {
			if !o.Tensed(id) || o.Tense(id)&grammar.Past == 0 || o.Table.Chains {
				s.modal = cmp.Or(s.modal, first.modal)
			}
			s.negated = s.negated || first.negated && (or || !o.Tensed(id) && s.verb == id && o.In(conjunction, grammar.And))
			s.denied = s.denied || s.negated
		}
	} else if (o.opensWithVerb(id) || o.inverts(id)) && !s.negated && o.Table.Code == "en" {
		return underQuestion
	}
	switch {
	case first.outer != "":
		return first.outer
	case or && !s.denied:
		return o.lower(conjunction)
	case o.Table.Code == "" && o.Tense(id)&grammar.Indicative == 0:
		return underUnknown
	case o.Has(id, grammar.Mark) && !o.Has(head, grammar.Mark) && !o.Table.Chains:
		return o.adverbial(id, s, first)
	case !o.sharesSubject(id) && !o.Tensed(id) && s.modal == "":
		return first.veil
	}
	return ""
}

// complement is step for a clause that is its head's subject or object.
func (o *outline) complement(id int, above *stance) string {
	head := o.Governor(id)
	keeps := o.Is(id, grammar.Xcomp) && o.Find(id, grammar.Mark, grammar.From) == 0 &&
		(o.In(head, grammar.Implies) || o.In(head, grammar.Achieves) && o.Tense(head)&grammar.Past != 0 && (!o.Has(head, grammar.Obj) || o.In(id, grammar.Participle)) ||
			o.In(head, grammar.Perfect) && o.Has(head, grammar.Obj) && o.In(id, grammar.Participle)) // "has her car washed"
	reminds := above.under == underCommand && above.depth == open && o.In(head, grammar.Reminds) && o.Find(id, grammar.Mark, grammar.That) != 0
	if o.Tensed(id) && o.In(head, grammar.Factive) { // but not "knows who left", or "knows if"
		first := o.extents[id].subtree.first
		keeps = o.Find(id, grammar.Mark, grammar.If|grammar.Whether) == 0 && (o.In(first, grammar.That) || !o.In(first, grammar.Relative|grammar.Any))
	}
	if (keeps || o.cameAbout(id, head)) && (above.under == "" || reminds) && above.veil == "" {
		return ""
	}
	return o.name(head)
}

// cameAbout reports whether a governor in the past shows that an infinitive happened, as in "was
// glad to see", "used a key to open" and "took a week to mend".
func (o *outline) cameAbout(id, governor int) bool {
	if o.Tense(governor)&grammar.Past == 0 || o.Passive(governor) || o.Find(id, grammar.Mark, grammar.To) == 0 {
		return false
	}
	return o.In(governor, grammar.Uses) || o.Tagged(governor, "ADJ") && o.In(governor, grammar.Feels) ||
		o.In(governor, grammar.Spends) && o.Find(governor, grammar.Obj|grammar.Obl, grammar.Duration) != 0
}

// adverbial is step for a clause of time, cause, purpose and the like.
func (o *outline) adverbial(id int, s, above *stance) string {
	head, mark := o.Governor(id), o.Child(id, grammar.Mark)
	if why := o.chained(id); why != "" {
		return why
	}
	if first := o.extents[id].subtree.first; mark == 0 && o.Is(first, grammar.Advmod|grammar.Case) && o.In(first, grammar.When|grammar.Because|grammar.Before) {
		mark = first
	}
	c, past := o.Class(mark), o.Tense(id)&grammar.Past != 0
	inherited := above.under
	if o.In(id, grammar.Reports) && inherited == o.lemma(id) { // "as she said"
		inherited = above.outer
	}
	switch {
	case c&grammar.That != 0 && past && !o.Has(id, grammar.Aux) && !o.Has(mark, grammar.Fixed) && o.hasDegree(head): // "so big that it broke"
		return cmp.Or(inherited, above.veil)
	case o.cameAbout(id, head),
		c&grammar.Means != 0 && o.In(id, grammar.Participle) && !o.Tensed(id) && (id < head || o.In(head, grammar.Implies)): // "succeeded in leaving"
		return cmp.Or(inherited, above.veil)
	case c&grammar.Without != 0:
		s.negated, s.denied = true, true
	case mark == 0 && o.Tensed(id) && !o.Table.Chains, mark == 0 && (o.In(id, grammar.Infinitive) || o.In(head, grammar.Tough)):
		return o.name(head)
	case mark == 0:
		return cmp.Or(inherited, above.veil)
	case c&grammar.Because != 0 && (past || above.under == underCommand) && above.depth == open:
		return ""
	case c&grammar.Because != 0:
		return inherited
	case c&grammar.From != 0 && o.In(head, grammar.Thanks) && !o.In(head, grammar.Seeks), c&grammar.While != 0 && !o.In(head, grammar.Resembles) && above.verb != 0 && !past && !o.accuses(head, id):
		return cmp.Or(inherited, above.veil)
	case c&grammar.Before != 0 && (o.In(head, grammar.Forestalls) || o.Tense(head)&grammar.Past == 0):
	case c&(grammar.When|grammar.Before) == 0, o.accuses(head, id), o.In(head, grammar.Resembles):
	case past:
		return cmp.Or(inherited, above.modal)
	case o.Table.Chains || !o.Tensed(id):
		return cmp.Or(inherited, above.veil)
	}
	return o.lower(mark)
}

func (o *outline) hasDegree(id int) bool {
	return slices.ContainsFunc(o.near(id), func(child int) bool { return o.In(child, grammar.Degree) })
}

// accuses reports whether a clause with no tense may be what its head says or plans, as in
// "charged with stealing", "described as having lied" and "insisted on leaving".
func (o *outline) accuses(head, id int) bool {
	if o.Tensed(id) {
		return false
	}
	mark := o.Class(o.Child(id, grammar.Mark))
	governed := mark&grammar.Governed != 0 && o.sharesSubject(id) && (!o.Passive(id) || o.Has(id, grammar.Aux) || o.Passive(head) || o.Has(head, grammar.Obj))
	return governed || o.Find(id, grammar.Mark, grammar.To) != 0 && o.Table.Code == "en" || o.In(head, grammar.Appeals) && mark&grammar.Means == 0
}

// attributive is step for a clause that describes a noun, or gives its content.
func (o *outline) attributive(id int, above *stance) string {
	noun, mark := o.Governor(id), o.Child(id, grammar.Mark)
	switch {
	case o.Antecedent(id) != 0 && (o.Tensed(id) || mark == 0):
	case o.Table.Chains && !o.In(id, grammar.That) && !o.In(noun, grammar.Reports|grammar.Hedge|grammar.Modal|grammar.If) && o.chained(id) == "":
	case o.Is(noun, grammar.Obj) && o.cameAbout(id, o.Governor(noun)):
		return cmp.Or(above.under, above.veil)
	case !o.Tensed(id) && o.In(mark, grammar.From) && o.In(noun, grammar.Thanks) && o.Tagged(noun, "NOUN") && !o.In(noun, grammar.Seeks) && o.Governor(noun) == 0: // "thanks for asking"
	case mark != 0 && !o.Tensed(id):
		return o.lower(mark)
	case (o.Tensed(id) || !o.In(id, grammar.Participle) && o.Table.Code == "en") && !o.In(noun, grammar.Factive):
		return o.name(noun)
	}
	if len(o.Children(noun)) > maxPhraseWords {
		return o.name(noun)
	}
	if o.In(noun, grammar.Nothing|grammar.Any) {
		return o.lower(noun)
	}
	if word := o.Find(noun, grammar.Det|grammar.Amod, grammar.Nothing|grammar.Any|grammar.Hedge); word != 0 && !o.isAFew(word) {
		return o.lower(word)
	}
	first := o.extents[id].subtree.first
	aside := id > noun && (o.word(first).Form == "," || o.word(first-1).Form == ",")
	settled := o.Tense(id)&grammar.Past != 0 || !o.Tensed(id)
	switch specific := o.isSpecific(noun); {
	case aside && (specific || o.Tensed(id) && o.Antecedent(id) != 0 && above.depth < reported), o.Tagged(noun, "PROPN") && above.depth < reported: // the writer's own remark
		return ""
	case above.depth == reported, above.veil == "would":
	case specific && (settled || above.depth < supposed && above.modal == "" && (above.veil == "" || above.denied)):
		return "" // but "the team that wins will go on" speaks of no win that has happened
	case settled && above.depth < supposed && (!above.denied || o.Is(id, grammar.Amod)):
		return ""
	}
	return cmp.Or(above.under, above.veil)
}

// isAFew reports whether an article undoes a word that would pick out nothing.
func (o *outline) isAFew(id int) bool {
	return o.In(id, grammar.Any) && o.Is(id, grammar.Amod) && o.Tagged(id-1, "DET") && !o.In(id-1, grammar.Nothing|grammar.Any)
}

// isSpecific reports whether a noun names something that exists, whatever is said of it.
func (o *outline) isSpecific(noun int) bool {
	return o.Tagged(noun, "PROPN") || o.In(noun, grammar.Definite) || o.Find(noun, grammar.Det|grammar.Nmod, grammar.Definite) != 0
}
