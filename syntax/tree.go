package syntax

import "slices"

// A Tree indexes the arcs of a sentence, so that each step costs constant time. It is
// always a forest: a head that names no word is left out, and so is one arc of each cycle.
// It does not follow later changes to the sentence.
type Tree struct {
	heads    []int // by ID
	starts   []int // the children of id are children[starts[id]:starts[id+1]]
	children []int
	order    []int
	storage  []int
}

// Tree indexes the arcs of s in linear time.
func (s *Sentence) Tree() *Tree {
	t := new(Tree)
	t.Reset(s)
	return t
}

// Reset makes t the tree of s, reusing its storage.
func (t *Tree) Reset(s *Sentence) {
	n := len(s.Words)
	t.storage = slices.Grow(t.storage[:0], 4*n+4)[:4*n+4]
	clear(t.storage)
	t.heads, t.starts = t.storage[:n+1], t.storage[n+1:2*n+4]
	t.children, t.order = t.storage[2*n+4:3*n+4], t.storage[3*n+4:]
	t.heads[Root] = NoHead
	for i := range s.Words {
		if t.heads[i+1] = s.Words[i].Head; t.heads[i+1] < Root || t.heads[i+1] > n {
			t.heads[i+1] = NoHead
		}
	}
	if t.link(); len(t.order) < n { // the words of a cycle cannot be reached from above
		t.cutCycles()
		t.link()
	}
}

// link finds the children and the order from the heads.
func (t *Tree) link() {
	n := len(t.heads) - 1
	clear(t.starts)
	for _, head := range t.heads {
		if head != NoHead {
			t.starts[head+2]++
		}
	}
	for i := 1; i < len(t.starts); i++ {
		t.starts[i] += t.starts[i-1]
	}
	t.order = t.order[:0]
	for id := 1; id <= n; id++ {
		head := t.heads[id]
		if head != NoHead {
			t.children[t.starts[head+1]] = id
			t.starts[head+1]++
		}
		if head <= Root {
			t.order = append(t.order, id)
		}
	}
	t.order = t.descend(t.order)
}

// cutCycles climbs from each word until it meets a word seen before. If the same climb saw
// that word, it has gone round a cycle.
func (t *Tree) cutCycles() {
	seenBy := t.order[:len(t.heads)-1]
	clear(seenBy)
	for start := 1; start < len(t.heads); start++ {
		id := start
		for ; id > Root && seenBy[id-1] == 0; id = t.heads[id] {
			seenBy[id-1] = start
		}
		if id > Root && seenBy[id-1] == start {
			t.heads[id] = NoHead
		}
	}
}

// descend appends all the descendants of ids, level by level.
func (t *Tree) descend(ids []int) []int {
	for i := 0; i < len(ids); i++ {
		ids = append(ids, t.Children(ids[i])...)
	}
	return ids
}

func (t *Tree) has(id int) bool { return id > Root && id < len(t.heads) }

// Head returns the ID of a word's head, or Root or NoHead.
func (t *Tree) Head(id int) int {
	if !t.has(id) {
		return NoHead
	}
	return t.heads[id]
}

// Children is like [Sentence.Children]. The caller must not change the result.
func (t *Tree) Children(id int) []int {
	if id < Root || id >= len(t.heads) {
		return nil
	}
	return slices.Clip(t.children[t.starts[id]:t.starts[id+1]])
}

// TopDown returns the ID of every word, each after its head's. The caller must not change
// the result.
func (t *Tree) TopDown() []int { return t.order }

// lineage returns id and its ancestors.
func (t *Tree) lineage(id int) []int {
	var ids []int
	for ; t.has(id); id = t.heads[id] {
		ids = append(ids, id)
	}
	return ids
}

// Children returns the IDs of a word's dependents from left to right. The child of Root is
// the top of the tree.
//
// Like the other walks, it takes time linear in the sentence, reads arcs as a [Tree] does,
// and gives nothing for an ID that names no word.
func (s *Sentence) Children(id int) []int { return s.Tree().Children(id) }

// Ancestors returns the IDs of a word's head, that word's head, and so on to the top word.
func (s *Sentence) Ancestors(id int) []int {
	t := s.Tree()
	return t.lineage(t.Head(id))
}

// Subtree returns the IDs of a word and all its descendants, from left to right.
func (s *Sentence) Subtree(id int) []int {
	t := s.Tree()
	if !t.has(id) {
		return nil
	}
	inside := make([]bool, len(t.heads))
	ids := t.descend([]int{id})
	for _, id := range ids {
		inside[id] = true
	}
	ids = ids[:0]
	for id, in := range inside {
		if in {
			ids = append(ids, id)
		}
	}
	return ids
}

// Span returns the IDs of the first and last words of a subtree, or zeros. Where arcs cross,
// words of other subtrees may lie between them.
func (s *Sentence) Span(id int) (first, last int) {
	ids := s.Subtree(id)
	if len(ids) == 0 {
		return 0, 0
	}
	return ids[0], ids[len(ids)-1]
}

// Path returns the IDs of the words on the way from one word up to the lowest ancestor that
// it shares with another, and down to that other. It includes both, and is nil if no arcs
// join them.
func (s *Sentence) Path(from, to int) []int {
	t := s.Tree()
	up, down := t.lineage(from), t.lineage(to)
	shared := 0
	for shared < min(len(up), len(down)) && up[len(up)-1-shared] == down[len(down)-1-shared] {
		shared++
	}
	if shared == 0 {
		return nil
	}
	down = down[:len(down)-shared]
	slices.Reverse(down)
	return append(up[:len(up)-shared+1], down...)
}
