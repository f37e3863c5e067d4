package mixture

import (
	"math"
	"math/bits"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/internal/kernel"
)

// The columns of a candidate's description. Each holds a value from 0 to 1.
const (
	plainSourceColumns = 0 // see sourceColumn
	topColumns         = plainSourceColumns + 3*plainSources
	topAfterColumns    = topColumns + code.BracketKinds // the innermost bracket, before and after it
	firstSingleColumns = topAfterColumns + code.BracketKinds
)

const (
	votesColumn = firstSingleColumns + iota
	networkColumn
	networkLogColumn
	pointerColumn
	usesColumn
	distanceColumn
	sameLineColumn
	wordColumn
	capitalColumn
	digitColumn
	lengthColumn
	fitsColumn
	opensColumn
	closesColumn
	repeatColumn
	likenessColumn
	afterWordColumn
	afterRareColumn
	lineLengthColumn
	positionColumn
	plainColumns
)

// What a description says of each source.
const (
	shareOf       = iota // the root of the candidate's share of the context
	countOf              // how often the candidate followed
	occurrencesOf        // how often the context occurred
)

func sourceColumn(what, source int) int {
	if source < plainSources {
		return plainSourceColumns + what*plainSources + source
	}
	return laterSourceColumns + 3*(source-plainSources) + what
}

// width returns how many columns the ranker of a model reads.
func width(v *code.Vocabulary) int {
	if v.HasBreak() {
		return columns
	}
	return plainColumns
}

func level(x float32) uint8 { return kernel.Zero + uint8(127*min(max(x, 0), 1)) }

func flag(on bool) uint8 {
	if on {
		return level(1)
	}
	return kernel.Zero
}

// log2 is exact at powers of two, and straight between them.
func log2(x float32) float32 { return float32(math.Float32bits(x))/(1<<23) - 127 }

// magnitude is the level of a count that seldom passes 2 to the given power.
func magnitude(n int, power float32) uint8 { return level(log2(float32(n+1)) / power) }

func root(x float32) uint8 { return level(float32(math.Sqrt(float64(x)))) }

// describe fills a row of features for each candidate.
func (p *Predictor) describe() {
	var shares [MaxCandidates + 1][sources]float32 // row 0 takes the votes for other tokens
	var counts [MaxCandidates + 1][sources]int32
	for i, c := range p.candidates {
		p.places[c.ID] = uint8(i + 1)
	}
	for _, v := range p.votes {
		shares[p.places[v.id]][v.source] += v.share
		counts[p.places[v.id]][v.source]++
	}
	context := p.describeContext()
	p.features.Resize(len(p.candidates), width(p.vocabulary))
	for i, c := range p.candidates {
		p.places[c.ID] = 0
		row := p.features.Row(i)
		copy(row, context[:])
		for s, source := range &p.sources {
			share, count := shares[i+1][s], counts[i+1][s]
			if source.followers != nil {
				count = source.followers.Count(c.ID)
				share = float32(count) / float32(source.occurrences+1)
			}
			if count > 0 {
				row[sourceColumn(shareOf, s)], row[sourceColumn(countOf, s)] = root(share), magnitude(int(count), countPower(s))
			}
		}
		row[votesColumn] = level(0.8 + log2(c.Score)/16)
		p.describeToken(row, c.ID)
		if p.lines {
			p.describeUsage(row, c.ID)
		}
	}
}

func countPower(source int) float32 {
	if source >= cacheSource {
		return 5
	}
	return 12
}

// describeContext returns the features that all candidates share.
func (p *Predictor) describeContext() (row [columns]uint8) {
	for i := range row {
		row[i] = kernel.Zero
	}
	for s, source := range &p.sources {
		row[sourceColumn(occurrencesOf, s)] = magnitude(source.occurrences, countPower(s))
	}
	row[topColumns+p.cache.Brackets.Top()] = flag(true)
	row[lineLengthColumn], row[positionColumn] = magnitude(p.cache.Column, 5), magnitude(p.at, 14)
	if last := p.Document.ID(p.at - 1); last != code.None {
		row[afterWordColumn] = flag(code.IsWord(p.Document.Text(last)))
		row[afterRareColumn] = magnitude(int(p.cache.Use(last).Count), 8)
	}
	if p.lines {
		p.describePlace(row[:])
	}
	return row
}

func (p *Predictor) describeToken(row []uint8, id int32) {
	text, use := p.Document.Text(id), p.cache.Use(id)
	if use.Count > 0 {
		distance := p.at - int(use.Last)
		row[usesColumn], row[distanceColumn] = magnitude(int(use.Count), 8), level(1-log2(float32(distance))/14)
		row[sameLineColumn], row[repeatColumn] = flag(distance <= p.cache.Column), flag(distance <= 2)
	}
	before := p.cache.Brackets
	after, fits := before.After(text)
	deeper := (bits.Len64(uint64(after))+3)/4 - (bits.Len64(uint64(before))+3)/4
	row[topAfterColumns+after.Top()], row[fitsColumn] = flag(true), flag(fits)
	row[opensColumn], row[closesColumn] = flag(deeper > 0), flag(deeper < 0)
	row[lengthColumn] = magnitude(len(text), 5)
	if code.IsWord(text) {
		row[wordColumn], row[likenessColumn] = flag(true), p.likeness(id)
		row[capitalColumn], row[digitColumn] = flag('A' <= text[0] && text[0] <= 'Z'), flag(text[0] <= '9')
	}
	if p.Network != nil {
		probability := p.probability(id)
		row[networkColumn], row[networkLogColumn] = root(probability), level(1+log2(probability)/16)
		row[pointerColumn] = flag(int(id) >= p.Network.Keys)
	}
}

// likeness measures the longest start or ending that a word shares with a different one
// nearby, as in "size = get_size".
func (p *Predictor) likeness(id int32) uint8 {
	const nearby, enough, lowerCase = 6, 8, 0x20
	a, longest := p.Document.Text(id), 0
	for _, other := range p.Document.IDs[max(p.at-nearby, 0):p.at] {
		if other == id {
			continue
		}
		b, start, end := p.Document.Text(other), 0, 0
		n := min(len(a), len(b))
		for start < n && a[start]|lowerCase == b[start]|lowerCase {
			start++
		}
		for end < n && a[len(a)-1-end]|lowerCase == b[len(b)-1-end]|lowerCase {
			end++
		}
		longest = max(longest, start, end)
	}
	return level(float32(longest) / enough)
}

// probability returns what the network gives a token.
func (p *Predictor) probability(id int32) float32 {
	if int(id) < p.Network.Keys {
		return p.prediction.Keys[id]
	}
	var probability float32
	if use, start := p.cache.Use(id), p.at-p.Network.Window; use.Count > 0 {
		for i := int(use.Last); i >= max(start, 0); i = int(p.Document.Previous[i]) {
			probability = p.prediction.Pointers[i-start]
		}
	}
	return probability
}
