package recipe

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
	"example.com/arcline/train"
)

const (
	// devWords is enough to choose an epoch, and is scored after every one.
	devWords = 8000
	// maxTags is the most joint tags that may differ in XPOS alone. Each costs every word time.
	maxTags = 400
)

// path finds a part of a treebank, in its language's folder or else among the general ones.
func (b *Builder) path(treebank, part string) string {
	code, _, _ := strings.Cut(treebank, "_")
	name := treebank + "-ud-" + part + ".gz"
	general := filepath.Join(b.Data, "treebanks", name)
	if _, err := os.Stat(general); err == nil {
		return general
	}
	return filepath.Join(b.Data, "languages", code, name)
}

// samples returns some of each treebank. Every step draws the same, and so finds their vectors kept.
func (b *Builder) samples(treebanks []string) (all []*syntax.Sentence, err error) {
	for _, name := range treebanks {
		sentences, err := train.ReadTreebank(b.path(name, "train.conllu"))
		if err != nil {
			return nil, err
		}
		all = append(all, train.FirstWords(nn.Shuffle(rand.New(rand.NewPCG(1, 1)), sentences), b.SampleWords)...)
	}
	return all, nil
}

// options returns what a language's teacher and student both learn from.
func (b *Builder) options(r Recipe) (o train.Options, err error) {
	var files []string
	for _, name := range r.Treebanks {
		files = append(files, b.path(name, "train.conllu"))
	}
	if o.Train, err = train.ReadTreebank(files...); err != nil {
		return o, err
	}
	if o.Dev, err = b.dev(r.Treebanks[0]); err != nil {
		return o, err
	}
	if r.UniDic {
		if o.WordList, err = loadUniDic(b.UniDic); err != nil {
			return o, err
		}
	}
	withXPOS := 0
	eachWord(o.Dev, func(w *syntax.Word) { withXPOS += min(len(w.XPOS), 1) })
	if withXPOS < countWords(o.Dev)/2 { // the treebank's release has none to speak of
		eachWord(o.Train, func(w *syntax.Word) { w.XPOS = "" })
	}
	if thinTags(o.Train, maxTags); r.Entities == "" {
		return o, nil
	}
	o.Entities, err = b.entities(r, "train")
	if err == nil {
		o.DevEntities, err = b.entities(r, "dev")
	}
	o.DevEntities = train.FirstWords(o.DevEntities, devWords)
	return o, err
}

func (b *Builder) dev(treebank string) ([]*syntax.Sentence, error) {
	dev, err := train.ReadTreebank(b.path(treebank, "dev.conllu"))
	return train.FirstWords(dev, devWords), err
}

func (b *Builder) entities(r Recipe, part string) ([]*syntax.Sentence, error) {
	sentences, err := train.ReadEntities(b.path(r.Treebanks[0], part+".iob2"))
	for _, s := range sentences {
		names := s.Entities()
		for i := range names {
			names[i].Type = entityTypes[names[i].Type]
		}
		s.SetEntities(slices.DeleteFunc(names, func(e syntax.Entity) bool { return e.Type == "" }))
	}
	return sentences, err
}

func eachWord(sentences []*syntax.Sentence, use func(*syntax.Word)) {
	for _, s := range sentences {
		for i := range s.Words {
			use(&s.Words[i])
		}
	}
}

func countWords(sentences []*syntax.Sentence) (n int) {
	eachWord(sentences, func(*syntax.Word) { n++ })
	return n
}

// thinTags gives each tag beyond the commonest the XPOS that its UPOS and features most often have.
func thinTags(sentences []*syntax.Sentence, keep int) {
	joint := func(w *syntax.Word) string { return w.XPOS + "\t" + w.UPOS + "\t" + w.Feats }
	counts := corpus.Counts{}
	eachWord(sentences, func(w *syntax.Word) { counts[joint(w)]++ })
	usual, xposOf := map[string]string{}, map[string]string{}
	for rank, tag := range counts.Frequent(1) {
		xpos, universal, _ := strings.Cut(tag, "\t")
		if first, seen := usual[universal]; !seen {
			usual[universal] = xpos
		} else if rank >= keep {
			xpos = first
		}
		xposOf[tag] = xpos
	}
	eachWord(sentences, func(w *syntax.Word) { w.XPOS = xposOf[joint(w)] })
}

// doubtFeatures leaves only the UPOS of a model-labelled tag, unless the treebank has the form
// with that tag. A teacher's short training gives rare tenses and moods the commonest features.
func doubtFeatures(labelled, treebank []*syntax.Sentence) {
	reading := func(w *syntax.Word) [4]string { return [4]string{corpus.Key(w.Form), w.UPOS, w.XPOS, w.Feats} }
	known := map[[4]string]bool{}
	eachWord(treebank, func(w *syntax.Word) { known[reading(w)] = true })
	eachWord(labelled, func(w *syntax.Word) {
		if !known[reading(w)] {
			w.XPOS, w.Feats = "?", "" // in no tagset
		}
	})
}
