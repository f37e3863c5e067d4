package head

import (
	"math"

	"example.com/arcline/corpus"
	"example.com/arcline/syntax"
)

// eachPair calls use with each word of the treebank, and the same word as it is in s.Before.
func (s *Setup) eachPair(use func(now, before *syntax.Word)) {
	for i, before := range s.Before {
		for j := range before.Words {
			use(&s.Sentences[i].Words[j], &before.Words[j])
		}
	}
}

// A Predecessor is the label that a model gave to most of the words that have another.
type Predecessor struct {
	Label string
	// Renamed is set if nearly all the words to which it gave that label have the other.
	Renamed bool
}

// Lead returns the score, in nats, by which a new label starts ahead of its predecessor.
func (p Predecessor) Lead() float32 {
	if p.Renamed {
		return 0.3 // enough to win, and too little to take words from other labels
	}
	return -2
}

// Predecessors returns the predecessor in s.Before of each label in s.Sentences. A new label
// starts as that one, and so is learned from a few examples.
func (s *Setup) Predecessors(label func(*syntax.Word) string) map[string]Predecessor {
	const least, nearlyAll = 3, 0.85
	seen, given := map[string]corpus.Counts{}, corpus.Counts{}
	s.eachPair(func(now, before *syntax.Word) {
		if seen[label(now)] == nil {
			seen[label(now)] = corpus.Counts{}
		}
		seen[label(now)][label(before)]++
		given[label(before)]++
	})
	predecessors := map[string]Predecessor{}
	for now, counts := range seen {
		old := counts.Frequent(1)[0]
		predecessors[now] = Predecessor{old, counts[old] >= least && float64(counts[old]) >= nearlyAll*float64(given[old])}
	}
	return predecessors
}

// Emphasis returns an extra weight for the loss of each class of words that s.Before gets
// wrong too often for chance. Those follow a new convention, which a small treebank can then
// teach at a pace that is too low for its stray disagreements to do harm.
func (s *Setup) Emphasis(class func(*syntax.Word) string, agree func(now, before *syntax.Word) bool) map[string]float32 {
	const (
		usualErrors = 0.15
		deviations  = 3
		most        = 60
		few         = 2000 // words; with more, a convention needs ever less help
	)
	all, wrong, words := corpus.Counts{}, corpus.Counts{}, 0
	s.eachPair(func(now, before *syntax.Word) {
		words++
		if all[class(now)]++; !agree(now, before) {
			wrong[class(now)]++
		}
	})
	emphasis := map[string]float32{}
	for name, n := range all {
		expected := usualErrors * float64(n)
		if float64(wrong[name]) > 1+expected+deviations*math.Sqrt(expected*(1-usualErrors)) {
			emphasis[name] = most * min(1, few/float32(words))
		}
	}
	return emphasis
}
