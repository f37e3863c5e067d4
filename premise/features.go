package premise

import (
	"github.com/chewxy/math32"

	"example.com/arcline/premise/agda"
)

// A feature is one thing known about a candidate for a query. Most lie in 0..1.
type feature int

const (
	// The recommenders' scores.
	fPopular feature = iota
	fBagOfWords
	fTFIDF
	fWordVectors
	fAnalogies
	fGraph
	fNode2Vec
	fMultiLabel

	// Other votes.
	fNameVote
	fTypeVote
	fShapeVote
	fConclusionVote
	fSharpVote
	fBroadVote
	fLocalVote
	fForeignVote
	fWrittenVote
	fOffsetVote
	fVoteFromType
	fNearestUser
	fNearestUserRank
	fNearestUserName
	fNearestUserShape
	fJustUsed
	fLatelyUsed
	fInEarlierTypes
	fBestReference
	fNameWords
	fBestNameWord
	fVotesForName
	fVotesForWords
	fLeastVotedWord
	fVotesForModule
	fLocalUseOfModule

	// Analogies: the best of a kind, and after it their sum.
	fNameAnalogy
	_
	fTypeAnalogy
	_
	fNamesake
	_
	fReplaced

	// What the query names.
	fInType
	fInConclusion
	fWritten
	fUnfolded
	fInTypeOfKnown
	fParentKnown
	fParentInConclusion
	fParentUnfolded
	fTypeKnown
	fSameHead
	fNameInType

	// Where the candidate is.
	fSameModule
	fSameParent
	fDistance
	fPrevious
	fModuleDistance
	fExported
	fMentioned
	fParentMentioned

	// What it is.
	fLocalUses
	fUnused
	fTypeUses
	fFunction
	fConstructor
	fField
	fPrivate
	fNested
	fOperator
	fTypeSize
	fNameSize

	// The query alone.
	fQueryNearest
	fQueryPlace
	fQueryTypeSize
	fQueryWritten
	fQuerySeesLater
	fQueryHasImports

	// Likeness of the two.
	fJaccard
	fMeaning
	fCosine                             // one for each view
	fCovered = fCosine + feature(views) // likewise: the share of the candidate's terms that the query has
	// firstFeatures counts those above, which are all that a ranker of version 1 reads.
	firstFeatures = fCovered + feature(views)
)

// The features that come with statements.
const (
	fPlain feature = firstFeatures + iota
	fDeprecated
	fProposition
	fHypotheses
	fConclusionSize
	fQueryPlaced
	fQueryProposition
	fQueryHypotheses

	// The candidate's conclusion matches the goal's.
	fConcludes
	fConcludesSize
	fConcludesShare
	fRenaming
	fExact
	fNamesakes
	fFields
	fUnfoldings
	fHypothesesMet
	fHypothesesUnmet
	fHypothesesUnused
	fTypesAgree
	fTypesDiffer

	// It matches something else, by this many constants.
	fConcludesReversed
	fMirrors
	fConcludesPart
	fPartRenaming
	fConcludesNeed
	fNeedsHypothesis
	fRewritesLeft
	fRewritesRight
	fRewritesSide
	fRewritesHypothesis
	fRewritesStep

	// The constants of the two statements.
	fConstantsInGoal
	fConstantsInReach
	fRarestShared
	fRarestUnreached
	fGoalConstants
	fSameRelation
	fHome
	fHomeImports
	fBeside
	fStatementVote
	fStatementUser
	fReachUses
	fLiftedVote

	// The scores by which it was found, and votes that carry over from other lemmas.
	fFoundSimilar
	fFoundAlike
	fFoundWithin
	fCompanion
	fVotesForForm

	fLikeness                                   // one for each aspect
	fWithin      = fLikeness + feature(aspects) // likewise: the share of the candidate's keys that the goal has
	fRelative    = fWithin + feature(aspects)   // one for each of relativeFeatures
	featureCount = fRelative + feature(len(relativeFeatures))
)

// relativeFeatures are given again as a share of their largest value among the front's lemmas.
var relativeFeatures = [...]feature{
	fTFIDF, fSharpVote, fBroadVote, fAnalogies, fGraph, fNearestUser, fLatelyUsed, fNameWords, fVotesForName, fVotesForModule,
	fStatementVote, fConcludesSize, fRewritesLeft, fRarestShared, fLiftedVote, fCosine + feature(byName), fCosine + feature(byType),
	fCosine + feature(byShape), fLikeness + feature(byConstant), fLikeness + feature(byEdge), fCompanion,
}

type features [featureCount]float32

// scale maps a count to about 0..1, reaching 1 near e to the power of top.
func scale(n int, top float32) float32 {
	if 0 <= n && n < len(logs) {
		return logs[n] / top
	}
	return math32.Log(float32(1+n)) / top
}

// logs holds log(1+n) for the counts that most features are of.
var logs = func() (table [256]float32) {
	for n := range table {
		table[n] = math32.Log(float32(1 + n))
	}
	return table
}()

// describe sets the features of a candidate that are not votes.
func (s *search) describe(id int32, f *features) {
	e, q := &s.entries[id], &s.self
	c := s.compare(e)
	f[fJaccard], f[fMeaning] = c.jaccard, c.meaning
	for v := range views {
		f[fCosine+feature(v)], f[fCovered+feature(v)] = c.cosine[v], ratio(c.shared[v], e.norms[v])
	}

	uses := s.count(e.users)
	f[fPopular], f[fLocalUses], f[fUnused] = scale(uses, 8), scale(len(between(e.users, s.start, s.from)), 5), is(uses == 0)
	f[fTypeUses] = scale(s.count(e.typeUsers), 8)

	f[fLeastVotedWord] = 1
	for _, t := range e.terms {
		if term := &s.terms[t]; term.view == byName {
			share, named := term.weight/e.norms[byName], has(q.words, t)
			f[fVotesForWords] += share * min(s.wordVotes[t], 1)
			if f[fNameInType] += share * is(named); !named {
				f[fLeastVotedWord] = min(f[fLeastVotedWord], s.wordVotes[t])
			}
		}
	}
	m := &s.perModule[e.module]
	f[fVotesForName], f[fVotesForModule], f[fLocalUseOfModule] = s.nameVotes[e.bags[nameBag].sum], m.votes, m.local
	f[fModuleDistance], f[fExported] = ratio(1, m.distance), is(m.exported)
	f[fMentioned], f[fParentMentioned] = s.mentioned(e.ID), s.mentioned(e.Parent)

	f[fInType], f[fInConclusion], f[fWritten] = is(has(q.typeRefs, id)), is(has(q.conclusion, id)), is(has(q.bodyRefs, id))
	f[fParentKnown], f[fParentInConclusion] = is(has(s.known, e.parent)), is(has(q.conclusion, e.parent))
	f[fTypeKnown] = ratio(overlap(e.typeRefs, s.known), float32(len(e.typeRefs)))
	f[fSameHead] = ratio(overlap(e.conclusion, q.conclusion), float32(len(q.conclusion)))
	f[fUnfolded], f[fInTypeOfKnown] = f[fUnfolded]/3, f[fInTypeOfKnown]/3

	if e.module == q.module {
		distance := int(max(s.from-id, id-s.from))
		f[fSameModule], f[fSameParent] = is(id < s.from)/2+0.5, is(e.Parent == q.Parent)
		f[fDistance], f[fPrevious] = 1-scale(distance, 7), is(id < s.from)/float32(distance)
	}
	f[fFunction], f[fConstructor], f[fField] = is(e.Kind == agda.Function), is(e.Kind == agda.Constructor), is(e.Kind == agda.Field)
	f[fPrivate], f[fNested], f[fOperator] = is(e.Private), is(e.nested), is(e.operator)
	f[fTypeSize], f[fNameSize] = scale(len(e.Type), 5), scale(len(e.bags[nameBag].words), 3)

	if len(s.neighbours) > 0 {
		f[fQueryNearest] = s.neighbours[0].all
	}
	f[fQueryPlace], f[fQueryTypeSize], f[fQueryWritten] = scale(int(s.from-s.start), 6), scale(len(q.Type), 5), scale(len(q.bodyRefs), 3)
	f[fQuerySeesLater], f[fQueryHasImports] = is(s.query.SeeLater), is(!s.query.NoImports && q.module >= 0)
}

// mentioned is 0 for an ID that no statement in force names, and more the nearer one is.
func (s *search) mentioned(id string) float32 {
	line, ok := s.mentions[id]
	if !ok {
		return 0
	}
	return 1 - scale(s.self.Line-line, 12)
}
