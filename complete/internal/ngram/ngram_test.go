package ngram

import (
	"fmt"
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
	c.Reset(d, 0)
	for at := range len(d.IDs) + 1 {
		c.Advance(at)
		for context, order := range map[int]int{Any: 0, Last1: 1, Last2: 2, Last3: 3, Last6: 6} {
			want := followers(d, at, d, at, order)
			slices.Reverse(want)
			got := c.Recent(make([]int32, 0, 5), context)
			for i, place := range got {
				got[i] = d.IDs[place]
			}
			if !slices.Equal(got, want[:min(5, len(want))]) {
				t.Fatalf("at %d, order %d: %v, want the start of %v", at, order, got, want)
			}
		}
	}
}

func TestCacheFollowsNamesAndBlocks(t *testing.T) {
	counts := map[string]int{code.Break: 2, "def": 2, "self": 2}
	for i := range commonTokens {
		counts[fmt.Sprint("common", i)] = 1
	}
	var d code.Document
	var c Cache
	d.Read(code.NewVocabulary(counts), "a.py", "def old():\n  pass\ndef f(a, b, c\n):\n  self.a = a\n  self.b =")
	c.Reset(&d, 0)
	c.Advance(len(d.IDs))
	texts := func(ids ...int32) (all []string) {
		for _, id := range ids {
			all = append(all, d.Text(id))
		}
		return all
	}
	got := texts(slices.Concat(c.Names(make([]int32, 0, 3)), c.Successors(make([]int32, 0, 3), 1), []int32{c.Echo(c.Recent(make([]int32, 0, 1), Shape3)[0])})...)
	if want := []string{"b", "a", "c", "c", "b"}; !slices.Equal(got, want) {
		t.Errorf("the names, successors and echo are %v, want %v", got, want)
	}
	for word, want := range map[string]string{"old": "0 false", "c": "1 true", "a": "1 false"} {
		id := d.IDs[slices.Index(texts(d.IDs...), word)]
		if got := fmt.Sprint(c.Outline.Around(c.Use(id).Last)); got != want {
			t.Errorf("around %s: %s, want %s", word, got, want)
		}
	}
}
