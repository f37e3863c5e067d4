package segmenter

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcline/corpus"
	"example.com/arcline/syntax"
)

// A typist sets a treebank's paragraphs in the many ways that people do. A treebank
// keeps no line breaks and has one house style, so without this the network would learn
// nothing of lists, headings, capitals or citations.
type typist struct {
	rng    *rand.Rand
	counts corpus.Counts
	// spacedOut is set if the treebank has a space after every token.
	spacedOut bool
	// abbreviates is set if it keeps an abbreviation's period in the token.
	abbreviates bool
}

func newTypist(sentences []*syntax.Sentence, counts corpus.Counts, rng *rand.Rand) *typist {
	y := &typist{rng: rng, counts: counts, spacedOut: true}
	for _, s := range sentences {
		for _, t := range s.Tokens[:len(s.Tokens)-1] {
			y.spacedOut = y.spacedOut && t.SpaceAfter != ""
			stem, dotted := strings.CutSuffix(t.Form, ".")
			y.abbreviates = y.abbreviates || dotted && isPlainWord(stem)
		}
	}
	return y
}

func (y *typist) chance(p float64) bool { return y.rng.Float64() < p }

func (y *typist) pick(options ...string) string { return options[y.rng.IntN(len(options))] }

// set makes one block of the first of groups, or of the first few, and returns the rest.
func (y *typist) set(groups [][]*syntax.Sentence) (paragraph, [][]*syntax.Sentence) {
	next := func() paragraph {
		p := newParagraph(groups[0])
		groups = groups[1:]
		y.reword(p)
		return p
	}
	p := next()
	// extend adds the next paragraphs, each on a new line, with no blank line between.
	extend := func() {
		for want := 2 + y.rng.IntN(6); len(p) < want && len(groups) > 0; {
			last(p[len(p)-1]).gap = "\n"
			p = append(p, next()...)
		}
	}
	wrapped, indent := y.chance(0.55), ""
	switch r := y.rng.Float64(); {
	case r < 0.10:
		extend()
		y.oneToALine(p)
		wrapped = y.chance(0.1)
	case r < 0.14:
		extend()
		indent = y.list(p)
		wrapped = y.chance(0.3)
	case r < 0.22:
		extend()
	}
	if y.chance(0.06) {
		p = slices.Insert(p, 0, y.heading(p[y.rng.IntN(len(p))]))
	}
	y.recase(p)
	if wrapped {
		p.wrap(y.widths(), indent)
	}
	return p, groups
}

// widths returns a source of line widths for one paragraph.
func (y *typist) widths() func() int {
	width := 60 + y.rng.IntN(25)
	if y.chance(0.4) {
		width = 16 + y.rng.IntN(110)
	}
	slack := 0
	if y.chance(0.25) { // a proportional font, or lines broken by eye
		slack = width / (2 + y.rng.IntN(6))
	}
	return func() int { return width - y.rng.IntN(slack+1) }
}

func (y *typist) oneToALine(p paragraph) {
	bare := y.chance(0.55)
	for i, s := range p {
		if bare && isPunctuation(*last(s)) {
			p[i] = without(s, func(j int) bool { return j == len(s)-1 })
		}
		last(p[i]).gap = "\n"
	}
}

// list makes an item of each sentence, and returns the indent of an item's later lines.
func (y *typist) list(p paragraph) string {
	bullet := y.pick("*", "*", "-", "-", "+", ".", ")")
	for i := range p {
		if y.chance(0.3) {
			p[i] = y.heading(p[i])
		}
	}
	y.oneToALine(p)
	first := 0
	if len(p) > 2 && y.chance(0.4) {
		first = 1
		if !isPunctuation(*last(p[0])) {
			p[0] = attach(p[0], len(p[0])-1, "", punct(":", ""))
		}
	}
	for i := first; i < len(p); i++ {
		marker := punct(bullet, " ")
		if bullet == "." || bullet == ")" {
			marker = piece{form: strconv.Itoa(i-first+1) + bullet, gap: " ", tag: "NUM"}
		}
		p[i] = slices.Insert(p[i], 0, marker)
	}
	return y.pick("", "  ")
}

// heading returns a line made of a few words of s, a noun phrase if the tags show one.
func (y *typist) heading(s []piece) []piece {
	const tries, longest = 8, 6
	var words []piece
	for range tries {
		from := y.rng.IntN(len(s))
		words = s[from:min(len(s), from+1+y.rng.IntN(longest))]
		if isNoun(*last(words)) && !slices.ContainsFunc(words, isPunctuation) &&
			(isNoun(words[0]) || slices.Contains([]string{"ADJ", "DET", "VERB"}, words[0].tag)) {
			break
		}
	}
	words = slices.Clone(words)
	titleCase := y.chance(0.4)
	for i := range words {
		if i == 0 || titleCase {
			words[i].form = capitalize(words[i].form)
		}
	}
	last(words).gap = "\n"
	if y.chance(0.1) {
		words = slices.Insert(words, 0, punct(y.pick("#", "##", "###"), " "))
	}
	return words
}

func (y *typist) recase(p paragraph) {
	var change func(string) string
	switch r := y.rng.Float64(); {
	case r < 0.01: // a transcript
		for i, s := range p {
			p[i] = without(s, func(j int) bool { return isPunctuation(s[j]) })
		}
		change = strings.ToLower
	case r < 0.06:
		change = strings.ToLower
	case r < 0.09:
		change = strings.ToUpper
	default:
		return
	}
	for t := range p.all {
		t.form = change(t.form)
	}
}

// reword changes and adds tokens, keeping the sentences as they are.
func (y *typist) reword(p paragraph) {
	closeUp, cited, emoji := y.spacedOut && y.chance(0.5), y.chance(0.03), y.chance(0.03)
	for i, s := range p {
		if closeUp {
			closeUpPunctuation(s)
		}
		for j := len(s) - 2; j >= 0; j-- {
			if y.abbreviates {
				y.abbreviate(&s[j], s[j+1])
			}
			if j > 0 {
				s = y.repunctuate(s, j)
			}
		}
		if cited && y.chance(0.6) {
			s = y.cite(s)
		}
		if emoji && y.chance(0.6) {
			at := len(s) - 1
			if inside := y.rng.IntN(len(s)); s[inside].gap != "" && y.chance(0.5) {
				at = inside
			}
			s = attach(s, at, y.pick(" ", " ", ""), piece{form: "☺", tag: "SYM"})
			if y.chance(0.3) {
				s = attach(s, at+1, "", piece{form: "☺", tag: "SYM"})
			}
		}
		p[i] = s
	}
	if y.chance(0.05) {
		y.enclose(p)
	}
}

// closeUpPunctuation restores the spacing that a treebank without SpaceAfter has lost.
func closeUpPunctuation(s []piece) {
	quoted := false
	for i := range s {
		r, _ := utf8.DecodeRuneInString(s[i].form)
		if !isPunctuation(s[i]) {
			continue
		}
		if r == '"' {
			quoted = !quoted
		}
		if opens := unicode.In(r, unicode.Ps, unicode.Pi) || r == '"' && quoted; opens && i < len(s)-1 {
			s[i].gap = ""
		} else if i > 0 && (unicode.In(r, unicode.Pe, unicode.Pf, unicode.Terminal_Punctuation) || r == '"' || r == '%') {
			s[i-1].gap = ""
		}
	}
}

// abbreviate may shorten t as edited text does: "Gen. Lee", "R. Lee", "Fig. 2". A treebank
// has too few of the abbreviations in use to teach what an unseen one looks like.
func (y *typist) abbreviate(t *piece, next piece) {
	if t.gap != " " || t.multiword || !isNoun(*t) || !isPlainWord(t.form) {
		return
	}
	keep := 2 + y.rng.IntN(3)
	switch name := t.tag == "PROPN" && next.tag == "PROPN"; {
	case name && y.chance(0.05):
		t.form = prefix(t.form, 1) + "."
		return
	case name && y.chance(0.05), next.tag == "NUM" && y.chance(0.2), y.chance(0.003):
	default:
		return
	}
	// A short form that is also a word would teach that a period after it ends nothing.
	const commonWord = 3
	if short := prefix(t.form, keep); len(short)+1 < len(t.form) && y.counts[corpus.Key(short)] < commonWord {
		t.form = short + "."
	}
}

// repunctuate may set the mark s[i] in another way.
func (y *typist) repunctuate(s []piece, i int) []piece {
	form := corpus.Fold(s[i].form)
	between := !isPunctuation(s[i-1]) && !isPunctuation(s[i+1]) && s[i].gap == " "
	switch {
	case between && (form == "--" && y.chance(0.4) || form == "," && y.chance(0.01)):
		s[i-1].gap, s[i] = "", punct("--", "")
	case between && form == "..." && y.chance(0.25):
		s[i-1].gap, s[i] = " ", punct(".", " ")
		return slices.Insert(s, i, s[i], s[i])
	}
	return s
}

// cite adds a reference to the end of s, on either side of its final mark.
func (y *typist) cite(s []piece) []piece {
	if len(s) < 2 || !isPunctuation(*last(s)) {
		return s
	}
	at, gap := len(s)-1, ""
	if y.chance(0.4) {
		at, gap = at-1, " "
	}
	for more := true; more; more = y.chance(0.25) {
		n := piece{form: strconv.Itoa(1 + y.rng.IntN(30)), tag: "NUM"}
		s = attach(s, at, gap, punct("[", ""), n, punct("]", ""))
		at, gap = at+3, ""
	}
	return s
}

// enclose puts quotes or brackets around one or two whole sentences.
func (y *typist) enclose(p paragraph) {
	from := y.rng.IntN(len(p))
	to := min(len(p)-1, from+y.rng.IntN(2))
	if isPunctuation(p[from][0]) || !strings.ContainsAny(last(p[to]).form, ".?!") {
		return
	}
	pair := y.pick(`""`, `""`, `""`, "''", "()")
	p[from] = slices.Insert(p[from], 0, punct(pair[:1], ""))
	p[to] = attach(p[to], len(p[to])-1, "", punct(pair[1:], ""))
}

func isNoun(t piece) bool { return t.tag == "NOUN" || t.tag == "PROPN" }

// isPlainWord reports whether s is all letters of an alphabet that has case.
func isPlainWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsLower(r) && !unicode.IsUpper(r) })
}
