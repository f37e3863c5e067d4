package langid

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcline/internal/runes"
	"example.com/arcline/internal/textfile"
)

// A field is a run of text between ASCII spaces. These limits bound the time for any paragraph.
const (
	maxFields     = 400
	maxFieldBytes = 512
	maxLetters    = 24 // of a word
)

// The alphabets that the table covers.
const (
	latin = iota
	cyrillic
	alphabets
)

// An alphabet holds what was seen in one of them.
type alphabet struct {
	// plain words are in lower case, and neither a letter alone nor a part of a name.
	plain, capitalised, shouted, slight int
	// features counts the rows that were found, and summed those that are in sum.
	features, summed int
	sum              sum
}

// A tally is the part of evidence that starts at zero.
type tally struct {
	alphabets [alphabets]alphabet
	// Letters of the scripts that need no table.
	han, kana, hangul, other int
	notRussian               int       // Cyrillic letters that Russian lacks
	code                     int       // fields that are neither words nor numbers
	seen                     [8]uint64 // a Bloom filter of words, which count only once
}

// An evidence is what a paragraph shows of its language.
type evidence struct {
	tally
	rows [alphabets][maxFeatures]uint16
}

// Features returns the rows of the table that count for text, as written in the script of a column.
func Features(rows []uint16, text string, column int) []uint16 {
	var e evidence
	for field := range strings.FieldsSeq(text) {
		e.addField(field)
	}
	in := latin
	if column >= Russian {
		in = cyrillic
	}
	return append(rows, e.rows[in][:e.alphabets[in].features]...)
}

// read stops once text is surely English, which must not be slowed. It takes a few fields from the
// end first, so that an opening quotation cannot decide alone.
func (e *evidence) read(text string) {
	const (
		tail, head, lookEvery = 3, 3, 3 // fields
		doubted               = 48      // fields that are read if the end is in another language
		sure, against         = 8 * Unit, -5 * Unit
	)
	e.tally = tally{}
	text = withoutEscapes(text)
	var field string
	for range tail {
		field, text = cutLast(text)
		e.addField(field)
	}
	look := head
	if !e.englishLeads(against) {
		look = doubted
	}
	for n := 1; n <= maxFields && text != ""; n++ {
		field, text = cutFirst(text)
		if e.addField(field); n == look {
			if look += lookEvery; e.englishLeads(sure) {
				return
			}
		}
	}
}

func cutFirst(text string) (field, rest string) {
	from := 0
	for from < len(text) && text[from] <= ' ' {
		from++
	}
	to := from
	for to < len(text) && text[to] > ' ' {
		to++
	}
	return text[from:to], text[to:]
}

func cutLast(text string) (field, rest string) {
	to := len(text)
	for to > 0 && text[to-1] <= ' ' {
		to--
	}
	from := to
	for from > 0 && text[from-1] > ' ' {
		from--
	}
	return text[from:to], text[:from]
}

// withoutEscapes puts a space for each of a terminal's escape sequences, as the lexer does.
func withoutEscapes(text string) string {
	var clean []byte
	for {
		i := strings.IndexByte(text, textfile.Escape)
		if i < 0 && clean == nil {
			return text
		} else if i < 0 {
			return string(append(clean, text...))
		}
		size, _ := textfile.EscapeSize(text[i:])
		clean, text = append(append(clean, text[:i]...), ' '), text[i+max(size, 1):]
	}
}

func (e *evidence) englishLeads(lead int) bool {
	if e.han+e.kana+e.hangul+e.other+e.alphabets[cyrillic].features > 0 {
		return false
	}
	scores := e.scores(latin)
	limit := scores.at(english) - lead
	for column := english + 1; column < Russian; column++ {
		if scores.at(column) > limit {
			return false
		}
	}
	return true
}

func (e *evidence) scores(in int) *sum {
	a := &e.alphabets[in]
	a.sum.add(e.rows[in][a.summed:a.features])
	a.summed = a.features
	return &a.sum
}

// What a byte may be in a field.
const (
	lower = 1 << iota
	upper
	digit
	joiner // inside a word
	edge   // punctuation of prose, around a word
	sign
	wide // not ASCII
)

var kinds = func() (k [256]uint8) {
	for c := range k {
		switch {
		case c >= utf8.RuneSelf:
			k[c] = wide
		case 'a' <= c && c <= 'z':
			k[c] = lower
		case 'A' <= c && c <= 'Z':
			k[c] = upper
		case '0' <= c && c <= '9':
			k[c] = digit
		case c == '\'' || c == '-':
			k[c] = joiner
		case strings.IndexByte(`"()[]*,.:;!?%`, byte(c)) >= 0:
			k[c] = edge
		default:
			k[c] = sign
		}
	}
	return k
}()

// shapeOf returns the kinds of byte inside a field's punctuation, with sign for camelCase.
func shapeOf(field string) (shape uint8) {
	var last, pending uint8
	for i := range len(field) {
		k := kinds[field[i]]
		switch {
		case k == edge && shape != 0:
			pending = edge
		case k == upper && last == lower:
			shape |= sign
		case k&(lower|upper|digit|sign) != 0:
			shape |= k | pending
		case k == wide:
			shape |= k
		}
		last = k
	}
	return shape
}

func (e *evidence) addField(field string) {
	field = field[:min(len(field), maxFieldBytes)]
	shape := shapeOf(field)
	isProse := shape&(digit|edge|sign) == 0
	if shape&wide != 0 {
		field = runes.NFC(field)
	} else if !isProse {
		if shape&(lower|upper|sign) != 0 {
			e.code++
		}
		return
	}
	var w word
	others := 0
	for _, r := range field {
		in, small := latin, r|0x20
		switch {
		case r < utf8.RuneSelf && kinds[r]&(lower|upper) != 0:
		case r < utf8.RuneSelf || runes.Of(r)&runes.Letter == 0:
			if r < utf8.RuneSelf || !unicode.In(r, unicode.Mn, unicode.Mc, unicode.Cf) {
				e.addWord(&w)
				others = 0
			}
			continue
		case runes.Of(r)&runes.Latin != 0:
			small = runes.Small(r)
		case runes.Of(r)&runes.Cyrillic != 0:
			in, small = cyrillic, runes.Small(r)
			if r > 'я' && r != 'ё' {
				e.notRussian++
			}
		default:
			others = e.addLetter(r, others)
			continue
		}
		if isProse && w.length < maxLetters {
			w.in, w.letters[w.length] = in, small
			if w.length++; small != r {
				w.capitals++
			}
		}
	}
	e.addWord(&w)
}

// addLetter counts a letter that is in neither alphabet, and returns the length of the run of
// other scripts. The first of a run does not count: alone, it is a symbol or part of a face.
func (e *evidence) addLetter(r rune, run int) int {
	switch {
	case runes.Of(r)&runes.Han != 0:
		e.han++
	case runes.Of(r)&runes.Kana != 0:
		e.kana++
	case runes.Of(r)&runes.Hangul != 0:
		e.hangul++
	case !unicode.Is(unicode.Common, r):
		e.other += min(run, 1)
		return run + 1
	}
	return 0
}

type word struct {
	letters              [maxLetters]rune // in lower case
	length, capitals, in int
}

// addWord counts w and empties it. A capitalised word may be a name from anywhere, so its
// spelling is not looked at.
func (e *evidence) addWord(w *word) {
	letters, capitals, a := w.letters[:w.length], w.capitals, &e.alphabets[w.in]
	if w.length, w.capitals = 0, 0; len(letters) == 0 {
		return
	}
	hash := uint32(2166136261) // FNV-1a
	for _, r := range letters {
		hash = (hash ^ uint32(r)) * 16777619
	}
	const spread = 0x9e3779b1
	hash = (hash ^ hash>>15) * spread
	seen, bits := &e.seen[hash>>29], uint64(1)<<(hash>>23&63)|1<<(hash>>17&63)
	if *seen&bits == bits || a.features+1+len(letters) > maxFeatures {
		return
	}
	*seen |= bits
	rows := append(e.rows[w.in][:a.features], rowOf(hash*spread))
	spelled := true
	switch {
	case len(letters) == 1 || isParticle(letters):
		a.slight++
		spelled = capitals == 0
	case capitals == 0:
		a.plain++
	case capitals == len(letters):
		a.shouted++
	default:
		a.capitalised++
		spelled = false
	}
	for i, three := 1, uint64(letters[0]); spelled && i <= len(letters); i++ {
		if three = three << 21 & (1<<63 - 1); i < len(letters) {
			three |= uint64(letters[i])
		}
		rows = append(rows, rowOf(uint32((three^three>>29)*0x9e3779b97f4a7c15>>32)))
	}
	a.features = len(rows)
}

func rowOf(hash uint32) uint16 { return uint16(uint64(hash) * Rows >> 32) }

// isParticle reports whether a word is one that names have in lower case.
func isParticle(letters []rune) bool {
	var short [3]byte
	if len(letters) > len(short) {
		return false
	}
	for i, r := range letters {
		short[i] = byte(min(r, utf8.RuneSelf))
	}
	switch string(short[:len(letters)]) {
	case "al", "bin", "da", "de", "del", "den", "der", "di", "do", "dos", "du", "el", "la", "las", "le", "los", "van", "von":
		return true
	}
	return false
}
