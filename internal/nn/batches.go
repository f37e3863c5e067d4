package nn

import (
	"cmp"
	"iter"
	"slices"
)

// Batches yields sequences in batches of about size items, each dealt into shards that
// take about equally long. It also yields the number of items in the batch.
func Batches[T any](sequences []T, length func(T) int, size, shards int) iter.Seq2[[][]T, int] {
	// The longest sequence sets the number of recurrent steps, whose cost is partly fixed.
	const longestExtra = 0.5
	return func(yield func([][]T, int) bool) {
		for rest := sequences; len(rest) > 0; {
			n, items := 0, 0
			for ; n < len(rest) && (n == 0 || items+length(rest[n])/2 < size); n++ {
				items += length(rest[n])
			}
			if !yield(deal(rest[:n], length, shards, longestExtra), items) {
				return
			}
			rest = rest[n:]
		}
	}
}

// deal puts jobs into n lists of about equal cost, largest first. A list costs the sum of
// its sizes, and a share of its largest on top.
func deal[T any](jobs []T, size func(T) int, n int, largestExtra float64) [][]T {
	lists, costs := make([][]T, n), make([]int, n)
	for _, job := range slices.SortedStableFunc(slices.Values(jobs), func(a, b T) int { return cmp.Compare(size(b), size(a)) }) {
		i := slices.Index(costs, slices.Min(costs))
		if len(lists[i]) == 0 {
			costs[i] = int(largestExtra * float64(size(job)))
		}
		lists[i], costs[i] = append(lists[i], job), costs[i]+size(job)
	}
	return lists
}
