package ngram

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/arcline/complete/internal/code"
)

func randomDocument(seed uint64, path string) *code.Document {
	rng, words := rand.New(rand.NewPCG(seed, 0)), make([]string, 300)
	for i := range words {
		words[i] = string(rune('a' + rng.IntN(3)))
	}
	d := &code.Document{}
	d.Read(code.NewVocabulary(map[string]int{"a": 3, "b": 2, "c": 1}), path, strings.Join(words, " "))
	return d
}

// followers lists what follows, in d before an end, the context that query has at a position.
func followers(d *code.Document, end int, query *code.Document, at, order int) (ids []int32) {
	for i := range end {
		same := true
		for back := 1; back <= order; back++ {
			same = same && d.ID(i-back) == query.ID(at-back)
		}
		if same {
			ids = append(ids, d.IDs[i])
		}
	}
	return ids
}

func TestIndexCountsAsAScanDoes(t *testing.T) {
	a, b, c := randomDocument(1, "x/y/a"), randomDocument(2, "b"), randomDocument(3, "x/y/c")
	all, rest := NewIndex([]*code.Document{a, b, c}, func(d *code.Document) bool { return d == c })
	for name, test := range map[string]struct {
		index     *Index
		start     Range
		documents []*code.Document
	}{
		"project":      {all, all.Project(), []*code.Document{a, b, c}},
		"held out":     {rest, rest.Project(), []*code.Document{a, b}},
		"moved folder": {all, all.Folder("/home/x/y/new"), []*code.Document{a, c}},
		"top folder":   {all, all.Folder("/home/new"), []*code.Document{b}},
	} {
		var counter Counter
		for at := range 30 {
			for r, order := test.start, 1; order <= MaxOrder; order++ {
				var got, want [3]int32
				if r = test.index.Narrow(r, order, a.ID(at-order)); len(r) > 0 {
					for id := range got {
						got[id] = counter.Followers(test.index, r).Count(int32(id))
					}
				}
				for _, d := range test.documents {
					for _, id := range followers(d, len(d.IDs), a, at, order) {
						want[id]++
					}
				}
				if got != want {
					t.Fatalf("%s, at %d, order %d: %v, want %v", name, at, order, got, want)
				}
			}
		}
	}
}

func TestCacheRecallsWhatCameBefore(t *testing.T) {
	d := randomDocument(4, "a")
	var c Cache
	c.Reset(d)
	for at := range len(d.IDs) + 1 {
		c.Advance(at)
		for context, order := range map[int]int{Any: 0, Last1: 1, Last2: 2, Last3: 3, Last6: 6} {
			want := followers(d, at, d, at, order)
			slices.Reverse(want)
			if got := c.Recent(make([]int32, 0, 5), context); !slices.Equal(got, want[:min(5, len(want))]) {
				t.Fatalf("at %d, order %d: %v, want the start of %v", at, order, got, want)
			}
		}
	}
}
