package oracle

// Lift reattaches words to their grandparents, shortest arc first, until no arcs cross
// (Nivre and Nilsson 2005). heads is indexed as in [Tree], and is changed in place.
func Lift(heads []int32) {
	for {
		id := shortestCrossing(heads)
		if id == 0 {
			return
		}
		heads[id] = heads[heads[id]]
	}
}

// shortestCrossing returns the dependent of the shortest arc that passes over a word
// outside its head's subtree, or 0.
func shortestCrossing(heads []int32) int32 {
	best, shortest := int32(0), int32(len(heads))
	for id := int32(1); int(id) < len(heads); id++ {
		head := heads[id]
		from, to := min(id, head), max(id, head)
		for between := from + 1; between < to && to-from < shortest; between++ {
			ancestor := between
			for ancestor != head && ancestor != 0 {
				ancestor = heads[ancestor]
			}
			if ancestor != head {
				best, shortest = id, to-from
			}
		}
	}
	return best
}
