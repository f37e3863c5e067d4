package premise

import (
	"slices"

	"github.com/chewxy/math32"

	"example.com/arcline/premise/internal/statement"
)

// describeStatements sets the features that compare each candidate's statement with the goal's.
func (s *search) describeStatements() {
	for i, id := range s.candidates {
		s.describeStatement(id, &s.rows[i])
		if len(s.entries[id].Type) > 0 {
			s.goal.matchConclusion(s.statements.Of(id), &s.rows[i])
			s.goal.matchElsewhere(s.statements.Of(id), &s.rows[i])
		}
	}
	s.lookAhead()
	var top [len(relativeFeatures)]float32
	for _, id := range s.front {
		if s.listed(id) {
			for j, f := range relativeFeatures {
				top[j] = max(top[j], s.row(id)[f])
			}
		}
	}
	for i := range s.rows {
		for j, f := range relativeFeatures {
			share := ratio(s.rows[i][f], top[j])
			s.rows[i][fRelative+feature(j)] = share * share // which the ranker's square root undoes
		}
	}
}

func (s *search) describeStatement(id int32, f *features) {
	g, e, facts, lemma := &s.goal, &s.entries[id], &s.statements.facts[id], s.statements.Of(id)
	f[fPlain], f[fDeprecated], f[fProposition] = is(e.plain), is(e.Deprecated != ""), is(facts.proposition)
	f[fHypotheses], f[fConclusionSize] = scale(len(lemma.Hypotheses), 2), scale(facts.size, 3)
	f[fQueryPlaced], f[fQueryProposition], f[fQueryHypotheses] = is(s.self.module >= 0), is(g.proposition), scale(len(g.Hypotheses), 2)
	f[fSameRelation] = is(lemma.Conclusion.Name == g.Conclusion.Name)/2 + is(lemma.Conclusion.Ref >= 0 && lemma.Conclusion.Ref == g.Conclusion.Ref)/2
	f[fVotesForForm] = s.formVotes[facts.form]
	f[fHome], f[fHomeImports] = g.homes[e.module], g.imported[e.module]

	var shared [aspects]float32
	for _, k := range facts.keys {
		if weight := s.inGoal[k]; weight > 0 {
			shared[s.statements.keys[k].aspect] += weight
		}
	}
	for a := range aspects {
		f[fLikeness+feature(a)] = ratio(shared[a], sqrt(g.norms[a]*facts.norms[a]))
		f[fWithin+feature(a)] = ratio(shared[a], facts.norms[a])
	}
	const rarest = 90 // the weight of a constant that one statement in 13,000 names
	for _, c := range facts.constants {
		weight, near := s.statements.facts[c].rarity, g.reach[c]
		f[fConstantsInGoal] += is(near == 1) / float32(len(facts.constants))
		f[fConstantsInReach] += is(near > 0) * ratio(weight, facts.norms[byConstant])
		f[fRarestShared], f[fRarestUnreached] = max(f[fRarestShared], near*weight/rarest), max(f[fRarestUnreached], is(near == 0)*weight/rarest)
	}
	f[fGoalConstants] = ratio(shared[byConstant], g.norms[byConstant])
}

// worth grows with the constants that a match found, and is above 0 for any match.
func worth(m statement.Match) float32 {
	return (0.1 + math32.Log(1+float32(m.Same)+0.3*float32(m.Namesakes+m.Fields))) / 2
}

// matchConclusion records how far a lemma is from stating the goal.
func (g *goal) matchConclusion(lemma *statement.Statement, f *features) {
	m := &g.matcher
	if !m.Start(lemma.Conclusion, g.Conclusion) {
		return
	}
	f[fConcludes], f[fConcludesSize], f[fRenaming] = 1, worth(m.Match), is(m.Instances == 0)
	f[fConcludesShare] = ratio(float32(m.Constants()), float32(g.size))
	unused, unmet := slices.Clone(g.Hypotheses), 0
	for _, h := range lemma.Hypotheses {
		if i := slices.IndexFunc(unused, func(given *statement.Term) bool { return m.Extend(h, given) }); i >= 0 {
			unused = slices.Delete(unused, i, i+1)
		} else {
			unmet++
		}
	}
	f[fHypothesesMet], f[fHypothesesUnmet], f[fHypothesesUnused] = scale(len(lemma.Hypotheses)-unmet, 2), scale(unmet, 2), scale(len(unused), 2)
	f[fExact] = is(m.Instances == 0 && unmet == 0 && len(unused) == 0)
	for _, b := range lemma.Binders {
		value := m.Value(b.Name)
		i := slices.IndexFunc(g.Binders, func(own *statement.Term) bool { return value != nil && own.Name == value.Name })
		if i < 0 {
			continue
		}
		if before := m.Constants(); !m.Extend(b.Args[0], g.Binders[i].Args[0]) {
			f[fTypesDiffer] = 1
		} else if m.Constants() > before {
			f[fTypesAgree] = 1
		}
	}
	f[fNamesakes], f[fFields], f[fUnfoldings] = ratio(float32(m.Namesakes), float32(m.Constants())), scale(m.Fields, 2), scale(m.Unfolded, 2)
}

// proof is added to the ranker's logit if a candidate proves the goal outright or but for
// the order of an equation's sides, and more if it states just that. The ranker cannot learn
// this from a library's proofs, since nobody proves again what the library has.
func (f *features) proof() float32 {
	const instance, restatement = 4, 10
	switch {
	case f[fConcludes] == 0 || f[fQueryProposition] == 0 || f[fHypothesesUnmet]+f[fNamesakes]+f[fFields]+f[fTypesDiffer] > 0:
		return instance * f[fMirrors]
	case f[fExact] > 0:
		return restatement
	}
	return instance * is(f[fConcludesSize] >= worth(statement.Match{Same: 2}))
}

// bestMatch returns the worth of a pattern's best match among some terms, and that match.
func (g *goal) bestMatch(pattern *statement.Term, terms []*statement.Term) (best float32, match statement.Match) {
	for _, t := range terms {
		if !g.matcher.Start(pattern, t) {
			continue
		}
		if w := worth(g.matcher.Match); w > best {
			best, match = w, g.matcher.Match
		}
	}
	return best, match
}

// sides returns the last two arguments of a relation, or nil.
func sides(t *statement.Term) []*statement.Term {
	if t.Kind > statement.Variable || len(t.Args) < 2 {
		return nil
	}
	return t.Args[len(t.Args)-2:]
}

// rewrites is the worth of rewriting one of some terms by one side of an equation or inequality.
func (g *goal) rewrites(side *statement.Term, terms []*statement.Term) float32 {
	if side.Kind != statement.Constant {
		return 0
	}
	best, _ := g.bestMatch(side, terms)
	return best
}

// matchElsewhere records the other ways in which a lemma could take part in a proof.
func (g *goal) matchElsewhere(lemma *statement.Statement, f *features) {
	var match statement.Match
	f[fConcludesPart], match = g.bestMatch(lemma.Conclusion, g.parts)
	f[fPartRenaming] = is(f[fConcludesPart] > 0 && match.Instances == 0 && match.Namesakes == 0)
	for _, h := range lemma.Hypotheses {
		best, _ := g.bestMatch(h, g.Hypotheses)
		f[fNeedsHypothesis] = max(f[fNeedsHypothesis], best)
	}
	both := sides(lemma.Conclusion)
	if both == nil {
		return
	}
	reversed := *lemma.Conclusion
	reversed.Args, reversed.Means = append(slices.Clip(reversed.Args[:len(reversed.Args)-2]), both[1], both[0]), nil
	f[fConcludesReversed], match = g.bestMatch(&reversed, []*statement.Term{g.Conclusion})
	f[fMirrors] = is(g.equation && lemma.Hypotheses == nil && match.Same > 1 && match.Namesakes+match.Fields == 0)
	f[fRewritesLeft], f[fRewritesRight] = g.rewrites(both[0], g.subterms), g.rewrites(both[1], g.subterms)
	for _, side := range both {
		f[fRewritesSide] += g.rewrites(side, sides(g.Conclusion)) / 2
		f[fRewritesHypothesis] = max(f[fRewritesHypothesis], g.rewrites(side, g.assumed))
	}
}

// lookAhead takes one step of proof with the lemmas that match best, and records which
// others could take the next: by proving what one needs, or rewriting what it leaves.
func (s *search) lookAhead() {
	const leads = 6
	g := &s.goal
	var needs, steps []*statement.Term
	for _, id := range s.leaders(leads, s.front, func(_ int32, f *features) float32 {
		return f[fConcludesSize] * f[fHypothesesUnmet] * (0.1 + f[fBroadVote])
	}) {
		lemma := s.statements.Of(id)
		g.matcher.Start(lemma.Conclusion, g.Conclusion)
		for _, h := range lemma.Hypotheses {
			needs = append(needs, g.matcher.Substitute(statement.Split(h).Conclusion))
		}
	}
	for _, id := range s.leaders(leads, s.front, func(_ int32, f *features) float32 {
		return max(f[fRewritesLeft], f[fRewritesRight]) * f[fConstantsInReach]
	}) {
		both := sides(s.statements.Of(id).Conclusion)
		for i, side := range both {
			for _, t := range g.subterms {
				if side.Kind == statement.Constant && g.matcher.Start(side, t) {
					steps = appendSubterms(steps, g.matcher.Substitute(both[1-i]))
					break
				}
			}
		}
	}
	for i, id := range s.candidates {
		if f, conclusion := &s.rows[i], s.statements.Of(id).Conclusion; len(s.entries[id].Type) > 0 {
			f[fConcludesNeed], _ = g.bestMatch(conclusion, needs)
			for _, side := range sides(conclusion) {
				f[fRewritesStep] = max(f[fRewritesStep], g.rewrites(side, steps))
			}
		}
	}
}
