package premise

import (
	"cmp"
	"slices"

	"example.com/arcline/internal/kernel"
	"example.com/arcline/premise/agda"
	"example.com/arcline/premise/internal/statement"
)

// These bound a query's work, whatever the size of the library.
const (
	maxPostings   = 600  // read from one term's list: those nearest to the query's module
	maxAnywhere   = 4000 // the same, for a query that is in no module
	maxUsers      = 80   // read likewise from the list of a reference's users
	maxNeighbours = 120  // similar definitions whose bodies vote
	maxSimilar    = 60   // similar definitions that are candidates themselves
	maxEarlier    = 60   // preceding definitions that vote and are candidates
	maxChildren   = 24   // constructors, fields or members taken from one parent
	maxPopular    = 30   // candidates for their popularity alone
)

// A Query is a definition that is being written.
type Query struct {
	// Definition's Body is what is written so far. If the library has its ID, the query
	// stands in that place, and sees neither that definition nor what follows it in the
	// module. All but Type may be empty.
	agda.Definition
	// SeeLater shows it the rest of the module and the modules that import it, as MLFMF's protocol does.
	SeeLater bool
	// NoImports hides the import and open statements that precede it.
	NoImports bool
	// TypeOnly leaves it only the text of its type, as [Model.SuggestForType] has. What
	// its place hides stays hidden.
	TypeOnly bool

	// hints are definitions that a type without links is likely to name.
	hints    []int32
	unlinked bool
}

// A search is one goroutine's workspace, and holds the candidates of its last query.
type search struct {
	*index
	query      *Query
	self       entry
	from, to   int32 // the hidden definitions
	start      int32 // the first definition of the query's module
	home       int32 // the module that they are in, or -1
	known      []int32
	goal       goal
	neighbours []neighbour
	candidates []int32
	front      []int32 // sorted
	rows       []features
	spare      features // takes the votes for what cannot be a candidate

	slots      []int32   // by definition: 1 + its place in candidates
	scores     []float32 // by definition
	touched    []int32
	inQuery    []float32 // by term: its weight, if the query has it
	wordVotes  []float32 // by term
	inGoal     []float32 // by key of a statement, likewise
	voted      []int32   // the terms in wordVotes
	nameVotes  map[uint64]float32
	formVotes  map[uint64]float32
	perModule  []moduleFacts
	mentions   map[string]int // the line of each ID's last mention
	order      []scored
	near       []int32
	activation activations
}

// moduleFacts say how a module stands to the query.
type moduleFacts struct {
	cyclic, exported bool
	hidden           bool
	distance         float32 // in imports; 0 if out of reach
	votes, local     float32
}

type scored struct {
	id    int32
	score float32
}

func byScore(a, b scored) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return int(a.id - b.id)
}

// A similarity compares a definition with the query.
type similarity struct {
	shared, cosine                  [views]float32
	all, baseline, jaccard, meaning float32
}

type neighbour struct {
	id int32
	similarity
}

func newSearch(x *index) *search {
	keys := 0
	if x.statements != nil {
		keys = len(x.statements.keys)
	}
	return &search{
		index: x, slots: make([]int32, len(x.entries)), scores: make([]float32, len(x.entries)),
		inQuery: make([]float32, len(x.terms)), wordVotes: make([]float32, len(x.terms)), inGoal: make([]float32, keys),
		perModule: make([]moduleFacts, len(x.modules)), nameVotes: map[uint64]float32{}, formVotes: map[uint64]float32{},
		mentions: map[string]int{},
	}
}

// run finds a query's candidates, and all their features that need no training.
func (s *search) run(q *Query) {
	s.find(q)
	s.describeAll()
}

// find gathers a query's candidates, with their votes.
func (s *search) find(q *Query) {
	s.reset()
	s.setQuery(q)
	s.readImports()
	s.findNeighbours()
	s.gather()
	s.vote()
	if s.statements != nil {
		s.gatherByStatement()
		s.chooseFront()
	}
}

func (s *search) describeAll() {
	for i, id := range s.candidates {
		s.describe(id, &s.rows[i])
	}
	if s.statements != nil {
		s.describeStatements()
	}
}

func (s *search) reset() {
	for _, id := range s.candidates {
		s.slots[id] = 0
	}
	for _, t := range s.self.terms {
		s.inQuery[t] = 0
	}
	for _, t := range s.voted {
		s.wordVotes[t] = 0
	}
	clear(s.perModule)
	clear(s.nameVotes)
	clear(s.formVotes)
	clear(s.mentions)
	for _, k := range s.goal.keys {
		s.inGoal[k] = 0
	}
	s.goal.reset()
	s.candidates, s.rows, s.neighbours, s.voted = s.candidates[:0], s.rows[:0], s.neighbours[:0], s.voted[:0]
}

func (s *search) setQuery(q *Query) {
	d := q.Definition
	s.query, s.self = q, entry{Definition: &d, module: -1}
	s.hide(q)
	module := ""
	if q.TypeOnly {
		d, s.start = agda.Definition{Type: agda.ParseExpr(q.Signature)}, s.from
	} else if s.self.module = s.home; s.home >= 0 {
		module = s.modules[s.home].Name
	}
	s.readType(&d, q.TypeOnly || q.unlinked)
	describe(module, &d, func(v view, text string) {
		if t, ok := s.termID[termKey{v, text}]; ok {
			s.self.terms, s.inQuery[t] = append(s.self.terms, t), s.terms[t].weight
		}
	})
	s.complete(&s.self)
	s.known = slices.DeleteFunc(set(slices.Concat(s.self.typeRefs, s.self.bodyRefs)), s.hidden)
}

// readType finds the query's statement, and gives its type links if it has none.
func (s *search) readType(d *agda.Definition, unlinked bool) {
	switch {
	case s.statements == nil:
		if unlinked {
			d.Type = s.linkByUse(d.Type, s.query.hints)
		}
	case unlinked:
		s.goal.Statement, d.Type = s.statements.ReadText(d.Type, statement.Context{Hidden: s.hidden, Hints: s.query.hints})
	default:
		s.goal.Statement = s.statements.Read(d)
	}
}

// readImports finds the modules that the query's module reaches.
func (s *search) readImports() {
	if s.self.module < 0 || s.query.NoImports {
		return
	}
	m := &s.modules[s.self.module]
	for _, mention := range m.Mentions {
		if mention.From < s.self.Line && s.self.Line <= mention.To {
			s.mentions[mention.ID] = mention.From
		}
	}
	var direct []int32
	for _, i := range m.Imports {
		if id, ok := s.moduleID[i.Module]; ok && i.Line < s.self.Line {
			direct, s.perModule[id].distance = append(direct, id), 1
		}
	}
	for queue := slices.Clone(direct); len(queue) > 0; queue = queue[1:] {
		for _, id := range s.modules[queue[0]].imports {
			if f := &s.perModule[id]; f.distance == 0 {
				f.distance, queue = s.perModule[queue[0]].distance+1, append(queue, id)
			}
		}
	}
	for queue := direct; len(queue) > 0; queue = queue[1:] {
		if f := &s.perModule[queue[0]]; !f.exported {
			f.exported, queue = true, append(queue, s.modules[queue[0]].exports...)
		}
	}
}

// viewWeights are each view's part in the overall similarity.
var viewWeights = [views]float32{byName: 0.3, byType: 0.18, byModule: 0.12, byTypeWords: 0.12, byShape: 0.18, byConclusion: 0.1}

// findNeighbours reads the inverted lists. It keeps the most similar definitions that
// have bodies as neighbours, and the most similar that can be used as candidates.
func (s *search) findNeighbours() {
	s.touched = s.touched[:0]
	for _, id := range s.self.terms {
		t := &s.terms[id]
		weight := viewWeights[t.view] * t.weight / sqrt(s.self.norms[t.view])
		for _, d := range s.postings(t.postings) {
			s.credit(d, weight/s.lengths[t.view][d])
		}
	}
	for _, d := range s.best(3 * maxNeighbours) {
		if len(s.candidates) < maxSimilar {
			s.candidate(d.id)[fFoundSimilar] = d.score
		}
		if len(s.neighbours) < maxNeighbours && len(s.entries[d.id].bodyRefs) > 0 {
			s.neighbours = append(s.neighbours, neighbour{d.id, s.compare(&s.entries[d.id])})
		}
	}
}

func (s *search) credit(id int32, score float32) {
	if s.scores[id] == 0 {
		s.touched = append(s.touched, id)
	}
	s.scores[id] += score
}

// best returns at least enough of the definitions with most credit, in order, and clears all credit.
func (s *search) best(enough int) []scored {
	// A histogram finds the score above which enough definitions lie, to spare sorting the rest.
	const bins = 256
	var counts [bins + 1]int
	for _, d := range s.touched {
		counts[min(int(s.scores[d]*bins), bins)]++
	}
	floor := bins
	for n := counts[bins]; floor > 0 && n < enough; n += counts[floor] {
		floor--
	}
	s.order = s.order[:0]
	for _, d := range s.touched {
		if s.scores[d]*bins >= float32(floor) {
			s.order = append(s.order, scored{d, s.scores[d]})
		}
		s.scores[d] = 0
	}
	s.touched = s.touched[:0]
	slices.SortFunc(s.order, byScore)
	return s.order
}

func (s *search) compare(e *entry) (c similarity) {
	for _, t := range e.terms {
		if w := s.inQuery[t]; w != 0 {
			c.shared[s.terms[t].view] += w
		}
	}
	var shared, ours, theirs float32
	for v := range views {
		c.cosine[v] = ratio(c.shared[v], sqrt(s.self.norms[v]*e.norms[v]))
		if c.all += viewWeights[v] * c.cosine[v]; v < baselineViews {
			shared, ours, theirs = shared+c.shared[v], ours+s.self.norms[v], theirs+e.norms[v]
		}
	}
	c.baseline = ratio(shared, sqrt(ours*theirs))
	both := overlap(s.self.words, e.words)
	c.jaccard = ratio(both, float32(len(s.self.words)+len(e.words))-both)
	if e.meaning != nil && s.self.meaning != nil {
		c.meaning = max(kernel.Dot(e.meaning, s.self.meaning), 0)
	}
	return c
}

// overlap returns the size of the intersection of two sorted multisets.
func overlap(a, b []int32) (n float32) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			i, j, n = i+1, j+1, n+1
		}
	}
	return n
}

// candidate makes a definition a candidate if the query could use it, and returns its
// features, which are valid until the next call.
func (s *search) candidate(id int32) *features {
	if s.slots[id] == 0 && s.usable(id) {
		s.candidates, s.rows = append(s.candidates, id), append(s.rows, features{})
		s.slots[id] = int32(len(s.rows))
	}
	return s.row(id)
}

func (s *search) usable(id int32) bool {
	e := &s.entries[id]
	return (e.module == s.self.module || !e.Private && !s.perModule[e.module].cyclic) && !s.hidden(id) && !e.nameless
}

// row is like candidate, but adds none.
func (s *search) row(id int32) *features {
	if s.slots[id] == 0 {
		return &s.spare
	}
	return &s.rows[s.slots[id]-1]
}

// gather adds the candidates that no vote brings.
func (s *search) gather() {
	for id := max(s.start, s.from-maxEarlier); id < s.from; id++ {
		s.candidate(id)
	}
	// The order of s.popular counts hidden uses, so a longer list is counted again.
	s.order = s.order[:0]
	for _, id := range s.popular[:min(len(s.popular), 4*maxPopular)] {
		s.order = append(s.order, scored{id, float32(s.count(s.entries[id].users))})
	}
	slices.SortFunc(s.order, byScore)
	for _, d := range s.order[:min(len(s.order), maxPopular)] {
		s.candidate(d.id)
	}
	for _, id := range s.known {
		e := &s.entries[id]
		s.candidate(id)
		s.addChildren(e.ID)
		for _, r := range e.bodyRefs {
			s.candidate(r)[fUnfolded]++
			if s.entries[r].Kind != agda.Function {
				for _, child := range s.addChildren(s.entries[r].ID) {
					s.row(child)[fParentUnfolded] = 1
				}
			}
		}
		for _, r := range e.typeRefs {
			s.candidate(r)[fInTypeOfKnown]++
		}
	}
	if len(s.mentions) > 0 {
		mentions := s.modules[s.self.module].Mentions
		for _, m := range mentions {
			if s.mentions[m.ID] == m.From {
				if id, ok := s.ids[m.ID]; ok {
					s.candidate(id)
				}
				s.addChildren(m.ID)
			}
		}
	}
}

func (s *search) addChildren(parent string) []int32 {
	children := s.children[parent]
	children = children[:min(len(children), maxChildren)]
	for _, id := range children {
		s.candidate(id)
	}
	return children
}
