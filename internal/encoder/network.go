// Package encoder turns words into contextual vectors. A word's embedding is the sum
// of rows for the word itself, its affixes and its shape, squashed by tanh; layers of
// bidirectional LSTMs then add its context. They may also read a pretrained transformer.
package encoder

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
)

// Config is an encoder's shape, and how it is regularised in training.
type Config struct {
	Width   int `json:"Width"`  // of a word's embedding
	Hidden  int `json:"Hidden"` // LSTM units in each direction
	Layers  int `json:"Layers"`
	Buckets int `json:"Buckets"` // rows for hashed affixes and shapes
	Marks   int `json:"Marks"`   // yes-or-no inputs beside each embedding, at most 32
	// Adapted, if not 0, is the width to which a transformer's vectors are projected.
	Adapted int `json:"Context,omitempty"`
	// Coupled gives the LSTMs three gates instead of four.
	Coupled bool `json:"Coupled,omitempty"`
	// Neck, if not 0, is the width to which a layer's output, together with its input, is
	// brought for the next layer. The last layer's input is then part of the encoder's output.
	Neck int `json:"Neck,omitempty"`
	// MaxWords, if not 0, bounds the words that the model lists; the commonest come first.
	MaxWords int `json:"MaxWords,omitempty"`
	// MaxVectors, if not 0, keeps only that many of the pretrained vectors.
	MaxVectors int `json:"MaxVectors"`
	// Dropout applies to the input of each layer and to the output.
	Dropout float32 `json:"Dropout"`
	// WordDropout is the least probability that a word is treated as unknown.
	WordDropout float32 `json:"WordDropout"`
	// SpellingDropout is the probability of hiding each affix and the shape. A third as
	// often the whole word is hidden, so that only its context is left.
	SpellingDropout float32 `json:"SpellingDropout,omitempty"`
}

// Output returns the width of the contextual vectors.
func (c Config) Output() int { return c.output(c.Layers - 1) }

func (c Config) cell() nn.Cell { return nn.Cell{Units: c.Hidden, Coupled: c.Coupled} }

// output returns the width of what a layer hands on.
func (c Config) output(layer int) int {
	if c.Neck > 0 {
		return 2*c.Hidden + c.input(layer)
	}
	return 2 * c.Hidden
}

// bounded returns the words that fit the model, which are those that come first.
func (c Config) bounded(words []string) *corpus.Vocabulary {
	if c.MaxWords > 0 {
		words = words[:min(len(words), c.MaxWords)]
	}
	return corpus.NewVocabulary(words...)
}

// input returns the width of a layer's input.
func (c Config) input(layer int) int {
	if layer == 0 {
		return c.Width + c.Adapted + c.Marks
	}
	return cmp.Or(c.Neck, 2*c.Hidden)
}

// A Batch is several sequences of words, laid end to end.
type Batch struct {
	Forms []string
	// Marks holds Config.Marks bits for each form.
	Marks   []uint32
	Lengths []int
	// Stop lets a transformer leave the rest of the batch undone.
	Stop nn.Stop
}

// Fill makes b the words of the sentences.
func (b *Batch) Fill(sentences []*syntax.Sentence) {
	b.Forms, b.Lengths = b.Forms[:0], b.Lengths[:0]
	for _, s := range sentences {
		for i := range s.Words {
			b.Forms = append(b.Forms, s.Words[i].Form)
		}
		b.Lengths = append(b.Lengths, len(s.Words))
	}
}

// A Network is an encoder in training.
type Network struct {
	config Config
	counts corpus.Counts
	// Row 0 of wordRows is the unknown word, and row i+1 is word i.
	words    *corpus.Vocabulary
	learned  int32 // how many of the words a thawed model had learned, from data that counts lacks
	wordRows *nn.Table
	spelling *nn.Table
	layers   []*nn.BiLSTM
	necks    []*nn.Linear // between the layers
	adapter  *adapterLearner

	vectors    *corpus.Vectors
	known      int32   // how many of the vectors are used
	scale      float32 // brings them to a standard size
	projection *nn.Linear

	classes     Classes
	frozenWords *corpus.Vocabulary
}

// Classes gives words features beyond their spelling, such as a cluster or a stem. Like
// pretrained vectors they are added to the word's row on freezing, so they apply to
// the words that the model lists.
type Classes struct {
	// Words are listed in the model even if they are rare.
	Words []string
	// Of returns the classes of a word's key; an empty one is absent.
	Of func(key string) [MaxClasses]string
}

// MaxClasses is the most classes that a word can have.
const MaxClasses = 5

// Classify makes the network use classes. It must come before training.
func (n *Network) Classify(c Classes) { n.classes = c }

// appendClasses appends a word's rows of the spelling table, with -1 for absent classes.
func (n *Network) appendClasses(rows []int32, key string, dropped bool) []int32 {
	if n.classes.Of == nil {
		return rows
	}
	for i, class := range n.classes.Of(key) {
		h := NewHash(firstClassFeature + i)
		for _, r := range class {
			h = h.With(r)
		}
		if rows = append(rows, h.Bucket(n.config.Buckets)); class == "" || dropped {
			rows[len(rows)-1] = -1
		}
	}
	return rows
}

// firstClassFeature is past the numbers of the spelling features.
const firstClassFeature = 16

// minCount is how often a word must be seen to get a row of its own.
const minCount = 2

// NewNetwork adds an encoder to p. counts is by [corpus.Key]; vectors may be nil.
func NewNetwork(p *nn.Params, name string, c Config, counts corpus.Counts, vectors *corpus.Vectors) *Network {
	return newNetwork(p, name, c, c.bounded(counts.Frequent(minCount)), counts, vectors)
}

func newNetwork(p *nn.Params, name string, c Config, words *corpus.Vocabulary, counts corpus.Counts, vectors *corpus.Vectors) *Network {
	const bound = 0.1
	n := &Network{
		config:   c,
		counts:   counts,
		words:    words,
		wordRows: p.Table(name+".words", 1+words.Len(), c.Width, bound),
		spelling: p.Table(name+".spelling", c.Buckets, c.Width, bound),
		vectors:  vectors,
	}
	if vectors != nil {
		n.known = int32(vectors.Words.Len())
		if c.MaxVectors > 0 {
			n.known = min(n.known, int32(c.MaxVectors))
		}
		n.scale = 0.4 / vectors.RMS()
		n.projection = p.Linear(name+".vectors", vectors.Width, c.Width)
	}
	for i := range c.Layers {
		n.layers = append(n.layers, p.BiLSTM(fmt.Sprintf("%s.lstm%d", name, i), c.input(i), c.cell()))
		if c.Neck > 0 && i+1 < c.Layers {
			neck := p.Linear(fmt.Sprintf("%s.neck%d", name, i), c.output(i), c.Neck)
			if c.input(i) >= c.Neck {
				neck.PassThrough()
			}
			n.necks = append(n.necks, neck)
		}
	}
	return n
}

// Thaw adds an encoder to p that starts as m, with rows for the new words in counts.
// transformer stands in for m's transformer, if any.
func Thaw(p *nn.Params, name string, m *Model, counts corpus.Counts, transformer Transformer) *Network {
	config := m.Config
	config.MaxWords = 0
	n := newNetwork(p, name, config, m.words.With(counts.Frequent(minCount)...), counts, nil)
	n.wordRows.Thaw(&m.wordRows)
	n.learned = int32(m.words.Len())
	for row := 1 + m.words.Len(); row <= n.words.Len(); row++ {
		copy(n.wordRows.Values.Row(row), n.wordRows.Values.Row(0))
	}
	n.spelling.Thaw(&m.spelling)
	for i, l := range n.layers {
		l.Thaw(m.layers[i])
	}
	for i, neck := range n.necks {
		neck.Thaw(m.necks[i])
	}
	if m.Adapter != nil {
		n.adapter = newAdapterLearner(p, name, config.Adapted, transformer, m.Adapter.standard)
		n.adapter.projection.Thaw(&m.Adapter.projection)
	}
	return n
}

// Read makes a new network whose Config has an Adapter read transformer. sample is some of
// the text that it will be trained on.
func (n *Network) Read(p *nn.Params, name string, transformer Transformer, sample *Batch) {
	n.adapter = newAdapterLearner(p, name, n.config.Adapted, transformer, newStandard(transformer, sample))
}

// Config returns the encoder's shape.
func (n *Network) Config() Config { return n.config }

// pretrained copies the scaled vector of a word, if it has one, to the zeroed dst.
func (n *Network) pretrained(dst []float32, key string) {
	if id := n.vectors.Words.ID(key); id != corpus.Unknown && id < n.known {
		kernel.Axpy(dst, n.scale, n.vectors.At(id))
	}
}

// Forward returns a contextual vector for each form of b, with dropout applied.
func (n *Network) Forward(t *nn.Tape, b *Batch) nn.Var {
	c := n.config
	layout := &nn.Layout{}
	layout.Arrange(b.Lengths)
	words := make([]int32, 0, len(b.Forms))
	spelling := make([]int32, 0, len(b.Forms)*SpellingFeatures)
	marks := t.Zeros(len(b.Forms), c.Marks)
	var vectors kernel.Floats
	if n.vectors != nil {
		vectors = t.Zeros(len(b.Forms), n.vectors.Width)
	}
	for row, item := range layout.Items() {
		form := corpus.Fold(b.Forms[item])
		key := strings.ToLower(form)
		// Rare words are dropped most, as they are the most like unknown ones.
		word, rarity := 1+n.words.ID(key), float32(0)
		if word > n.learned {
			rarity = 0.25 / (0.25 + float32(max(n.counts[key], 1)))
		}
		if t.Rand.Float32() < c.WordDropout+rarity {
			word = 0
		}
		rows := Spelling(form, key, c.Buckets)
		if p := c.SpellingDropout; p > 0 {
			if t.Rand.Float32() < p/3 {
				word, p = 0, 1
			}
			for i := range rows {
				if t.Rand.Float32() < p {
					rows[i] = -1
				}
			}
		}
		words = append(words, word)
		unlisted := t.Rand.Float32() < c.WordDropout
		spelling = n.appendClasses(append(spelling, rows[:]...), key, unlisted)
		if n.vectors != nil && !unlisted {
			n.pretrained(vectors.Row(row), key)
		}
		for bit := range c.Marks {
			marks.Row(row)[bit] = float32(b.Marks[item] >> bit & 1)
		}
	}
	parts := []nn.Var{t.Lookup(n.wordRows, words, 1), t.Lookup(n.spelling, spelling, len(spelling)/len(words))}
	if n.vectors != nil {
		parts = append(parts, t.Linear(n.projection, nn.Constant(vectors)))
	}
	x := t.Add(parts...)
	if n.adapter != nil {
		x = t.Concat(x, n.adapter.forward(t, b, layout, c.Dropout))
	}
	x = t.Dropout(t.Tanh(x), c.Dropout)
	if c.Marks > 0 {
		x = t.Concat(x, nn.Constant(marks))
	}
	for i, l := range n.layers {
		y := t.Dropout(t.BiLSTM(l, x, layout), c.Dropout)
		if c.Neck > 0 {
			y = t.Concat(y, x)
		}
		if x = y; i < len(n.necks) {
			x = t.Tanh(t.Linear(n.necks[i], y))
		}
	}
	return t.Gather(layout.Rows, x)
}
