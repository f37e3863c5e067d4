package ngram

import (
	"cmp"
	"slices"
)

// A Follower is a token, and how often it follows a context.
type Follower struct{ ID, Count int32 }

// Followers sums up a range.
type Followers struct {
	// Ranked has the most frequent first.
	Ranked []Follower
	byID   []Follower
}

// Count returns how often a token follows.
func (f *Followers) Count(id int32) int32 {
	i, ok := slices.BinarySearchFunc(f.byID, id, func(f Follower, id int32) int { return int(f.ID - id) })
	if !ok {
		return 0
	}
	return f.byID[i].Count
}

// A Counter sums up the ranges of one Index, and remembers the results. It serves one
// goroutine, and its zero value is ready to use.
type Counter struct {
	known  map[rangeKey]*Followers
	counts []int32 // by token; zero between calls
}

type rangeKey struct {
	first *int32
	size  int
}

// Followers sums up a range that is not empty.
func (c *Counter) Followers(x *Index, r Range) *Followers {
	key := rangeKey{&r[0], len(r)}
	if f := c.known[key]; f != nil {
		return f
	}
	f := &Followers{}
	for _, place := range r {
		id := x.Next(place)
		if missing := int(id) + 1 - len(c.counts); missing > 0 {
			c.counts = append(c.counts, make([]int32, missing)...)
		}
		if c.counts[id]++; c.counts[id] == 1 {
			f.byID = append(f.byID, Follower{ID: id})
		}
	}
	slices.SortFunc(f.byID, func(a, b Follower) int { return int(a.ID - b.ID) })
	for i := range f.byID {
		id := f.byID[i].ID
		f.byID[i].Count, c.counts[id] = c.counts[id], 0
	}
	f.Ranked = slices.Clone(f.byID)
	slices.SortFunc(f.Ranked, func(a, b Follower) int { return int(cmp.Or(b.Count-a.Count, a.ID-b.ID)) })
	if c.known == nil {
		c.known = map[rangeKey]*Followers{}
	}
	c.known[key] = f
	return f
}
