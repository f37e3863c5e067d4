package compat

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"example.com/arcline/premise"
)

func TestPremiseIndexesGiveTheSameResults(t *testing.T) {
	load := func(t *testing.T, path string) *premise.Model { return must(premise.Load(path))(t) }
	eachFixture(t, "premise", func(t *testing.T, f fixture) {
		checkResults(t, f, load, func(t *testing.T, m *premise.Model) results {
			r, exports := newResults(), sha256.New()
			check(t, m.WriteDefinitions(exports))
			check(t, m.WriteGraph(exports))
			r.add("definitions and graph", fmt.Sprintf("%x", exports.Sum(nil)))
			// Every candidate's score is compared, and not their order, which near ties decide.
			const goal, all = "comm-zero : ∀ n → suc n + zero ≡ zero + suc n", 1000
			for _, method := range []premise.Method{
				premise.Ranker, premise.BagOfWords, premise.TFIDF, premise.WordVectors, premise.Analogies,
				premise.Neighbours, premise.Node2Vec, premise.MultiLabel, premise.Popular,
			} {
				for _, s := range must(m.SuggestForType(goal, premise.Options{Method: method, Count: all, All: true}))(t).Suggestions {
					r.Facts[s.Module+"."+s.Name] = []string{s.Type, s.Import}
					r.Scores[fmt.Sprintf("%s: %s.%s", method, s.Module, s.Name)] = s.Score
				}
			}
			return r
		})
	})
}
