package premise

import (
	"math/rand/v2"
	"slices"

	"github.com/chewxy/math32"
)

// The front is the candidates that look best before any is described. A feature that compares
// candidates looks only at those, so training can skip most others and see the same features.
const frontLemmas, frontOthers = 48, 12

// sampled is about how many of the wrong candidates outside the front a lesson describes.
const sampled = 24

// promise is a first guess at a candidate's worth, from how it was found.
func (f *features) promise() float32 {
	return f[fSharpVote] + f[fBroadVote] + f[fAnalogies] + f[fStatementVote] +
		(f[fLatelyUsed]+f[fNameAnalogy]+f[fGraph]+f[fBeside]+f[fCompanion]+f[fFoundAlike])/2 + (f[fFoundSimilar]+f[fFoundWithin])/4
}

func (s *search) chooseFront() {
	s.order, s.front = s.order[:0], s.front[:0]
	for i, id := range s.candidates {
		score := s.rows[i].promise()
		if s.start <= id && id < s.from {
			score += 0.5 / float32(s.from-id)
		}
		s.order = append(s.order, scored{id, score})
	}
	slices.SortFunc(s.order, byScore)
	room := map[bool]int{true: frontLemmas, false: frontOthers}
	for _, r := range s.order {
		if lemma := s.listed(r.id); room[lemma] > 0 {
			room[lemma], s.front = room[lemma]-1, append(s.front, r.id)
		}
	}
	slices.Sort(s.front)
}

// thin keeps the front, the answers and a sample of the other candidates that are wanted.
// It returns the log of how many candidates each stands for.
func (s *search) thin(answers []int32, wanted func(id int32) bool, rng *rand.Rand) (offsets []float32) {
	share := min(sampled/float32(max(len(s.candidates)-len(s.front), 1)), 1)
	for i, id := range s.candidates {
		n := len(offsets)
		switch {
		case has(s.front, id) || has(answers, id):
			offsets = append(offsets, 0)
		case rng.Float32() < share && wanted(id):
			offsets = append(offsets, -math32.Log(share))
		default:
			s.slots[id] = 0
			continue
		}
		s.candidates[n], s.rows[n], s.slots[id] = id, s.rows[i], int32(n+1)
	}
	s.candidates, s.rows = s.candidates[:len(offsets)], s.rows[:len(offsets)]
	return offsets
}

// leaders returns the n candidates among some that are best by a measure, if that is above 0.
func (s *search) leaders(n int, among []int32, measure func(id int32, f *features) float32) (ids []int32) {
	s.order = s.order[:0]
	for _, id := range among {
		if score := measure(id, s.row(id)); score > 0 {
			s.order = append(s.order, scored{id, score})
		}
	}
	slices.SortFunc(s.order, byScore)
	for _, r := range s.order[:min(len(s.order), n)] {
		ids = append(ids, r.id)
	}
	return ids
}
