package tagger

import (
	"math"
	"slices"
	"strings"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/runes"
	"example.com/arcline/syntax"
)

// A question is a word whose lemma is not yet known.
type question struct {
	word *syntax.Word
	row  int // in the batch
	memoKey
	pairs []int32 // the dictionary's, for the folded form
	listing
}

// fetch finds the open words in the dictionary, and starts to load what they will need next.
// The network has pushed the tables out of the cache, and in loops of their own the misses overlap.
func (m *Model) fetch(ws *workspace) {
	ws.formIDs = m.dictionary.forms.AppendIDs(ws.formIDs[:0], ws.forms)
	for i, id := range ws.formIDs {
		if pairs := m.dictionary.at(id); len(pairs) > 0 {
			ws.open[i].pairs = pairs
			kernel.Prefetch(&pairs[0])
		}
	}
	m.lexicon.prefetch(ws.forms)
	for i := range ws.open {
		if pairs := ws.open[i].pairs; len(pairs) > 0 {
			kernel.PrefetchString(m.dictionary.lemmas.At(pairs[1]))
		}
	}
}

// lookUp sets the lemmas that are listed, and leaves open those for the classifier.
func (m *Model) lookUp(ws *workspace) {
	m.fetch(ws)
	left := 0
	for i := 0; i < len(ws.open) && !ws.stop.DueAt(i); i++ {
		q, form := &ws.open[i], ws.forms[i]
		m.consult(ws, q, form)
		switch w := q.word; {
		case q.lemma != "":
			w.Lemma = q.lemma
		case q.rivals == nil && (strings.Contains(form, "://") || strings.Contains(form, "@")):
			w.Lemma = w.Form // an address has no other form
		default:
			ws.open[left], ws.forms[left] = *q, form
			left++
		}
	}
	ws.keepOpen(left)
}

// keepOpen drops all but the first n questions, and their references to the text.
func (ws *workspace) keepOpen(n int) {
	ws.open, ws.forms = slices.Delete(ws.open, n, len(ws.open)), slices.Delete(ws.forms, n, len(ws.forms))
}

// consult sets the listing of q, whose folded form is given. The lexicon may change its tag.
func (m *Model) consult(ws *workspace, q *question, form string) {
	var known bool
	if q.lemma, known = ws.memo.get(q.memoKey, q.word.Form); known {
		return
	}
	if q.listing = m.list(ws, form, q.pairs, q.tag); !q.odd {
		if q.rivals == nil {
			ws.memo.set(q.memoKey, q.word.Form, q.lemma, q.attested && !m.tags.parts[q.tag].capital)
		}
		return
	}
	m.output.Apply(&ws.sums, ws.hidden.Slice(q.row, q.row+1))
	if better := m.reconsider(ws, form, q.tag, ws.sums.Row(0)); better != q.tag {
		q.tag, q.listing = better, m.list(ws, form, q.pairs, better)
		m.tags.parts[better].apply(q.word)
	}
}

// classify gives the open words their lemmas. All tags are final by now, as rivals need.
func (m *Model) classify(ws *workspace, sentences []*syntax.Sentence) {
	ws.meanings.Resize(2, m.encoder.Config.Width)
	first := 0 // the row of the first word of sentences
	for from := 0; from < len(ws.open) && !ws.stop.Due(); from += nn.BlockRows {
		block := ws.open[from:min(from+nn.BlockRows, len(ws.open))]
		ws.clueRows = ws.clueRows[:0]
		for i := range block {
			q := &block[i]
			for q.row >= first+len(sentences[0].Words) {
				first, sentences = first+len(sentences[0].Words), sentences[1:]
			}
			ws.clueRows = appendClues(ws.clueRows, ws.forms[from+i], q.tag, &m.tags, m.config.Clues)
			if q.rivals != nil {
				addVerbClue(ws.clueRows[i*clues:], sentences[0].Words[q.row-first+1:], m.config.Clues)
			}
		}
		m.scoreScripts(ws, block)
		for i := range block {
			block[i].word.Lemma = m.answer(ws, &block[i], ws.forms[from+i], ws.sums.Row(i))
		}
	}
	ws.keepOpen(0)
}

// scoreScripts sets ws.sums for the questions whose clues are in ws.clueRows.
func (m *Model) scoreScripts(ws *workspace, block []question) {
	for _, row := range ws.clueRows {
		m.clueRows.Prefetch(row)
	}
	ws.described.Resize(len(block), m.config.Hidden+clueWidth)
	ws.clueSum.Resize(len(block), clueWidth)
	clear(ws.clueSum.Data)
	for i := range block {
		copy(ws.described.Row(i), ws.hidden.Row(block[i].row))
		for _, row := range ws.clueRows[i*clues:][:clues] {
			m.clueRows.AddTo(ws.clueSum.Row(i), row)
		}
	}
	kernel.TanhQuantize(ws.described.Columns(m.config.Hidden, ws.described.Cols), ws.clueSum)
	m.lemma.Apply(&ws.sums, ws.described)
}

// answer returns the lemma that the scores of the scripts give a word, whose folded form is given.
func (m *Model) answer(ws *workspace, q *question, form string, scores []float32) string {
	if q.rivals != nil {
		return m.bestRival(q.rivals, form, scores)
	}
	t, lemma := &m.tags.parts[q.tag], m.bestLemma(ws, q.word.Form, scores)
	// Whatever its tag, a form that the lexicon has is not cut down to a non-word.
	if q.odd && !strings.EqualFold(lemma, form) && !m.knows(runes.ToLower(lemma)) {
		lemma, _ = m.lexicon.choose(m.analyse(ws, form, t), t)
	}
	// Without a lexicon, a word in lower case that is tagged as a name is as often a rare noun.
	if len(m.lexicon.slots) > 0 || form != runes.ToLower(form) {
		lemma = t.spell(lemma, form)
	}
	return lemma
}

// knows reports whether the dictionary or the lexicon has a lemma.
func (m *Model) knows(lemma string) bool {
	return m.dictionary.lemmas.ID(lemma) != corpus.Unknown || len(m.lexicon.paradigm(hash(lemma))) > 0
}

// bestRival returns the rival whose script scores best, or the commonest if one has no script.
func (m *Model) bestRival(rivals []int32, form string, scores []float32) string {
	best, most := "", float32(-math.MaxFloat32)
	for i := 1; i < len(rivals); i += 2 {
		lemma := m.dictionary.lemmas.At(rivals[i])
		id := slices.Index(m.scripts, newScript(form, lemma))
		if id < 0 {
			return m.dictionary.lemmas.At(rivals[1])
		}
		if scores[id] > most {
			best, most = lemma, scores[id]
		}
	}
	return best
}

// A guess is a lemma, not yet joined so that losers allocate nothing, and its score.
type guess struct {
	script *script
	stem   string
	score  float32
	listed bool // in the encoder's vocabulary
}

// bestLemma applies the best script that fits a form. A script gains if its result is a
// word that the model lists, and more if that is close in meaning to the form, which tells
// "hoping" (hope) from "hopping" (hop).
func (m *Model) bestLemma(ws *workspace, form string, scores []float32) string {
	const (
		tries       = 8 // scripts ranked below these are worse than the form itself
		listedWord  = 4 // in nats
		knownLemma  = 4 // on top of that
		sameMeaning = 20
		unrelated   = 0.1 // the cosine at which meaning is no evidence either way
	)
	folded := corpus.Fold(form)
	formKey, formMeaning, meaning := runes.ToLower(folded), ws.meanings.Row(0), ws.meanings.Row(1)
	listed, mostGain := m.encoder.Meaning(formMeaning, formKey), float32(listedWord+knownLemma)
	if listed {
		mostGain += sameMeaning
	}
	best := guess{&script{}, form, -math.MaxFloat32, true}
	other := best // the best listed word that is not the form
	for range tries {
		id := kernel.ArgMax(scores)
		g := guess{script: &m.scripts[id], score: scores[id]}
		if g.score+mostGain <= best.score && (best.listed || !listed) {
			break
		}
		scores[id] = -math.MaxFloat32
		if g.script.keepsLetters() && g.score+listedWord+knownLemma <= best.score {
			continue
		}
		var fits bool
		if g.stem, fits = g.script.cut(folded); !fits {
			continue
		}
		if g.script.Case == ungrouped && g.score > best.score && g.stem != folded {
			return g.stem // numbers need not be listed
		}
		key := runes.ToLower(g.script.add(g.stem))
		if g.listed = m.encoder.Meaning(meaning, key); g.listed {
			g.score += listedWord
			if m.knows(key) {
				g.score += knownLemma
			}
		}
		if listed && g.listed && key != formKey {
			if g.score += sameMeaning * (kernel.Dot(formMeaning, meaning) - unrelated); g.score > other.score {
				other = g
			}
		}
		if g.score > best.score {
			best = g
		}
	}
	// However sure the classifier is, a form common enough to be listed has a listed lemma.
	if !best.listed && other.score > -math.MaxFloat32 {
		best = other
	}
	return best.script.add(best.stem)
}
