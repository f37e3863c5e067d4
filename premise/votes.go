package premise

import (
	"slices"

	"github.com/chewxy/math32"
)

// voters is how many nearest neighbours vote in a recommender, as in the published baseline.
const voters = 30

// vote lets other definitions speak for what their bodies use.
func (s *search) vote() {
	s.voteEarlier()
	s.voteAll()
	s.voteAnalogies()
	s.voteNearest(fTFIDF, 1, func(n *neighbour) float32 { return n.baseline })
	s.voteNearest(fBagOfWords, 2, func(n *neighbour) float32 { return n.jaccard })
	s.voteNearest(fWordVectors, 8, func(n *neighbour) float32 { return n.meaning })
	s.voteNearest(fNameVote, 3, func(n *neighbour) float32 { return n.cosine[byName] })
	s.voteNearest(fTypeVote, 3, func(n *neighbour) float32 { return n.cosine[byType] })
	s.voteNearest(fShapeVote, 3, func(n *neighbour) float32 { return n.cosine[byShape] })
	s.voteNearest(fConclusionVote, 3, func(n *neighbour) float32 { return n.cosine[byConclusion] })
	s.voteNearest(fSharpVote, 6, func(n *neighbour) float32 { return n.all })
	s.voteNearest(fLocalVote, 3, func(n *neighbour) float32 { return n.all * is(s.entries[n.id].module == s.self.module) })
	s.voteNearest(fForeignVote, 3, func(n *neighbour) float32 { return n.all * is(s.entries[n.id].module != s.self.module) })
	s.voteNearest(fWrittenVote, 2, func(n *neighbour) float32 {
		return n.all * ratio(overlap(s.self.bodyRefs, s.entries[n.id].bodyRefs), float32(len(s.self.bodyRefs)))
	})
	s.voteGraph()
	s.voteNameWords()
}

// voteNearest gives each candidate its share of the nearest neighbours by some measure,
// who weigh as a power of their nearness.
func (s *search) voteNearest(f feature, power int, nearness func(*neighbour) float32) {
	s.order = s.order[:0]
	for i := range s.neighbours {
		if near := nearness(&s.neighbours[i]); near > 0 {
			weight := near
			for range power - 1 {
				weight *= near
			}
			s.order = append(s.order, scored{s.neighbours[i].id, weight})
		}
	}
	slices.SortFunc(s.order, byScore)
	s.order = s.order[:min(len(s.order), voters)]
	var total float32
	for _, n := range s.order {
		total += n.score
	}
	for _, n := range s.order {
		for _, r := range s.entries[n.id].bodyRefs {
			s.candidate(r)[f] += ratio(n.score, total)
		}
	}
}

// voteAll records the nearest user of each candidate, and the neighbours' votes for
// names, words and modules, which carry over to lemmas that nobody has used yet.
func (s *search) voteAll() {
	var total float32
	for _, n := range s.neighbours {
		total += n.all * n.all * n.all
	}
	for rank, n := range s.neighbours {
		share, e := ratio(n.all*n.all*n.all, total), &s.entries[n.id]
		for _, r := range e.bodyRefs {
			used := &s.entries[r]
			f := s.row(r)
			if rank < 2*voters {
				f = s.candidate(r)
			}
			f[fBroadVote] += share
			f[fNearestUser] = max(f[fNearestUser], n.all)
			f[fNearestUserRank] = max(f[fNearestUserRank], 1/float32(rank+1))
			f[fNearestUserName] = max(f[fNearestUserName], n.cosine[byName])
			f[fNearestUserShape] = max(f[fNearestUserShape], n.cosine[byShape])
			if has(e.typeRefs, r) {
				f[fVoteFromType] += share
			}
			s.nameVotes[used.bags[nameBag].sum] += share
			s.perModule[used.module].votes += share / float32(len(e.bodyRefs))
			if rank >= voters {
				continue
			}
			for _, t := range used.terms {
				if s.terms[t].view == byName {
					s.wordVotes[t] += share
					s.voted = append(s.voted, t)
				}
			}
			// If a neighbour uses the definition so many places above it, so may the query.
			if same := s.from - (n.id - r); used.module == e.module && s.start <= same && same < s.from {
				s.row(same)[fOffsetVote] += share
			}
		}
	}
}

// voteEarlier records what the preceding definitions of the module use.
func (s *search) voteEarlier() {
	fast, slow := float32(0.5), float32(0.1)
	for id := s.from - 1; id >= max(s.start, s.from-maxEarlier); id-- {
		e := &s.entries[id]
		if id >= s.from-voters/3 {
			for _, r := range e.typeRefs {
				s.candidate(r)[fInEarlierTypes] += 3.0 / voters
			}
		}
		if len(e.bodyRefs) == 0 {
			continue
		}
		for _, r := range e.bodyRefs {
			f := s.candidate(r)
			f[fJustUsed] += fast
			f[fLatelyUsed] += slow
			s.perModule[s.entries[r].module].local += slow / float32(len(e.bodyRefs))
		}
		fast, slow = fast*0.5, slow*0.9
	}
}

// voteGraph walks from the query's references to their other users, and on to what
// those use. A reference counts less the more users it has, as in Adamic and Adar's index.
func (s *search) voteGraph() {
	var total float32
	for _, id := range s.known {
		for _, users := range [][]int32{s.entries[id].typeUsers, s.entries[id].users} {
			weight := 1 / math32.Log(float32(2+s.count(users)))
			total += weight
			s.cooccur(users, func(f *features, share float32) {
				f[fGraph] += weight * share
				f[fBestReference] = max(f[fBestReference], share)
			})
		}
	}
	for i := range s.rows {
		s.rows[i][fGraph] = ratio(s.rows[i][fGraph], total)
	}
}

// voteNameWords records what is used by definitions that share a word with the query's name.
func (s *search) voteNameWords() {
	for _, id := range s.self.terms {
		if t := &s.terms[id]; t.view == byName {
			s.cooccur(t.postings, func(f *features, share float32) {
				f[fNameWords] += share * t.weight / s.self.norms[byName]
				f[fBestNameWord] = max(f[fBestNameWord], share)
			})
		}
	}
}

// cooccur calls use with the share of some definitions' bodies that name each candidate.
func (s *search) cooccur(definitions []int32, use func(f *features, share float32)) {
	const enough = 0.25  // the share that makes a candidate
	bodies := float32(1) // one more than there are, so that a lone body proves little
	s.touched = s.touched[:0]
	for _, d := range s.nearest(definitions, maxUsers) {
		refs := s.entries[d].bodyRefs
		bodies += is(len(refs) > 0)
		for _, r := range refs {
			s.credit(r, 1)
		}
	}
	for _, r := range s.touched {
		share := s.scores[r] / bodies
		if s.scores[r] = 0; share >= enough {
			s.candidate(r)
		}
		use(s.row(r), share)
	}
}

func is(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
