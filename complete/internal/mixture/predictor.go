// Package mixture ranks the tokens that may come next. Each source of evidence votes
// for some tokens; the leaders are described by what every source says of them; and a
// small network, fitted on files that the sources have not seen, puts them in order.
package mixture

import (
	"slices"
	"strings"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/network"
	"example.com/arcline/complete/internal/ngram"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/ranker"
)

// MaxCandidates is the length of a ranking.
const MaxCandidates = 16

// A Model is a network, an index, or both. Without a Ranker the votes alone decide.
type Model struct {
	Network *network.Model
	Index   *ngram.Index
	Ranker  *ranker.Model
}

// A Candidate is a token, and its share of the probability of its ranking.
type Candidate struct {
	ID    int32
	Score float32
}

// A Filter narrows a ranking. The zero value lets every token through.
type Filter struct {
	Prefix string
	// Loose, if set, lets through the words that match it but do not start with it.
	Loose *code.Pattern
	// NoPunctuation lets through words and line breaks.
	NoPunctuation bool
}

// A Predictor ranks tokens at the positions of one document after another. It serves
// one goroutine.
type Predictor struct {
	Model
	// Document is the one that Open read last.
	Document code.Document

	vocabulary *code.Vocabulary
	lines      bool // the model has line breaks, and the sources and columns that came with them
	cache      ngram.Cache
	counter    ngram.Counter
	folder     ngram.Range
	workspace  network.Workspace
	prediction network.Prediction

	at      int
	filter  Filter
	weights *[sources]float32

	sources    [sources]source
	recent     [ngram.Contexts][maxVotes]int32
	votes      []vote
	scores     []float32 // by token; zero between rankings
	places     []uint8   // by token: 1 + its place among the candidates; likewise
	parts      []uint64  // by token, once asked for
	names      []int32   // the latest distinct ones
	voted      []int32
	candidates []Candidate
	features   kernel.Bytes
	ranking    ranker.Workspace
}

// NewPredictor returns a predictor for a model whose tokens v numbers.
func NewPredictor(m Model, v *code.Vocabulary) *Predictor {
	p := &Predictor{Model: m, vocabulary: v, lines: v.HasBreak(), parts: make([]uint64, v.Len()), names: make([]int32, 0, maxVotes)}
	if m.Index != nil && len(m.Index.Project()) > 0 {
		p.counter.Followers(m.Index, m.Index.Project()) // the slowest sum, and every ranking needs it
	}
	return p
}

// Open reads a file, and moves to its start.
func (p *Predictor) Open(path, text string) {
	kept := p.Document.Read(p.vocabulary, path, text)
	if missing := p.Document.Distinct() - len(p.scores); missing > 0 {
		p.scores, p.places = append(p.scores, make([]float32, missing)...), append(p.places, make([]uint8, missing)...)
	}
	known := p.vocabulary.Len()
	p.parts = append(p.parts[:known], make([]uint64, p.Document.Distinct()-known)...)
	p.workspace.Forget()
	if p.Index != nil {
		p.cache.Reset(&p.Document, kept)
		p.folder = p.Index.Folder(path)
	}
}

// Rank returns the likeliest tokens at a position, best first, from the tokens before it
// alone. Positions must not go back. The result lasts until the next call.
func (p *Predictor) Rank(at int, f Filter) []Candidate {
	w := &weights
	if p.lines && p.Ranker == nil {
		w = &finalWeights
	}
	p.nominate(at, f, w)
	if p.Ranker != nil && len(p.candidates) > 1 {
		p.rescore()
	}
	var total float32
	for _, c := range p.candidates {
		total += c.Score
	}
	for i := range p.candidates {
		p.candidates[i].Score /= total
	}
	return p.candidates
}

// Next is Rank for a token that goes on the position's own line. The ranking has no line
// break, and ends is the share that one had.
func (p *Predictor) Next(at int, f Filter) (ranking []Candidate, ends float32) {
	ranking = p.Rank(at, f)
	if i := slices.IndexFunc(ranking, func(c Candidate) bool { return p.Document.IsBreak(c.ID) }); i >= 0 {
		ends = ranking[i].Score
		ranking = slices.Delete(ranking, i, i+1)
	}
	return ranking, ends
}

// Attention returns the network's weight for each token of the window of the last
// ranking, or nil if it has none.
func (p *Predictor) Attention() []float32 { return p.prediction.Attention }

func (p *Predictor) allows(id int32) bool {
	if p.filter == (Filter{}) {
		return true
	}
	if p.filter.Loose != nil {
		match := p.Document.Match(p.filter.Loose, id)
		return match != code.NoMatch && match != code.Prefix
	}
	text := p.Document.Text(id)
	return strings.HasPrefix(text, p.filter.Prefix) && (!p.filter.NoPunctuation || code.IsWord(text) || text == code.Break)
}

// nominate sets the candidates to the tokens with the most votes.
func (p *Predictor) nominate(at int, f Filter, w *[sources]float32) {
	p.at, p.filter, p.weights = at, f, w
	// Runs of punctuation are as long as they can be, so only a comment could part two on one line.
	if mark := p.markBefore(at); p.lines && mark != wordMark && mark != code.Break[0] && f.Prefix == "" {
		p.filter.NoPunctuation = true
	}
	p.votes, p.voted, p.candidates = p.votes[:0], p.voted[:0], p.candidates[:0]
	if p.Network != nil {
		p.pollNetwork()
	}
	if p.Index != nil {
		p.cache.Advance(at)
		p.pollIndex(p.Index.Project(), projectSource, projectOrders[:])
		p.pollIndex(p.folder, folderSource, folderOrders[:])
		p.pollCache()
	}
	for _, id := range p.voted {
		c := Candidate{id, p.scores[id]}
		if p.scores[id] = 0; f.Loose != nil {
			c.Score *= p.Document.Match(f.Loose, id).Weight()
		}
		if len(p.candidates) == MaxCandidates {
			if c.Score <= p.candidates[MaxCandidates-1].Score {
				continue
			}
			p.candidates = p.candidates[:MaxCandidates-1]
		}
		i := len(p.candidates)
		for i > 0 && p.candidates[i-1].Score < c.Score {
			i--
		}
		p.candidates = slices.Insert(p.candidates, i, c)
	}
}
