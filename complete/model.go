// Package complete predicts the next token of source code from a project's own files,
// in any language. It holds the five networks of Das and Shah's "Contextual Code
// Completion Using Machine Learning", an n-gram model with a cache of the open file, and
// the mixture of both that is the default.
//
// [ReadFolder] finds the files, [Train] makes a [Model], and a [Completer] asks it for
// suggestions. docs/complete.md is the manual.
package complete

import (
	"hash/crc32"
	"slices"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/mixture"
	"example.com/arcline/complete/internal/network"
	"example.com/arcline/complete/internal/ngram"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/internal/ranker"
)

const fileKind = "complete"

// The versions of a file's parts. One rises when an earlier build would misread the part.
const (
	// layoutVersion is that of the settings, the vocabulary and how text is cut into tokens.
	// From 2 the vocabulary may have a line break, which also gives the ranker more features.
	layoutVersion  = 2
	networkVersion = 1
	indexVersion   = 1
	rankerVersion  = 1 // its layers and its features
)

// A Model is immutable, and goroutines may share it.
type Model struct {
	config     Config
	vocabulary code.Vocabulary
	parts      mixture.Model
	checksums  []uint32 // of the texts that it was trained on
	paths      []string // of those files; nil in a file of layout 1
}

// Load reads a model from a file.
func Load(path string) (*Model, error) {
	m := &Model{}
	if err := modelfile.Load(path, fileKind, m.visit); err != nil {
		return nil, err
	}
	return m, nil
}

// Save writes the model to a file. The n-gram model and the mixture hold all the tokens
// of the training files, so such a file is as confidential as they are.
func (m *Model) Save(path string) error { return modelfile.Save(path, fileKind, m.visit) }

// Config returns the settings that the model was trained with.
func (m *Model) Config() Config { return m.config }

func checksum(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

func (m *Model) trainedOn(text string) bool { return slices.Contains(m.checksums, checksum(text)) }

// shape returns that of the model's network, and whether it has one.
func (m *Model) shape() (network.Shape, bool) {
	c := m.config
	architecture, ok := architectures[c.Kind]
	return network.Shape{
		Encoding:     network.Encoding{Keys: min(c.Keys, m.vocabulary.Len()), Window: c.Window},
		Architecture: architecture, Width: c.Width, Hidden: c.Hidden, Layers: c.Layers, Units: c.Units,
	}, ok
}

func (m *Model) visit(c *modelfile.Codec) {
	c = c.Part("", layoutVersion)
	c.JSON("config", &m.config)
	modelfile.Slice(c, "checksums", &m.checksums)
	if c.Optional("paths", m.paths != nil) {
		c.JSON("paths", &m.paths)
	}
	m.vocabulary.Visit(c)
	err := m.config.Check()
	if !c.Check(err == nil, "%v", err) {
		return
	}
	if shape, ok := m.shape(); ok {
		if c.Loading() {
			m.parts.Network = &network.Model{Shape: shape}
		}
		m.parts.Network.Visit(c.Part("network", networkVersion))
	}
	if !m.config.Kind.counts() {
		return
	}
	if c.Loading() {
		m.parts.Index = &ngram.Index{}
	}
	m.parts.Index.Visit(c.Part("index", indexVersion), m.vocabulary.Len())
	if c.Optional("ranker", m.parts.Ranker != nil) {
		if c.Loading() {
			m.parts.Ranker = &ranker.Model{}
		}
		m.parts.Ranker.Visit(c.Part("ranker", rankerVersion), mixture.RankerShape(&m.vocabulary))
	}
}
