package train

import (
	"iter"
	"slices"

	"example.com/arcline/syntax"
)

// minShardWords is the least work that is worth a goroutine: below it, matrices are too
// short for the kernels, and the workers mostly wait for each other.
const minShardWords = 64

// steps yields the sentences in batches of about stepWords, each dealt into shards that
// take about equally long. It also yields the batch's words.
func steps(sentences []*syntax.Sentence, stepWords, shards int) iter.Seq2[[][]*syntax.Sentence, int] {
	return func(yield func([][]*syntax.Sentence, int) bool) {
		for len(sentences) > 0 {
			n, words := 0, 0
			for ; n < len(sentences) && (n == 0 || words+len(sentences[n].Words)/2 < stepWords); n++ {
				words += len(sentences[n].Words)
			}
			if !yield(deal(sentences[:n], shards), words) {
				return
			}
			sentences = sentences[n:]
		}
	}
}

func deal(batch []*syntax.Sentence, n int) [][]*syntax.Sentence {
	batch = slices.Clone(batch)
	slices.SortStableFunc(batch, func(a, b *syntax.Sentence) int { return len(b.Words) - len(a.Words) })
	shards, costs := make([][]*syntax.Sentence, n), make([]int, n)
	for _, s := range batch {
		i := slices.Index(costs, slices.Min(costs))
		if costs[i] == 0 {
			// The longest sentence sets the number of recurrent steps, whose cost is
			// partly fixed.
			costs[i] = len(s.Words) / 2
		}
		shards[i], costs[i] = append(shards[i], s), costs[i]+len(s.Words)
	}
	return shards
}
