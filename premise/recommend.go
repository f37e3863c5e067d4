package premise

import (
	"fmt"
	"slices"

	"example.com/arcline/internal/kernel"
	"example.com/arcline/premise/agda"
)

// A Method names a recommender.
type Method string

// The methods: the default, the paper's seven, and a baseline.
const (
	Ranker      Method = "ranker"
	BagOfWords  Method = "bag-of-words"
	TFIDF       Method = "tf-idf"
	WordVectors Method = "word-vectors"
	Analogies   Method = "analogies"
	Neighbours  Method = "neighbours"
	Node2Vec    Method = "node2vec"
	MultiLabel  Method = "multi-label"
	Popular     Method = "popular"
)

// Methods lists every method, the default first.
func Methods() []Method {
	return []Method{Ranker, BagOfWords, TFIDF, WordVectors, Analogies, Neighbours, Node2Vec, MultiLabel, Popular}
}

func (m Method) validate() error {
	if !slices.Contains(Methods(), m) {
		return fmt.Errorf("no method %q; there are %v", m, Methods())
	}
	return nil
}

var methodFeatures = map[Method]feature{
	BagOfWords: fBagOfWords, TFIDF: fTFIDF, WordVectors: fWordVectors, Analogies: fAnalogies,
	Neighbours: fGraph, Node2Vec: fNode2Vec, MultiLabel: fMultiLabel, Popular: fPopular,
}

// A Recommender predicts the references that a definition still lacks.
type Recommender interface {
	// Recommend returns at most k definitions, lemmas or not, best first. None is in the query's body
	// already, depends on the query, is private to another module, or is in a module
	// that imports the query's.
	Recommend(q *Query, k int) []Suggestion
}

// A Suggestion is a recommended definition.
type Suggestion struct {
	// Name is qualified by the inner modules and the record around the definition.
	Name   string `json:"name"`
	Module string `json:"module"`
	Type   string `json:"type"`
	// Import is the statement that brings Name into scope, or empty if none is needed.
	Import string `json:"import"`
	// Score is the method's own. The ranker's scores sum to 1 over all candidates.
	Score float32 `json:"score"`
	// Deprecated is the library's warning against the name, if it has one.
	Deprecated string `json:"deprecated,omitempty"`
	// Fit is Agda's verdict, if it was asked.
	Fit agda.Fit `json:"fit,omitempty"`
}

type recommender struct {
	*Model
	method Method
}

// Recommender returns one of the model's recommenders.
func (m *Model) Recommender(method Method) (Recommender, error) {
	if err := method.validate(); err != nil {
		return nil, err
	}
	return recommender{m, method}, nil
}

func (r recommender) Recommend(q *Query, k int) []Suggestion {
	s := r.searches.Get().(*search)
	defer r.searches.Put(s)
	return s.suggestions(r.rankQuery(s, q, r.method), k)
}

func (m *Model) rankQuery(s *search, q *Query, method Method) []scored {
	s.run(q)
	return m.rank(s, method, set(slices.Concat(s.self.bodyRefs, s.dependents(q.ID))))
}

// dependents returns the definitions of its own module that use one, directly or not.
// Those in other modules import that module, and so are never candidates.
func (x *index) dependents(name string) []int32 {
	id, ok := x.ids[name]
	if !ok {
		return nil
	}
	found, seen := []int32{id}, map[int32]bool{id: true}
	for i := 0; i < len(found); i++ {
		for _, user := range slices.Concat(x.entries[found[i]].users, x.entries[found[i]].typeUsers) {
			if !seen[user] && x.entries[user].module == x.entries[id].module {
				seen[user], found = true, append(found, user)
			}
		}
	}
	return set(found)
}

// lemmaWeight is added to a lemma's logit, since finding one helps more than being told of refl.
// On the dev split it trades 0.02 of precision@5 for 0.09 of lemma hit@5 in the list of all names.
const lemmaWeight = 1.25

// rank sorts the candidates in s by a method's scores, and leaves out a sorted list of them.
func (m *Model) rank(s *search, method Method, except []int32) []scored {
	if method == Node2Vec || method == MultiLabel || !m.statements {
		m.scoreByVectors(s)
	}
	var scores []float32
	if method == Ranker && len(s.candidates) > 0 {
		scores = m.logits(s)
		for i := range scores {
			scores[i] += s.rows[i].proof() + lemmaWeight*is(m.statements && s.listed(s.candidates[i]))
			if s.rows[i][fWritten] > 0 { // training never shows the ranker these
				scores[i] = -1e30
			}
		}
		kernel.Softmax(scores)
	}
	ranking, f := make([]scored, 0, len(s.candidates)), methodFeatures[method]
	for i, id := range s.candidates {
		switch {
		case has(except, id):
		case method == Ranker:
			ranking = append(ranking, scored{id, scores[i]})
		default:
			ranking = append(ranking, scored{id, s.rows[i][f]})
		}
	}
	slices.SortFunc(ranking, byScore)
	return s.replaceDeprecated(ranking, except)
}

func (s *search) suggestions(ranking []scored, k int) []Suggestion {
	all := []Suggestion{}
	for _, r := range ranking[:min(max(k, 0), len(ranking))] {
		e := &s.entries[r.id]
		all = append(all, Suggestion{
			Name: e.Path, Module: s.modules[e.module].Name, Type: e.Signature, Import: s.importFor(e), Score: r.score, Deprecated: e.Deprecated,
		})
	}
	return all
}
