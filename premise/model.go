// Package premise suggests the lemma that fills a hole in an Agda proof, after Bauer,
// Petković and Todorovski, "Machine Learning for Context-Sensitive Search in Agda".
//
// [Train] makes a [Model] of a library that package agda has read. An inverted index
// finds a few hundred candidates for a [Query], seven recommenders score them, and a
// learned ranker weighs such scores with how each candidate's statement matches the goal.
package premise

import (
	"strconv"
	"sync"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/ranker"
	"example.com/arcline/premise/agda"
)

// A Model is an indexed library with its trained recommenders. It is safe for concurrent use.
type Model struct {
	library    agda.Library
	trained    agda.Library // that which the folds' tables have rows for
	vectors    *corpus.Vectors
	statements bool // the ranker reads the features of statements
	config     Config
	index      func() *index
	folds      [folds]fold
	ranker     *ranker.Model
	searches   *sync.Pool
}

// Trained vectors cannot forget one body as counts can. So modules are dealt into folds,
// and a query is scored by vectors that have seen no body of its module's fold.
const folds = 3

type fold struct {
	classifier classifier
	node2vec   node2vec
}

func (x *index) fold(module int32) int {
	if module < 0 {
		return 0
	}
	return int(hash(x.modules[module].Name) % folds)
}

// setLibrary gives the model a library, which is indexed on first use: a suggestion for a
// hole uses only the index that has its file too.
func (m *Model) setLibrary(library agda.Library) {
	trained, vectors, statements := m.trained, m.vectors, m.statements
	index := sync.OnceValue(func() *index {
		x := newIndex(library, vectors, statements)
		x.setRows(trained)
		return x
	})
	m.library, m.index, m.searches = library, index, &sync.Pool{New: func() any { return newSearch(index()) }}
}

// setRows finds each definition's row in the tables that were trained on a library.
func (x *index) setRows(trained agda.Library) {
	row := int32(0)
	for _, m := range trained {
		for i := range m.Definitions {
			if id, ok := x.ids[m.Definitions[i].ID]; ok {
				x.entries[id].row = row
			}
			row++
		}
	}
}

// with returns a model that also knows some new or edited modules, with no more training.
func (m *Model) with(modules agda.Library) *Model {
	next := *m
	next.setLibrary(m.library.With(modules))
	return &next
}

// scoreByVectors sets the features of the candidates in s that come from trained vectors.
func (m *Model) scoreByVectors(s *search) {
	if len(s.candidates) > 0 {
		f := &m.folds[s.fold(s.home)]
		f.classifier.score(s)
		f.node2vec.score(s)
	}
}

const fileKind = "premise"

// The versions of a file's parts. One rises when an earlier build would misread the part.
const (
	layoutVersion = 1 // the settings, the library and the word vectors
	foldVersion   = 1
	rankerVersion = 2 // its layers and its features; version 1 has none of statements
)

// Save writes the model to a file, atomically.
func (m *Model) Save(path string) error { return modelfile.Save(path, fileKind, m.visit) }

// Load reads a model that Save wrote.
func Load(path string) (*Model, error) {
	m := &Model{}
	if err := modelfile.Load(path, fileKind, m.visit); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) visit(c *modelfile.Codec) {
	c = c.Part("", layoutVersion)
	c.JSON("config", &m.config)
	c.JSON("library", &m.library)
	var words []string
	vectors := &corpus.Vectors{}
	if !c.Loading() {
		words, vectors = m.index().usedVectors()
	}
	c.JSON("words", &words)
	c.JSON("width", &vectors.Width)
	modelfile.Slice(c, "vectors", &vectors.Values)
	for _, module := range m.library {
		c.Check(module != nil, "a module is missing")
	}
	if !c.Check(len(vectors.Values) == len(words)*vectors.Width, "the word vectors have the wrong size") {
		return
	}
	version := rankerVersion
	if !c.Loading() && !m.statements {
		version = 1
	}
	rankerPart := c.Part("ranker", version)
	if c.Loading() {
		m.ranker = &ranker.Model{}
		vectors.Words = corpus.NewVocabulary(words...)
		m.trained, m.vectors, m.statements = m.library, vectors, rankerPart.Version() > 1
		m.setLibrary(m.library)
	}
	rows := countDefinitions(m.trained)
	for i := range m.folds {
		scope := c.Part("fold"+strconv.Itoa(i), foldVersion)
		m.folds[i].classifier.visit(scope, rows)
		m.folds[i].node2vec.visit(scope, rows)
	}
	m.ranker.Visit(rankerPart, rankerShape(m.statements))
}

// usedVectors returns the words of the library that have vectors, and those.
func (x *index) usedVectors() (words []string, v *corpus.Vectors) {
	v = &corpus.Vectors{}
	seen := map[string]bool{}
	for _, t := range x.terms {
		if key := corpus.Key(t.text); t.vector != nil && !seen[key] {
			seen[key], words = true, append(words, key)
			v.Width, v.Values = len(t.vector), append(v.Values, t.vector...)
		}
	}
	return words, v
}
