package tagger

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcline/internal/runes"
)

// A listing is what the dictionary and the lexicon say of a form with a tag.
type listing struct {
	// lemma is set if they settle it, and rivals if the dictionary has several pairs.
	lemma  string
	rivals []int32
	// attested says that the treebank has the form with this UPOS.
	attested bool
	// odd says that the lexicon has the form, but never with this tag.
	odd bool
}

// list looks up a folded form, which has these pairs in the dictionary. The treebank knows its own
// conventions, so its reading with the same tag comes first; then the lexicon's, and then
// those of each with the same UPOS.
func (m *Model) list(ws *workspace, form string, pairs []int32, tag int32) listing {
	t := &m.tags.parts[tag]
	if l := m.exact(pairs, tag); l.attested {
		return l
	}
	// A capital at the start of a sentence or in a heading does not make a new word,
	// but a name keeps its spelling.
	lowered := form
	if t.upos != "PROPN" {
		lowered = runes.ToLower(form)
	}
	l, sure := m.similar(pairs, t)
	if !l.attested && lowered != form {
		pairs = m.dictionary.of(lowered)
		if l, sure = m.exact(pairs, tag), true; !l.attested {
			l, sure = m.similar(pairs, t)
		}
	}
	if sure {
		l.lemma = t.spell(l.lemma, form)
		return l
	}
	found := m.analyse(ws, form, t)
	lemma, f := m.lexicon.choose(found, t)
	l.attested = l.attested && f < sameTag
	name := t.capital && form != runes.ToLower(form) // any word can be one
	if l.odd = len(found) > 0 && f < sameTag && !l.attested && !name; !l.attested && f >= sameClass {
		l.lemma = lemma
	}
	if !l.attested && len(found) == 0 && len(m.lexicon.slots) > 0 && !t.capital {
		l.lemma = m.respell(lowered, t)
	}
	l.lemma = t.spell(l.lemma, form)
	return l
}

func (m *Model) exact(pairs []int32, tag int32) listing {
	switch pairs = withTag(pairs, tag); len(pairs) {
	case 0:
		return listing{}
	case 2:
		return listing{lemma: m.dictionary.lemmas.At(pairs[1]), attested: true}
	default:
		return listing{rivals: pairs, attested: true}
	}
}

// similar returns the dictionary's reading with another tag, and whether it outranks the lexicon's.
func (m *Model) similar(pairs []int32, t *tag) (_ listing, sure bool) {
	lemma, sameXPOS := m.dictionary.similar(pairs, t, &m.tags, m.config.Revision > 0)
	return listing{lemma: lemma, attested: lemma != ""}, sameXPOS
}

// respell returns the lemma of the treebank's word from which a form differs by a slip: two
// letters swapped, or a letter doubled or not. Other edits would reach words that were not meant.
func (m *Model) respell(form string, t *tag) string {
	const shortest, longest = 6, 20
	if len(form) < shortest || len(form) > longest || strings.ContainsFunc(form, func(r rune) bool { return !unicode.IsLower(r) }) {
		return ""
	}
	var buffer [longest + utf8.UTFMax]byte
	_, at := utf8.DecodeRuneInString(form) // first letters are seldom mistyped
	for at < len(form) {
		_, size := utf8.DecodeRuneInString(form[at:])
		_, nextSize := utf8.DecodeRuneInString(form[at+size:])
		letter, next, rest := form[at:at+size], form[at+size:][:nextSize], form[at+size+nextSize:]
		slips := [2][3]string{{next, letter}, {letter, letter, next}}
		if letter == next {
			slips[0] = [3]string{letter}
		}
		for _, slip := range slips {
			meant := append(buffer[:0], form[:at]...)
			meant = append(append(append(append(meant, slip[0]...), slip[1]...), slip[2]...), rest...)
			if l, _ := m.similar(m.dictionary.of(string(meant)), t); l.attested {
				return l.lemma
			}
		}
		at += size
	}
	return ""
}

// analyse returns the lexicon's readings of a folded form: as it is spelled, in lower case,
// and if need be with a capital, ranked in that order. They are valid until the next call.
func (m *Model) analyse(ws *workspace, form string, t *tag) []analysis {
	const laterSpelling = 1 << 16
	if len(m.lexicon.slots) == 0 || len(form) > maxAligned {
		return nil
	}
	ws.analyses = ws.analyses[:0]
	for i, c := range [...]casing{kept, lower, capitalised} {
		if c == capitalised && !t.capital && len(ws.analyses) > 0 {
			break
		}
		if spelling, n := c.apply(form), len(ws.analyses); i == 0 || spelling != form {
			ws.analyses = m.lexicon.analyse(ws.analyses, spelling)
			for j := range ws.analyses[n:] {
				ws.analyses[n+j].rank += int32(i) * laterSpelling
			}
		}
	}
	return ws.analyses
}

// reconsider returns the best of the tags that the lexicon allows a form, unless the given one,
// which it does not allow, scores far better. The encoder knows little of rare words.
func (m *Model) reconsider(ws *workspace, form string, tag int32, scores []float32) int32 {
	// Regular forms serve in classes that no lexicon lists, as participles do as adjectives.
	const regularMargin, irregularMargin = 2, 6 // in nats
	found, least := m.analyse(ws, form, &m.tags.parts[tag]), scores[tag]-irregularMargin
	if slices.ContainsFunc(found, m.lexicon.regular) && m.encoder.Lists(runes.ToLower(form)) {
		least = scores[tag] - regularMargin
	}
	for id, score := range scores {
		if score <= least {
			continue
		}
		if _, f := m.lexicon.choose(found, &m.tags.parts[id]); f == sameTag {
			tag, least = int32(id), score
		}
	}
	return tag
}
