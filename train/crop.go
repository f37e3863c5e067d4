package train

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcline/corpus"
	"example.com/arcline/syntax"
)

// maxClauseWords bounds a cropped clause. Treebanks have enough longer ones.
const maxClauseWords = 10

// crop returns a short clause of s as a sentence of its own, or nil. It takes a finite or
// imperative verb with its arguments and some of its other dependents. So few words leave a
// model no context to lean on, as in "Order pizza." and "Dogs bark."
// If imperative is not nil, an infinitive may become an order, with those tags.
func crop(s *syntax.Sentence, imperative *syntax.Word, rng *rand.Rand) *syntax.Sentence {
	if !hasTree(s) {
		return nil
	}
	c := cropper{Sentence: s, imperative: imperative, rng: rng, kept: make([]bool, len(s.Words)+1)}
	var best *syntax.Sentence
	for _, i := range rng.Perm(len(s.Words)) {
		if !c.heads(i + 1) {
			continue
		}
		clear(c.kept)
		c.keep(i+1, true)
		// Clauses with a pronoun for a subject are common, and easy.
		if clause := c.sentence(i + 1); clause != nil && clause.Words[0].UPOS != "PRON" {
			return clause
		} else if best == nil && rng.IntN(4) == 0 {
			best = clause
		}
	}
	return best
}

type cropper struct {
	*syntax.Sentence
	imperative *syntax.Word
	rng        *rand.Rand
	kept       []bool // by ID
}

func relation(w *syntax.Word) string {
	universal, _, _ := strings.Cut(w.Deprel, ":")
	return universal
}

// governs reports whether a word has a dependent with one of the relations.
func governs(s *syntax.Sentence, id int, relations ...string) bool {
	return slices.ContainsFunc(s.Words, func(w syntax.Word) bool { return w.Head == id && slices.Contains(relations, relation(&w)) })
}

// heads reports whether a word heads a clause that can stand alone as a statement or an order.
func (c *cropper) heads(id int) bool {
	w := &c.Words[id-1]
	if w.UPOS != "VERB" || relation(w) == "acl" || governs(c.Sentence, id, "ccomp", "csubj") {
		return false
	}
	if isImperative(w) || c.orders(id) {
		return true
	}
	if !isFinite(w) || !governs(c.Sentence, id, "nsubj") {
		return false
	}
	// A subordinate clause with its verb last may not be in the order of a main clause.
	return !governs(c.Sentence, id, "mark") || !slices.ContainsFunc(c.Words[:id], func(d syntax.Word) bool {
		return d.Head == id && slices.Contains([]string{"obj", "obl", "xcomp"}, relation(&d))
	})
}

// orders reports whether a word is an infinitive that is to become an order.
func (c *cropper) orders(id int) bool {
	return c.imperative != nil && isInfinitive(&c.Words[id-1]) && !governs(c.Sentence, id, "nsubj", "aux", "expl") && governs(c.Sentence, id, "obj")
}

func isImperative(w *syntax.Word) bool { return strings.Contains(w.Feats, "Mood=Imp") }

func isFinite(w *syntax.Word) bool { return strings.Contains(w.Feats, "VerbForm=Fin") }

func isInfinitive(w *syntax.Word) bool { return strings.Contains(w.Feats, "VerbForm=Inf") }

// plainImperative returns an imperative of the treebank if its language spells those as
// infinitives, and otherwise nil.
func plainImperative(treebank []*syntax.Sentence) *syntax.Word {
	const least = 20
	infinitives, tags := map[string]string{}, corpus.Counts{}
	var imperatives []*syntax.Word
	for _, s := range treebank {
		for i := range s.Words {
			if w := &s.Words[i]; w.UPOS == "VERB" && w.Lemma != "" && isInfinitive(w) {
				infinitives[w.Lemma] = corpus.Key(w.Form)
			} else if w.UPOS == "VERB" && isImperative(w) {
				imperatives = append(imperatives, w)
				tags[w.XPOS+w.Feats]++
			}
		}
	}
	same, different := 0, 0
	for _, w := range imperatives {
		if form, ok := infinitives[w.Lemma]; form == corpus.Key(w.Form) {
			same++
		} else if ok {
			different++
		}
	}
	if same < max(least, 4*different) {
		return nil
	}
	return slices.MaxFunc(imperatives, func(a, b *syntax.Word) int { return tags[a.XPOS+a.Feats] - tags[b.XPOS+b.Feats] })
}

// keep marks a word, and those of its dependents that are needed or drawn.
func (c *cropper) keep(id int, top bool) {
	c.kept[id] = true
	for i := range c.Words {
		if w := &c.Words[i]; w.Head == id && c.wanted(w, top) {
			c.keep(i+1, false)
		}
	}
}

func (c *cropper) wanted(w *syntax.Word, ofTop bool) bool {
	head := &c.Words[w.Head-1]
	share := float32(1)
	switch relation(w) {
	case "acl", "advcl", "appos", "parataxis", "discourse", "vocative", "dislocated", "list", "reparandum", "dep":
		share = 0
	case "punct": // only what joins the parts of a word
		return !ofTop && w.Form == "-"
	case "mark", "cc":
		return !ofTop
	case "conj":
		share = 0.6
	case "obl", "advmod":
		if !strings.Contains(w.Feats, "Neg") {
			share = 0.4
		}
	case "amod", "nmod":
		share = 0.25
	case "det", "compound":
		if head.UPOS == "NOUN" {
			share = 0.4
		}
	}
	return c.rng.Float32() < share
}

// sentence returns the kept words, with a capital and a final mark if c has them. It returns
// nil if they are too few or too many, ask a question, cut a name, or have crossing arcs.
func (c *cropper) sentence(root int) *syntax.Sentence {
	ids, words := make([]int, len(c.kept)), []syntax.Word(nil)
	for i, w := range c.Words {
		if continuesName(c.Sentence, i) && c.kept[i] != c.kept[i+1] {
			return nil
		}
		if !c.kept[i+1] {
			continue
		}
		if strings.Contains(w.Feats, "PronType=Int") || strings.Contains(w.Feats, "PronType=Rel") {
			return nil
		}
		if w.Deps = ""; c.orders(root) && isInfinitive(&w) && (i+1 == root || w.Head == root && relation(&w) == "conj") {
			w.XPOS, w.Feats = c.imperative.XPOS, c.imperative.Feats
		}
		words = append(words, w)
		ids[i+1] = len(words)
	}
	if len(words) < 2 || len(words) > maxClauseWords {
		return nil
	}
	for i := range words {
		words[i].Head = ids[words[i].Head]
	}
	words[ids[root]-1].Head, words[ids[root]-1].Deprel = syntax.Root, "root"
	if crosses(words) {
		return nil
	}
	if first := c.Words[0].Form; first == capitalise(first) {
		words[0].Form = capitalise(words[0].Form)
	}
	if end := c.Words[len(c.Words)-1]; end.UPOS == "PUNCT" && strings.ContainsAny(end.Form, ".!。।") {
		end.Head, end.Deps = ids[root], ""
		words = append(words, end)
	}
	return &syntax.Sentence{Words: words}
}

func crosses(words []syntax.Word) bool {
	for i, w := range words {
		from, to := min(i+1, w.Head), max(i+1, w.Head)
		if slices.ContainsFunc(words[from:to-1], func(inner syntax.Word) bool { return inner.Head < from || inner.Head > to }) {
			return true
		}
	}
	return false
}

func capitalise(form string) string {
	first, size := utf8.DecodeRuneInString(form)
	if size == 0 {
		return form
	}
	return string(unicode.ToTitle(first)) + form[size:]
}
