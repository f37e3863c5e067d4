package premise

import "slices"

// hide leaves a query the library as it was before its definition was written: without
// that, the rest of its module, and the modules that import it.
func (s *search) hide(q *Query) {
	s.start, s.from, s.to, s.home = 0, 0, 0, -1
	id, ok := s.ids[q.ID]
	if !ok {
		return
	}
	s.home = s.entries[id].module
	m := &s.modules[s.home]
	if s.start, s.from, s.to = m.from, id, m.to; q.SeeLater {
		s.to = id + 1
	}
	for queue := slices.Clone(m.importers); len(queue) > 0; queue = queue[1:] {
		if f := &s.perModule[queue[0]]; !f.cyclic {
			// A ranker without statements was trained with their votes.
			f.cyclic, f.hidden = true, !q.SeeLater && s.statements != nil && queue[0] != s.home
			queue = append(queue, s.modules[queue[0]].importers...)
		}
	}
}

func (s *search) hidden(id int32) bool {
	return s.from <= id && id < s.to || s.perModule[s.moduleOf[id]].hidden
}

// between returns the part of a sorted list from one definition up to another.
func between(list []int32, from, to int32) []int32 {
	i, _ := slices.BinarySearch(list, from)
	n, _ := slices.BinarySearch(list[i:], to)
	return list[i : i+n]
}

// count returns the number of visible definitions in a sorted list.
func (s *search) count(list []int32) int {
	n := len(list) - len(between(list, s.from, s.to))
	if s.home >= 0 && len(s.modules[s.home].importers) > 0 {
		for _, id := range list {
			if s.perModule[s.moduleOf[id]].hidden {
				n--
			}
		}
	}
	return n
}

// looksAnywhere reports whether the query has no place, and a ranker that was trained on such queries.
func (s *search) looksAnywhere() bool { return s.self.module < 0 && s.statements != nil }

// postings returns the part of an inverted list that a query reads.
func (s *search) postings(list []int32) []int32 {
	if s.looksAnywhere() {
		return s.nearest(list, maxAnywhere)
	}
	return s.nearest(list, maxPostings)
}

// nearest returns at most limit visible definitions of a sorted list, from around the query.
// One that has no place takes them from all over. They are valid until the next call.
func (s *search) nearest(list []int32, limit int) []int32 {
	s.near = s.near[:0]
	if s.looksAnywhere() {
		s.take(list, 0, 1, len(list))
		n := min(len(s.near), limit)
		for i := range n {
			s.near[i] = s.near[i*len(s.near)/n]
		}
		return s.near[:n]
	}
	middle, _ := slices.BinarySearch(list, s.from)
	before := s.take(list, middle-1, -1, limit)
	slices.Reverse(s.near)
	after := s.take(list, middle, 1, limit)
	n := min(before, max(limit/2, limit-after))
	return s.near[before-n : before+min(after, limit-n)]
}

// take walks a list from some place, adds at most limit visible definitions to s.near, and counts them.
func (s *search) take(list []int32, i, step, limit int) (n int) {
	for ; i >= 0 && i < len(list) && n < limit; i += step {
		if !s.hidden(list[i]) {
			s.near, n = append(s.near, list[i]), n+1
		}
	}
	return n
}
