package query

import (
	"cmp"
	"slices"
	"strings"

	"example.com/arcline/internal/grammar"
	"example.com/arcline/internal/graph"
)

// A clause is a predicate with its arguments in the places that they have in a triple.
type clause struct {
	stance
	predicate                 int
	passive                   bool
	subjects, objects, others []mention
}

// outerClause returns the clause whose attribute is the clause at id, if there is one.
func (o *outline) outerClause(id int) (c clause, ok bool) {
	copula := o.OuterCopula(id)
	if copula == 0 || copula > id {
		return c, false
	}
	subject := o.Child(id, grammar.Outer)
	c = clause{predicate: id, subjects: o.mention(graph.Link{To: subject, Via: subject}, "")}
	c.verb, c.under = copula, o.outerDoubt(id)
	for _, child := range o.Children(id) {
		if c.negated = c.negated || child <= copula+1 && o.Negates(child); child < copula && o.isModal(child, id) {
			c.modal = strings.ToLower(o.lemma(child))
		}
	}
	rest := span{min(copula+1, id), o.extents[id].subtree.last}
	for rest.first < id && (o.Negates(rest.first) || o.isThat(rest.first)) {
		rest.first++
	}
	c.objects = o.keep(mention{Argument: Argument{Phrase: o.cut(id, rest), Role: Clause}, confidence: o.word(id).Confidence})
	return c, true
}

// outerDoubt is the under of the outer clause at id.
func (o *outline) outerDoubt(id int) string {
	var s stance
	mood := o.readClause(id, &s)
	return cmp.Or(o.step(id, &s, &o.stances[o.Governor(id)]), mood, o.doubt(id))
}

// clause undoes a passive, and picks the object: the first kind of argument that is there. It
// reports whether that is worth a triple.
func (o *outline) clause(id int) (c clause, ok bool) {
	c = clause{stance: o.stances[id], predicate: id}
	c.passive = c.verb == id && o.Passive(id)
	doer, undergoer := o.Argument(id, grammar.Subject), graph.Link{}
	object, that := o.Argument(id, grammar.Obj), o.Argument(id, grammar.Ccomp).To
	hasSubject := doer.To != 0
	if c.passive {
		doer, undergoer = o.Argument(id, grammar.Agent), doer
	}
	// Without a doer, only a passive, an order, a verb with a tense or a plain fact is worth a triple.
	if doer.To == 0 && !hasSubject && !o.Tensed(id) && o.Governor(id) != 0 && !o.Governs(id) && c.under != "" {
		return c, false
	}
	c.subjects = o.mention(doer, "")

	start := len(o.mentions)
	offer := func(ms []mention) {
		if c.objects == nil && len(ms) > 0 {
			c.objects, start = ms, len(o.mentions)
		}
	}
	switch {
	case c.verb != id:
		offer(o.attribute(id))
	case !c.passive:
		offer(o.mention(object, Direct))
	case that != 0 && o.Tagged(undergoer.To, "PRON") && strings.EqualFold(o.lemma(undergoer.To), "it"): // "it is said that"
	case object.To != 0: // "she was given a prize"
		offer(o.mention(object, Direct))
		o.mention(undergoer, Indirect)
	default:
		offer(o.mention(undergoer, Direct))
	}
	offer(o.mention(o.Argument(id, grammar.Iobj), Indirect))
	if that != 0 {
		offer(o.keep(o.clausal(that, Clause)))
	}
	if to := o.Argument(id, grammar.Xcomp); o.Clausal(to.To) {
		offer(o.keep(o.clausal(to.To, Clause)))
	} else {
		offer(o.mention(to, Attribute))
	}
	if c.objects == nil {
		if first := slices.IndexFunc(o.Links(id), func(l graph.Link) bool { return o.isOblique(l, &c) && o.completes(l, id) }); first >= 0 {
			object = o.Links(id)[first]
			offer(o.mention(object, Oblique))
		}
	}
	for _, l := range o.Links(id) {
		if l != object && o.isOblique(l, &c) {
			o.mention(l, Oblique)
		}
	}
	c.others = slices.DeleteFunc(o.mentions[start:], func(m mention) bool { return m.negated })
	if len(c.others) > 1 {
		slices.SortStableFunc(c.others, func(a, b mention) int { return a.Head - b.Head })
	}
	return c, c.subjects != nil || c.objects != nil || len(c.others) > 0
}

// isOblique leaves out an agent, a stranded preposition, and what is part of an attribute.
func (o *outline) isOblique(l graph.Link, c *clause) bool {
	core := o.extents[c.predicate].core
	return l.Relation&grammar.Obl != 0 && (l.Relation&grammar.Agent == 0 || !c.passive) && !o.Tagged(l.To, "ADP") &&
		(c.verb == c.predicate || l.Via < core.first || l.Via > core.last || l.To != l.Via)
}

// completes reports whether an oblique can be the object. An opening "On Monday" only sets the scene.
func (o *outline) completes(l graph.Link, id int) bool {
	return (o.Has(l.Via, grammar.Case) || o.Tagged(l.Via, "ADP")) && (l.Via > id || l.Antecedent != 0 || o.Table.Chains)
}

// attribute returns the predicate of a copula.
func (o *outline) attribute(id int) []mention {
	role, antecedent := Attribute, graph.Link{To: o.Antecedent(id), Via: id, Antecedent: id}
	if o.Has(id, grammar.Case) && o.preposition(id) != "" || antecedent.To != 0 && o.Tagged(id, "ADP") { // "the town she is from"
		role = Oblique
	}
	if o.Refers(id) != 0 || antecedent.To != 0 && o.Tagged(id, "ADP") {
		return o.mention(antecedent, role)
	}
	// It is not negated, because the clause has the same dependents.
	return o.keep(mention{Argument: Argument{o.phrase(id), role, o.preposition(id)}, empty: o.isEmpty(id), confidence: o.word(id).Confidence})
}
