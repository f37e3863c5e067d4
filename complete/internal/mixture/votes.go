package mixture

import (
	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/ngram"
)

// The lengths of the contexts that are looked up in the project and in the file's folder.
var (
	projectOrders = [...]int{0, 1, 2, 3, 4, 6, ngram.MaxOrder}
	folderOrders  = [...]int{0, 1, 2, 3, 5}
)

// The cache's contexts whose positions also vote for their echoes, and by their resemblance.
var (
	echoContexts    = [...]int{ngram.Shape3, ngram.Shape6, ngram.Above}
	similarContexts = [...]int{ngram.Last1, ngram.Last2, ngram.Shape3, ngram.Skip2}
)

// A source is one context in one place. These are the first of each place.
const (
	projectSource   = 0
	folderSource    = projectSource + len(projectOrders)
	cacheSource     = folderSource + len(folderOrders)
	namesSource     = cacheSource + ngram.Contexts
	successorSource = namesSource + 1
	echoSource      = successorSource + 2
	similarSource   = echoSource + len(echoContexts)
	sources         = similarSource + 1

	// plainSources is how many of them a model without line breaks has.
	plainSources = cacheSource + ngram.Line
)

// weights gives each source's votes their worth. They only choose the candidates and
// start the ranker off, so they need not be exact.
var weights = [sources]float32{
	0.02, 0.2, 0.4, 0.5, 0.5, 0.5, 0.5,
	0.02, 0.1, 0.2, 0.3, 0.3,
	cacheSource + ngram.Any:   0.3,
	cacheSource + ngram.Last1: 0.6, cacheSource + ngram.Last2: 1, cacheSource + ngram.Last3: 1, cacheSource + ngram.Last6: 1,
	cacheSource + ngram.Skip1: 0.1, cacheSource + ngram.Skip2: 0.2, cacheSource + ngram.Shape3: 0.2, cacheSource + ngram.Shape6: 0.3,
	cacheSource + ngram.Call: 0.3, cacheSource + ngram.Column: 0.1, cacheSource + ngram.Nest: 0.2,
	cacheSource + ngram.Line: 0.3, cacheSource + ngram.Above: 0.4, cacheSource + ngram.Argument: 0.3, cacheSource + ngram.Name: 0.3,
	namesSource: 0.3, 0.3, 0.1,
	echoSource: 0.2, 0.3, 0.3,
	similarSource: 1,
}

// finalWeights take their place in a model with line breaks but no ranker. Sources that
// ignore the last token are there to widen a ranker's choice, and must not outvote the rest.
var finalWeights = func() [sources]float32 {
	w := weights
	for _, s := range []int{cacheSource + ngram.Any, cacheSource + ngram.Skip1, cacheSource + ngram.Skip2, cacheSource + ngram.Column, namesSource, successorSource, successorSource + 1} {
		w[s] /= 10
	}
	return w
}()

const (
	networkWeight = 2
	fileWeight    = 0.2

	// maxVotes is how many occurrences of a context are read one by one. A commoner one
	// votes for its leading followers in the index, and by its latest in the cache.
	maxVotes = 24
	leaders  = 12
	// fading is what an occurrence in the cache is worth beside the one after it.
	fading = 0.88
)

// A source holds what is known of one context at the current position.
type source struct {
	occurrences int
	followers   *ngram.Followers // nil if the votes hold every occurrence
}

// A vote is one occurrence of a token after a source's context.
type vote struct {
	source int
	id     int32
	share  float32
}

func (p *Predictor) credit(id int32, score float32) {
	if p.scores[id] == 0 {
		p.voted = append(p.voted, id)
	}
	p.scores[id] += score
}

func (p *Predictor) vote(source int, id int32, share float32) {
	if p.allows(id) {
		p.votes = append(p.votes, vote{source, id, share})
		p.credit(id, p.weights[source]*share)
	}
}

func (p *Predictor) pollNetwork() {
	p.prediction = p.Network.Predict(&p.workspace, &p.Document, p.at)
	var floor float32
	if p.Index != nil && p.filter.Prefix == "" && p.filter.Loose == nil && (p.lines || !p.filter.NoPunctuation) {
		floor = 1e-3 // less would not make a candidate, and most keys have less
	}
	for id, probability := range p.prediction.Keys {
		if probability > floor && p.allows(int32(id)) {
			p.credit(int32(id), networkWeight*probability)
		}
	}
	for j, probability := range p.prediction.Pointers {
		if id := p.Document.ID(p.at - p.Network.Window + j); probability > floor && p.allows(id) {
			p.credit(id, networkWeight*probability)
		}
	}
}

func (p *Predictor) pollIndex(r ngram.Range, first int, orders []int) {
	order := 0
	for i, wanted := range orders {
		for order < wanted {
			order++
			r = p.Index.Narrow(r, order, p.Document.ID(p.at-order))
		}
		s, share := first+i, 1/float32(len(r)+1)
		p.sources[s] = source{occurrences: len(r)}
		if len(r) <= maxVotes {
			for _, place := range r {
				p.vote(s, p.Index.Next(place), share)
			}
			continue
		}
		p.sources[s].followers = p.counter.Followers(p.Index, r)
		left := leaders
		for _, f := range p.sources[s].followers.Ranked {
			if p.allows(f.ID) {
				p.credit(f.ID, p.weights[s]*share*float32(f.Count))
				if left--; left == 0 {
					break
				}
			}
		}
	}
}

// voteFading casts a source's votes, each worth less than the one before.
func (p *Predictor) voteFading(s int, ids []int32) {
	p.sources[s] = source{occurrences: len(ids)}
	total, worth := float32(0.5), float32(1)
	for range ids {
		total, worth = total+worth, worth*fading
	}
	share := 1 / total
	for _, id := range ids {
		if id != code.None {
			p.vote(s, id, share)
		}
		share *= fading
	}
}

func (p *Predictor) pollCache() {
	var places [ngram.Contexts][]int32
	var buffer [maxVotes]int32
	for context := range ngram.Contexts {
		if source := cacheSource + context; source < plainSources || p.lines {
			places[context] = p.cache.Recent(p.recent[context][:0], context)
			ids := buffer[:0]
			for _, at := range places[context] {
				ids = append(ids, p.Document.IDs[at])
			}
			p.voteFading(source, ids)
		}
	}
	if p.lines {
		p.pollNames(&places)
		p.pollSimilar(&places)
	}
	if p.filter.Prefix == "" && p.filter.Loose == nil {
		return
	}
	// Once something is typed, any token of the file may be meant, however far back.
	for _, id := range p.cache.Seen {
		if p.allows(id) {
			use := p.cache.Use(id)
			p.credit(id, fileWeight*(float32(use.Count)/float32(p.at)+0.1/float32(p.at-int(use.Last))))
		}
	}
}

// pollNames casts the votes that follow from the order of the file's names.
func (p *Predictor) pollNames(places *[ngram.Contexts][]int32) {
	var buffer [recentUses]int32
	p.names = p.cache.Names(p.names[:0])
	p.voteFading(namesSource, p.names)
	for source := successorSource; source < echoSource; source++ {
		p.voteFading(source, p.cache.Successors(buffer[:0], 1+source-successorSource))
	}
	for i, context := range echoContexts {
		ids := buffer[:0]
		for _, at := range places[context][:min(len(places[context]), recentUses)] {
			ids = append(ids, p.cache.Echo(at))
		}
		p.voteFading(echoSource+i, ids)
	}
}

// pollSimilar lets earlier positions vote by their resemblance, sharply favouring the closest.
func (p *Predictor) pollSimilar(places *[ngram.Contexts][]int32) {
	var buffer [len(similarContexts) * maxVotes]vote
	votes, total := buffer[:0], float32(1e-4)
	for _, context := range similarContexts {
		for _, at := range places[context] {
			r := p.cache.Resemblance(at)
			r *= r * r
			votes, total = append(votes, vote{id: p.Document.IDs[at], share: r * r}), total+r*r
		}
	}
	p.sources[similarSource] = source{occurrences: int(total * 32)}
	for _, v := range votes {
		if v.share > 0 {
			p.vote(similarSource, v.id, v.share/total)
		}
	}
}
