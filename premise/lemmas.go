package premise

import (
	"slices"
	"strings"

	"example.com/arcline/premise/agda"
)

// A library's most used names need no suggesting. A small library has no such names, so
// they must also have many uses.
const commonNames, commonUses = 30, 30

// markPlain marks what is no lemma, whatever the goal.
func (x *index) markPlain() {
	for i := range x.entries {
		e := &x.entries[i]
		e.plain = e.Kind == agda.Constructor || e.Kind == agda.Datatype || e.Kind == agda.Record || strings.Contains(e.ID, "Reasoning.")
	}
	for _, id := range x.popular[:min(len(x.popular), commonNames)] {
		if e := &x.entries[id]; len(e.users) >= commonUses {
			e.plain = true
		}
	}
}

// lemmasAmong returns those of some definitions that are lemmas for a query.
func (x *index) lemmasAmong(ids []int32, q *Query) []int32 {
	inGoal := x.refs(q.Type, q.ID)
	return slices.DeleteFunc(slices.Clone(ids), func(id int32) bool { return x.entries[id].plain || has(inGoal, id) })
}

// listed reports whether a definition is shown by default: a lemma is, and so is whatever
// states just what the goal does.
func (s *search) listed(id int32) bool {
	if s.slots[id] > 0 && s.row(id)[fExact] > 0 && s.row(id)[fQueryProposition] > 0 {
		return true
	}
	return !s.entries[id].plain && !has(s.self.typeRefs, id)
}

func (s *search) lemmas(ranking []scored) []scored {
	return slices.DeleteFunc(slices.Clone(ranking), func(r scored) bool { return !s.listed(r.id) })
}

// replacementOf returns what takes the place of a deprecated definition, or -1: the name in
// its body or its module that the warning advises, or else the name that it is a synonym of.
func (x *index) replacementOf(e *entry) int32 {
	if e.Deprecated == "" {
		return -1
	}
	_, advice, _ := strings.Cut(e.Deprecated, "deprecated")
	for _, word := range strings.Fields(advice) {
		word = strings.Trim(word, "`'.,")
		word = word[strings.LastIndexByte(word, '.')+1:]
		if i := slices.IndexFunc(e.bodyRefs, func(id int32) bool { return x.entries[id].Name() == word }); i >= 0 {
			return e.bodyRefs[i]
		}
		if id, ok := x.ids[strings.TrimSuffix(e.ID, e.Name())+word]; ok && word != e.Name() {
			return id
		}
	}
	const synonymAtoms = 5 // (old = new)
	if len(e.bodyRefs) == 1 && len(e.Body) == synonymAtoms && (len(e.Type) == 0 || x.entries[e.bodyRefs[0]].Kind != agda.Constructor) {
		return e.bodyRefs[0]
	}
	return -1
}

// replaceDeprecated puts each deprecated name's replacement above it, with its score,
// unless that is in a sorted list of exceptions.
func (s *search) replaceDeprecated(ranking []scored, except []int32) []scored {
	if !slices.ContainsFunc(ranking, func(r scored) bool { return s.entries[r.id].replacement >= 0 }) {
		return ranking
	}
	replaced, seen := make([]scored, 0, len(ranking)), make(map[int32]bool, len(ranking))
	var add func(r scored)
	add = func(r scored) {
		if seen[r.id] {
			return
		}
		seen[r.id] = true
		if newer := s.entries[r.id].replacement; newer >= 0 && s.usable(newer) && !has(except, newer) {
			add(scored{newer, r.score})
		}
		replaced = append(replaced, r)
	}
	for _, r := range ranking {
		add(r)
	}
	return replaced
}
