// Package tagger is the network that gives words their UPOS, XPOS, FEATS and lemma from
// the encoder's vectors. Lemmas come from the treebank's dictionary or a lexicon. A classifier
// of edit scripts serves the forms that those lack, and chooses where a tag leaves several.
package tagger

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/head"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/runes"
	"example.com/arcline/syntax"
)

// Config is a tagger's shape.
type Config struct {
	Hidden int `json:"Hidden"` // units between the encoder and the tags
	// Clues is the number of embeddings for the lemma classifier's clues.
	Clues int `json:"Clues"`
	// Revision is that of the rules for finding lemmas. A saved model keeps its results.
	Revision int `json:"Revision"`
}

const (
	// The lemma classifier sees the tagger's hidden units, and the sum of hashed
	// embeddings of the word's tag and spelling.
	clueWidth = 48
	clues     = encoder.SpellingFeatures + 4
	// A lexicon leaves the classifier little to learn.
	clueBuckets, clueBucketsWithLexicon = 8192, 2048
	// maxScripts bounds the classifier; rarer edits are left to the dictionary.
	maxScripts = 1024

	tagWeight, uposWeight, lemmaWeight = 0.5, 0.5, 0.5
)

// appendClues appends the rows that describe a folded form with a tag.
func appendClues(rows []int32, form string, tag int32, tags *tagset, buckets int) []int32 {
	key := runes.ToLower(form)
	spelling := encoder.Spelling(form, key, buckets)
	rows = append(append(rows, spelling[:]...), encoder.NewHash(3).With(tag).Bucket(buckets))
	// Endings together with the part of speech: two and five letters, and whether the
	// letter before a two- or three-letter ending is doubled.
	var last [5]rune
	h := encoder.NewHash(4).With(tags.parts[tag].class)
	for i := range last {
		r, size := utf8.DecodeLastRuneInString(key)
		h, key, last[i] = h.With(r), key[:len(key)-size], r
		if i == 1 || i == 4 {
			rows = append(rows, h.Bucket(buckets))
		}
	}
	h = encoder.NewHash(5).With(last[0])
	for i := 2; i < 4; i++ {
		if last[i] == last[i+1] {
			h = h.With(rune(i))
		}
	}
	return append(rows, h.Bucket(buckets))
}

// addVerbClue puts the tag of the verb that closely follows a word with rival lemmas in place
// of its prefixes, which are the same for all. It tells "she's gone" from "she's going".
func addVerbClue(rows []int32, following []syntax.Word, buckets int) {
	const reach, prefixes = 3, 3
	h := encoder.NewHash(6)
	for _, w := range following[:min(len(following), reach)] {
		if w.UPOS == "VERB" || w.UPOS == "AUX" {
			for _, r := range joinTag(&w) {
				h = h.With(r)
			}
			break
		} else if w.UPOS != "ADV" && w.UPOS != "PART" {
			break
		}
	}
	for i := range prefixes {
		rows[i] = h.With(rune(i)).Bucket(buckets)
	}
}

// A learner is a tagger in training.
type learner struct {
	classes    []int32 // the UPOS of each tag
	config     Config
	tags       tagset
	dictionary dictionary
	lexicon    lexicon
	scripts    []script
	tagIDs     map[pattern]int32
	contested  []bool // by tag: whether some form has rival lemmas with it
	scriptIDs  map[script]int32
	counts     corpus.Counts
	emphasis   map[string]float32 // by UPOS

	hidden, output, lemma *nn.Linear
	clueRows              *nn.Table
	// upos is a side task, not part of the model, that ties tags of one class together.
	upos *nn.Linear
}

func newLearner(s head.Setup) *learner {
	p, input, sentences := s.Params, s.Input, s.Sentences
	from, _ := s.From.(*Model)
	n := &learner{config: Config{Hidden: s.TagUnits, Clues: clueBuckets}, counts: s.Counts, scriptIDs: map[script]int32{}}
	if n.lexicon = newLexicon(s.Lexicon); len(s.Lexicon) > 0 {
		n.config.Clues = clueBucketsWithLexicon
	}
	n.config.Clues = cmp.Or(s.LemmaBuckets, n.config.Clues)
	base := corpus.NewVocabulary()
	n.scripts = []script{{Case: kept}}
	if from != nil {
		n.config, base, n.scripts = from.config, from.tags.joined, slices.Clone(from.scripts)
		if len(s.Lexicon) == 0 {
			n.lexicon = from.lexicon
		}
	}
	n.config.Revision = 1
	n.tags, n.tagIDs = learnTagset(base, sentences), map[pattern]int32{}
	for i, t := range n.tags.parts {
		n.tagIDs[pattern{t.upos, t.xpos, t.feats}] = int32(i)
	}
	n.learnLemmas(sentences, from)
	n.dictionary.markCapitals(&n.tags)

	hidden := n.config.Hidden
	for _, tag := range n.tags.parts {
		n.classes = append(n.classes, tag.class)
	}
	n.hidden = p.Linear("tagger.hidden", input, hidden)
	n.output = p.Linear("tagger.output", hidden, len(n.tags.parts))
	if from == nil {
		n.upos = p.Linear("tagger.upos", hidden, n.tags.upos.Len())
	}
	n.lemma = p.Linear("tagger.lemma", hidden+clueWidth, len(n.scripts))
	n.clueRows = p.Table("tagger.clues", n.config.Clues, clueWidth, 0.05)
	if from != nil {
		n.emphasis = s.Emphasis(func(w *syntax.Word) string { return w.UPOS }, func(now, before *syntax.Word) bool { return joinTag(now) == joinTag(before) })
		n.hidden.Thaw(&from.hidden)
		sources, leads, predecessors := make([]int32, len(n.tags.parts)), make([]float32, len(n.tags.parts)), s.Predecessors(joinTag)
		for i, tag := range n.tags.joined.Entries() {
			if sources[i] = base.ID(tag); sources[i] == corpus.Unknown {
				sources[i], leads[i] = base.ID(predecessors[tag].Label), predecessors[tag].Lead()
			}
		}
		n.output.ThawClasses(&from.output, sources, leads)
		n.lemma.Thaw(&from.lemma)
		n.clueRows.Thaw(&from.clueRows)
	}
	return n
}

func (n *learner) tagID(w *syntax.Word) int32 {
	if id, ok := n.tagIDs[pattern{w.UPOS, w.XPOS, w.Feats}]; ok {
		return id
	}
	return corpus.Unknown
}

// learnLemmas builds the dictionary, and lists the scripts that serve several forms or rivals.
func (n *learner) learnLemmas(sentences []*syntax.Sentence, from *Model) {
	seen, uses := map[reading]corpus.Counts{}, map[script]int{}
	for _, s := range sentences {
		for i := range s.Words {
			w := &s.Words[i]
			r := reading{corpus.Fold(w.Form), n.tagID(w)}
			if w.Lemma == "" || r.tag == corpus.Unknown {
				continue
			}
			if seen[r] == nil {
				seen[r] = corpus.Counts{}
			}
			if seen[r][w.Lemma]++; seen[r][w.Lemma] == 1 {
				uses[newScript(r.form, w.Lemma)]++
			}
		}
	}
	if from != nil {
		from.dictionary.addTo(seen)
	}
	n.dictionary, n.contested = newDictionary(seen), make([]bool, len(n.tags.parts))
	for r, counts := range seen {
		if lemmas := rivals(counts); len(lemmas) > 1 {
			n.contested[r.tag] = true
			for _, lemma := range lemmas {
				uses[newScript(r.form, lemma)] += counts[lemma]
			}
		}
	}
	for _, s := range slices.SortedFunc(maps.Keys(uses), func(a, b script) int {
		return cmp.Or(uses[b]-uses[a], cmp.Compare(a.Case, b.Case), slices.Compare(
			[]string{a.CutPrefix, a.AddPrefix, a.CutSuffix, a.AddSuffix},
			[]string{b.CutPrefix, b.AddPrefix, b.CutSuffix, b.AddSuffix}))
	}) {
		if uses[s] > 1 && len(n.scripts) < maxScripts && !slices.Contains(n.scripts, s) {
			n.scripts = append(n.scripts, s)
		}
	}
	for i, s := range n.scripts {
		n.scriptIDs[s] = int32(i)
	}
}

// lesson returns the script that the classifier should learn for a word, if any. It will meet
// only unknown forms and rival lemmas, so it learns from those and mostly from rare forms.
func (n *learner) lesson(w *syntax.Word, tag int32, rng *rand.Rand) (id int32, contested, ok bool) {
	const rare = 5
	if tag == corpus.Unknown || w.Lemma == "" {
		return 0, false, false
	}
	form, lemma := corpus.Fold(w.Form), w.Lemma
	contested = n.contested[tag] && len(n.dictionary.exact(form, tag)) > 2
	if !contested && rng.IntN(max(n.counts[runes.ToLower(form)], 1)) >= rare {
		return 0, false, false
	}
	// A lemma that is not the treebank's is a model's guess, and the lexicon knows better.
	if len(n.lexicon.slots) > 0 && len(n.dictionary.exact(form, tag)) == 0 {
		var found [8]analysis
		if listed, f := n.lexicon.choose(n.lexicon.analyse(found[:0], form), &n.tags.parts[tag]); f >= sameClass {
			lemma = listed
		}
	}
	id, ok = n.scriptIDs[newScript(form, lemma)]
	return id, contested, ok
}

// Loss adds the loss of the words' tags and lemmas.
func (n *learner) Loss(t *nn.Tape, b *head.Batch) {
	sentences, x, weight := b.Sentences, b.Vectors, b.Weight
	var tags, classes, onlyClasses, scripts, clueRows, pairs []int32
	var emphasis []float32
	for _, s := range sentences {
		for i := range s.Words {
			w := &s.Words[i]
			tag := n.tagID(w)
			if id, contested, ok := n.lesson(w, tag, t.Rand); ok {
				pairs = append(pairs, int32(len(tags)), int32(len(scripts)))
				scripts, clueRows = append(scripts, id), appendClues(clueRows, corpus.Fold(w.Form), tag, &n.tags, n.config.Clues)
				if contested {
					addVerbClue(clueRows[len(clueRows)-clues:], s.Words[i+1:], n.config.Clues)
				}
			}
			if len(n.emphasis) > 0 {
				emphasis = append(emphasis, n.emphasis[w.UPOS])
			}
			class := n.tags.upos.ID(w.UPOS)
			tags, classes = append(tags, tag), append(classes, class)
			if tag != corpus.Unknown {
				class = corpus.Unknown
			}
			onlyClasses = append(onlyClasses, class) // a word whose whole tag is unknown teaches its UPOS
		}
	}
	hidden := t.Tanh(t.Linear(n.hidden, x))
	scores := t.Linear(n.output, hidden)
	t.EmphasisedCrossEntropy(scores, tags, tagWeight*weight, emphasis)
	t.GroupCrossEntropy(scores, n.classes, onlyClasses, tagWeight*weight)
	if n.upos != nil {
		t.CrossEntropy(t.Linear(n.upos, hidden), classes, uposWeight*weight)
	}
	if len(scripts) > 0 {
		described := t.Gather(pairs, hidden, t.Tanh(t.Lookup(n.clueRows, clueRows, clues)))
		t.CrossEntropy(t.Linear(n.lemma, t.Dropout(described, 0.2)), scripts, lemmaWeight*weight)
	}
	b.Tagged = func() []*syntax.Sentence { return n.retag(sentences, scores.Value) }
}

// retag returns copies of the sentences with the tags that score best. Dropout makes
// those about as often wrong as the finished tagger's are on new text.
func (n *learner) retag(sentences []*syntax.Sentence, scores kernel.Floats) []*syntax.Sentence {
	tagged, row := make([]*syntax.Sentence, len(sentences)), 0
	for i, s := range sentences {
		tagged[i] = &syntax.Sentence{Words: slices.Clone(s.Words)}
		for j := range s.Words {
			n.tags.parts[kernel.ArgMax(scores.Row(row))].apply(&tagged[i].Words[j])
			row++
		}
	}
	return tagged
}

// Freeze returns the tagger's int8 form, on the given encoder.
func (n *learner) Freeze(e *encoder.Model) head.Head {
	return &Model{
		encoder:    e,
		config:     n.config,
		tags:       n.tags,
		dictionary: n.dictionary,
		lexicon:    n.lexicon,
		scripts:    n.scripts,
		hidden:     *n.hidden.Freeze(),
		output:     *n.output.Freeze(),
		lemma:      *n.lemma.Freeze(),
		clueRows:   *n.clueRows.Freeze(),
	}
}
