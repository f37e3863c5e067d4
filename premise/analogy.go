package premise

import (
	"slices"

	"example.com/arcline/premise/agda"
)

// A bag is a set of hashed words. Its sum identifies it, so the bag that results from
// swapping words is looked up without being built.
type bag struct {
	words []uint64
	sum   uint64
}

// A definition has a bag of its name's words, and one of the names in its type.
const (
	nameBag = iota
	typeBag
	bagKinds
)

const (
	maxSwapped   = 3  // words in which a definition may differ from the query and be analogous
	maxAnalogues = 12 // definitions taken from those with one bag
)

func bagsOf(d *agda.Definition) (bags [bagKinds]bag) {
	for _, w := range words(d.Name()) {
		bags[nameBag].add(w)
	}
	for _, a := range d.Type {
		if a.Ref != "" {
			bags[typeBag].add(a.Text)
		}
	}
	return bags
}

func (b *bag) add(word string) {
	if h := hash(word); !slices.Contains(b.words, h) {
		b.words, b.sum = append(b.words, h), b.sum+h
	}
}

// without returns the words of b that other lacks.
func (b bag) without(other bag) []uint64 {
	return slices.DeleteFunc(slices.Clone(b.words), func(w uint64) bool { return slices.Contains(other.words, w) })
}

// voteAnalogies finds what is to the query as a neighbour's lemma is to the neighbour:
// if left-thm uses left-lemma, then right-thm uses right-lemma.
func (s *search) voteAnalogies() {
	for _, n := range s.neighbours[:min(len(s.neighbours), voters)] {
		e := &s.entries[n.id]
		for kind, f := range [bagKinds]feature{fNameAnalogy, fTypeAnalogy} {
			old, fresh := e.bags[kind].without(s.self.bags[kind]), s.self.bags[kind].without(e.bags[kind])
			if len(old) > maxSwapped || len(fresh) > maxSwapped {
				continue
			}
			for _, r := range e.bodyRefs {
				used := &s.entries[r]
				changed := false
				swaps(used.bags[kind], old, fresh, func(sum uint64, sure float32) {
					if s.voteBag(kind, sum, f, n.all*sure, used, e) {
						changed = true
					}
				})
				if changed {
					s.row(r)[fReplaced] = max(s.row(r)[fReplaced], n.all)
					continue
				}
				if kind == nameBag { // the lemma carries over, or its namesake does
					s.voteBag(kind, used.bags[kind].sum, fNamesake, n.all/float32(1+len(old)), used, e)
				}
			}
		}
	}
}

// swaps calls use with the sum of each bag that b becomes when old words give way to
// fresh ones, and with how sure that pairing is.
func swaps(b bag, old, fresh []uint64, use func(sum uint64, sure float32)) {
	all, found := b.sum, 0
	for i, o := range old {
		if !slices.Contains(b.words, o) {
			continue
		}
		all, found = all-o, found+1
		for j, f := range fresh {
			if len(old) > 1 || len(fresh) > 1 {
				use(b.sum-o+f, 0.4+0.4*is(i == j))
			}
		}
	}
	if found == len(old) && found+len(fresh) > 0 {
		for _, f := range fresh {
			all += f
		}
		use(all, 1)
	}
}

// voteBag votes for the definitions with some bag, as analogues of what user used. Those
// that lie to the query as that lies to its user count most. It reports whether any does.
func (s *search) voteBag(kind int, sum uint64, f feature, weight float32, used, user *entry) (found bool) {
	for _, id := range s.nearest(s.bags[kind][sum], maxAnalogues) {
		e, w := &s.entries[id], weight
		switch {
		case e.module == used.module || used.module == user.module && e.module == s.self.module:
			found = true
		case e.module == s.self.module || s.perModule[e.module].exported:
			w /= 2
		default:
			if w /= 4; kind == typeBag || s.perModule[e.module].distance == 0 && len(s.mentions) > 0 {
				continue
			}
		}
		row := s.candidate(id)
		row[f] = max(row[f], w)
		row[f+1] += w * w
		if kind == nameBag {
			row[fAnalogies] += w * w * w
		}
	}
	return found
}
