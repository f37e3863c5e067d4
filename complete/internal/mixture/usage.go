package mixture

import (
	"math/bits"
	"slices"
	"strings"

	"example.com/arcline/complete/internal/code"
)

// marks are the characters by which a ranker tells punctuation apart.
const marks = code.Break + `.,=:()["`

// The columns that only a model with line breaks has: those of its further sources, and
// how a candidate has been used in the file.
const (
	laterSourceColumns = plainColumns
	lastMarkColumns    = laterSourceColumns + 3*(sources-plainSources) // how the last token ends
	markColumns        = lastMarkColumns + len(marks)                  // how the candidate starts
	beforeUseColumns   = markColumns + len(marks)                      // what stood before its last use
	afterUseColumns    = beforeUseColumns + len(marks)                 // and after it
	firstUsageColumn   = afterUseColumns + len(marks)
)

const (
	apartColumn = firstUsageColumn + iota
	spacedColumn
	sameSpacingColumn
	quotedColumn
	depthColumn
	openedColumn
	lastWordColumn
	lastCommonColumn
	commonColumn
	privateColumn
	sameMarkColumn
	sameMarkShareColumn
	quotedUseColumn
	assignedColumn
	headingColumn
	blocksInColumn
	blocksOutColumn
	outerUsesColumn
	innerUsesColumn
	lastLineColumn
	gapColumn
	resemblanceColumn
	lastResemblanceColumn
	companyColumn
	lastCompanyColumn
	partsInColumn
	partsOfColumn
	partsNearColumn
	partsHeadingColumn
	columns
)

// recentUses is how many of a token's latest uses are looked at.
const recentUses = 8

// wordMark stands for any character of a word.
const wordMark = 'a'

func firstMark(text string) byte {
	if code.IsWord(text) {
		return wordMark
	}
	return text[0]
}

// markBefore returns the last character before a position.
func (p *Predictor) markBefore(at int) byte {
	if at == 0 {
		return code.Break[0]
	}
	text := p.Document.Text(p.Document.IDs[at-1])
	if code.IsWord(text) {
		return wordMark
	}
	return text[len(text)-1]
}

func setMark(row []uint8, mark byte) {
	if i := strings.IndexByte(marks, mark); i >= 0 {
		row[i] = flag(true)
	}
}

// rarity is the level of a token's place in the vocabulary.
func rarity(id int32) uint8 { return magnitude(int(id), 16) }

// describePlace adds to the features that all candidates share.
func (p *Predictor) describePlace(row []uint8) {
	d, outline := &p.Document, p.cache.Outline
	setMark(row[lastMarkColumns:], p.markBefore(p.at))
	row[depthColumn], row[spacedColumn] = level(float32(len(outline))/6), flag(d.Spaced(p.at))
	if p.at > 0 {
		row[apartColumn], row[quotedColumn] = flag(d.Tokens[p.at-1].Apart), flag(d.Tokens[p.at-1].Quoted)
		row[lastCommonColumn], row[openedColumn] = rarity(d.IDs[p.at-1]), flag(p.markBefore(p.at-1) == ':' || p.markBefore(p.at-1) == '{')
	}
	if len(p.names) > 0 {
		row[lastWordColumn] = level(1 - log2(float32(p.at-int(p.cache.Use(p.names[0]).Last)))/5)
	}
}

func (p *Predictor) describeUsage(row []uint8, id int32) {
	d, text := &p.Document, p.Document.Text(id)
	setMark(row[markColumns:], firstMark(text))
	row[commonColumn], row[privateColumn] = rarity(id), flag(text[0] == '_')
	use := p.cache.Use(id)
	if use.Count > 0 {
		row[sameSpacingColumn] = flag(d.Spaced(int(use.Last)) == d.Spaced(p.at))
	}
	if !code.IsWord(text) {
		return
	}
	if p.describeParts(row, id); use.Count == 0 {
		return
	}
	outline, mark := p.cache.Outline, p.markBefore(p.at)
	var uses, same, outer, inner, company int
	var resemblance float32
	for i := use.Last; i != code.None && uses < recentUses; i = d.Previous[i] {
		before, after := p.markBefore(int(i)), byte(0)
		if int(i)+1 < p.at {
			after = firstMark(d.Text(d.IDs[i+1]))
		}
		blocks, heading := outline.Around(i)
		resemblance, company = max(resemblance, p.cache.Resemblance(i)), max(company, p.company(int(i)))
		if uses++; uses == 1 {
			row[lastResemblanceColumn], row[lastCompanyColumn] = level(resemblance), magnitude(company, 3)
			setMark(row[beforeUseColumns:], before)
			setMark(row[afterUseColumns:], after)
			row[sameMarkColumn], row[quotedUseColumn] = flag(before == mark), flag(d.Tokens[i].Quoted)
			row[blocksInColumn], row[blocksOutColumn] = level(float32(blocks)/4), level(float32(len(outline)-blocks)/4)
			row[lastLineColumn] = flag(int(i) >= p.cache.LineAbove)
			row[gapColumn] = magnitude(int(i-d.Previous[i]), 12)
		}
		if before == mark {
			same++
		}
		if blocks >= 1 {
			outer++
		}
		if blocks >= min(2, len(outline)) {
			inner++
			if d.Tokens[i].First && (after == '=' || after == ':' || after == ',') {
				row[assignedColumn] = flag(true)
			}
		}
		if heading && blocks < len(outline) {
			row[headingColumn] = flag(true)
		}
	}
	row[resemblanceColumn], row[companyColumn] = level(resemblance), magnitude(company, 3)
	row[sameMarkShareColumn] = level(float32(same) / float32(uses))
	row[outerUsesColumn], row[innerUsesColumn] = magnitude(outer, 3), magnitude(inner, 3)
}

// company counts the tokens around an earlier one that are names and have just been used again.
func (p *Predictor) company(i int) (n int) {
	const around, latest = 8, 4
	names := p.names[:min(len(p.names), latest)]
	for _, id := range p.Document.IDs[max(i-around, 0):min(i+around, p.at)] {
		if id != p.Document.IDs[i] && int(p.cache.Use(id).Last) >= i+around && slices.Contains(names, id) {
			n++
		}
	}
	return n
}

// describeParts compares a name's parts with those of the names before it, as in
// "host_name = get_host(", and with those in the headings of the blocks around it.
func (p *Predictor) describeParts(row []uint8, id int32) {
	const nearby, headingLength = 4, 6
	parts := p.partsOf(id)
	// share returns how much of the first set is in the second.
	share := func(a, b uint64) float32 {
		return float32(bits.OnesCount64(a&b)/2) / float32(max((bits.OnesCount64(a)+1)/2, 1))
	}
	var in, of, near, heading float32
	for i, other := range p.names {
		switch theirs := p.partsOf(other); {
		case other == id:
		case i < nearby:
			in, of = max(in, share(parts, theirs)), max(of, share(theirs, parts))
		default:
			near = max(near, share(parts, theirs))
		}
	}
	for _, b := range p.cache.Outline[:min(len(p.cache.Outline), 3)] {
		for _, other := range p.Document.IDs[b.Start:min(b.Body, b.Start+headingLength)] {
			if other != id {
				heading = max(heading, share(parts, p.partsOf(other)))
			}
		}
	}
	row[partsInColumn], row[partsOfColumn], row[partsNearColumn], row[partsHeadingColumn] = level(in), level(of), level(near), level(heading)
}

func (p *Predictor) partsOf(id int32) uint64 {
	if p.parts[id] == 0 && code.IsWord(p.Document.Text(id)) {
		p.parts[id] = code.Parts(p.Document.Text(id))
	}
	return p.parts[id]
}
