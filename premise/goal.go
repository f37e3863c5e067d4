package premise

import (
	"slices"

	"example.com/arcline/premise/agda"
	"example.com/arcline/premise/internal/statement"
)

// These bound a query's work on statements.
const (
	maxAlike   = 100 // definitions that are candidates since their statements are like the goal
	maxWithin  = 100 // those that are since they speak only of what the goal reaches
	maxTargets = 60  // of each kind of term that candidates are matched against
	maxReached = 120
)

// A goal is a query's statement, with what a proof of it may have to deal with.
type goal struct {
	*statement.Statement
	statementFacts
	equation bool // it concludes with Agda's own equality
	// reach holds its constants with 1, and what their definitions name with less.
	reach map[int32]float32
	// parts would prove it together: a record's fields, or the halves of a pair.
	parts []*statement.Term
	// subterms are those of its conclusion and parts, and assumed those of its hypotheses.
	subterms, assumed []*statement.Term
	// homes has the modules of the definitions that are most like it, and imported what those import.
	homes, imported map[int32]float32
	matcher         statement.Matcher
}

func (g *goal) reset() {
	*g = goal{reach: map[int32]float32{}, homes: map[int32]float32{}, imported: map[int32]float32{}}
}

// gatherByStatement adds the candidates that the goal's statement brings.
func (s *search) gatherByStatement() {
	g := &s.goal
	g.statementFacts = s.statements.goalFacts(g.Statement)
	for _, k := range g.keys {
		s.inGoal[k] = s.statements.keys[k].weight
	}
	g.equation = g.Conclusion.Ref >= 0 && s.entries[g.Conclusion.Ref].ID == "Agda.Builtin.Equality._≡_"
	s.findReach()
	s.findParts(g.Conclusion, 2)
	for _, t := range append([]*statement.Term{g.Conclusion}, g.parts...) {
		g.subterms = appendSubterms(g.subterms, t)
	}
	for _, h := range g.Hypotheses {
		g.assumed = appendSubterms(g.assumed, h)
	}
	s.touched = s.touched[:0]
	s.gatherAlike()
	s.gatherWithin()
	s.voteCompanions()
	s.voteLifted()
}

func appendSubterms(all []*statement.Term, root *statement.Term) []*statement.Term {
	root.Walk(func(t *statement.Term) {
		if t.Kind == statement.Constant && len(all) < maxTargets {
			all = append(all, t)
		}
	})
	return all
}

// findReach follows the goal's constants into their definitions, two steps deep.
func (s *search) findReach() {
	g := &s.goal
	queue := set(slices.Concat(g.constants, s.self.typeRefs))
	for _, id := range queue {
		g.reach[id] = 1
	}
	for ; len(queue) > 0; queue = queue[1:] {
		e, near := &s.entries[queue[0]], g.reach[queue[0]]
		if near < 0.5 || s.hidden(queue[0]) {
			continue
		}
		next := slices.Concat(e.bodyRefs, e.typeRefs)
		if e.Kind != agda.Function {
			for _, child := range s.members(e) {
				next = append(append(next, child), s.entries[child].typeRefs...)
			}
		}
		for _, id := range next {
			if g.reach[id] == 0 && len(g.reach) < maxReached {
				g.reach[id], queue = near*0.6, append(queue, id)
			}
		}
	}
}

// members returns the constructors and fields of a data type or record.
func (s *search) members(e *entry) []int32 {
	return slices.DeleteFunc(slices.Clone(s.children[e.ID]), func(id int32) bool { return s.entries[id].Kind == agda.Function || s.hidden(id) })
}

func (s *search) findParts(t *statement.Term, depth int) {
	g := &s.goal
	add := func(part *statement.Statement) {
		if len(g.parts) < maxTargets {
			if g.parts = append(g.parts, part.Conclusion); depth > 1 {
				s.findParts(part.Conclusion, depth-1)
			}
		}
	}
	if t.Ref < 0 || s.hidden(t.Ref) {
		return
	}
	for _, a := range t.Args {
		if part := statement.Split(a); s.statements.IsProposition(part) {
			add(part)
		}
	}
	if e := &s.entries[t.Ref]; e.Kind == agda.Record {
		for _, id := range s.members(e) {
			if s.entries[id].Kind == agda.Field {
				add(s.statements.Field(t, id))
			}
		}
	}
}

// gatherAlike takes the definitions whose statements are most like the goal, and lets them vote.
func (s *search) gatherAlike() {
	g, t := &s.goal, s.statements
	for _, id := range g.keys {
		k := &t.keys[id]
		weight := k.weight / sqrt(g.norms[k.aspect]) / float32(aspects)
		for _, d := range s.postings(k.postings) {
			s.credit(d, weight/t.lengths[k.aspect][d])
		}
	}
	alike := s.best(maxAlike)
	alike = alike[:min(len(alike), maxAlike)]
	var total float32
	for _, n := range alike[:min(len(alike), voters)] {
		total += n.score * n.score * n.score
	}
	for rank, n := range alike {
		if s.candidate(n.id)[fFoundAlike] = n.score; rank >= voters {
			continue
		}
		e, share := &s.entries[n.id], n.score*n.score*n.score/total
		for _, r := range e.bodyRefs {
			f := s.candidate(r)
			f[fStatementVote], f[fStatementUser] = f[fStatementVote]+share, max(f[fStatementUser], n.score)
		}
		g.homes[e.module] += share
		for _, m := range s.modules[e.module].imports {
			g.imported[m] += share
		}
		const beside = 3
		for id := max(n.id-beside, s.modules[e.module].from); id < n.id; id++ {
			s.candidate(id)[fBeside] += share / float32(n.id-id)
		}
	}
}

// gatherWithin takes the definitions whose statements name little that the goal does not reach.
func (s *search) gatherWithin() {
	g, t := &s.goal, s.statements
	reached := make([]int32, 0, len(g.reach))
	for id := range g.reach {
		reached = append(reached, id)
	}
	slices.Sort(reached)
	const smoothing = 15 // about the weight of a common constant, which alone should not suffice
	for _, id := range reached {
		if k := t.constant(id); k != nil && (g.reach[id] == 1 || len(k.postings) < maxPostings) {
			for _, d := range s.postings(k.postings) {
				s.credit(d, g.reach[id]*k.weight/(t.facts[d].norms[byConstant]+smoothing))
			}
		}
	}
	within := s.best(maxWithin)
	for _, d := range within[:min(len(within), maxWithin)] {
		s.candidate(d.id)[fFoundWithin] = d.score
	}
}

// voteCompanions lets the most promising lemmas speak for what is used together with them.
func (s *search) voteCompanions() {
	const leads = 4
	for _, id := range s.leaders(leads, s.candidates, func(id int32, f *features) float32 { return is(s.listed(id)) * f.promise() }) {
		own := s.row(id)[fCompanion]
		s.cooccur(s.entries[id].users, func(f *features, share float32) { f[fCompanion] += share / leads })
		s.row(id)[fCompanion] = own
	}
}

// voteLifted passes the votes for each definition on to what its body uses: a proof that
// is like a lemma's user may also be like the lemma. They also go to the form of its conclusion.
func (s *search) voteLifted() {
	for i, id := range s.candidates {
		vote := s.rows[i][fSharpVote] + s.rows[i][fStatementVote] + s.rows[i][fAnalogies]
		if vote == 0 {
			continue
		}
		s.formVotes[s.statements.facts[id].form] += vote / 3
		for _, r := range s.entries[id].bodyRefs {
			s.row(r)[fLiftedVote] += vote / 3
		}
	}
	for id, near := range s.goal.reach {
		for _, r := range s.entries[id].bodyRefs {
			if f := s.row(r); !s.hidden(id) {
				f[fReachUses] = max(f[fReachUses], near)
			}
		}
	}
}
