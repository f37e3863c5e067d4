package train

import (
	"errors"
	"fmt"
	"math"

	"example.com/arcline/internal/encoder"
	"example.com/arcline/internal/head"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/segmenter"
)

// Config holds the hyperparameters. Start from [Default], [Accurate], [Student] or [Classic]. It is saved in the model's card.
type Config struct {
	// Seed fixes every random choice.
	Seed uint64 `json:"Seed"`

	// Epochs is the most passes over the data. With 0, it follows from the data's size.
	Epochs int `json:"Epochs"`
	// Patience is how many epochs without a better dev score end training, after a
	// short cool-down. With 0, it follows from Epochs.
	Patience int `json:"Patience"`
	// LexerEpochs is the number of passes for the lexer.
	LexerEpochs int `json:"LexerEpochs"`
	// StepWords is the size of a batch. With 0, it follows from the data's size.
	StepWords int `json:"StepWords"`

	// Rate and EmbeddingRate are AdaGrad's learning rates.
	Rate          float32 `json:"Rate"`
	EmbeddingRate float32 `json:"EmbeddingRate"`
	// Momentum, if not 0, has the dense matrices trained by Muon, at MatrixRate. Embeddings and
	// biases keep AdaGrad, and so does all of a model that is being fine-tuned.
	Momentum   float32 `json:"Momentum"`
	MatrixRate float32 `json:"MatrixRate"`
	// FineTune multiplies them when training starts from a model.
	FineTune float32 `json:"FineTune"`
	// Inertia is the sum of squared gradients with which that model's weights start. The more
	// there is, the more often the new data must contradict the model to change it. Beyond
	// 2,000 words it falls with the square of their number.
	Inertia float32 `json:"Inertia"`
	// WarmUp is the number of steps over which the rates rise from zero.
	WarmUp int `json:"WarmUp"`
	// CoolDown is the share of training, at its end, over which they fall again.
	CoolDown float32 `json:"CoolDown"`
	// Forget is the share of AdaGrad's sums of squared gradients, for dense layers, that
	// each step discards.
	Forget float32 `json:"Forget"`
	// Clip bounds the norm of each worker's gradient.
	Clip float32 `json:"Clip"`
	// L2 is the weight of a penalty on large dense weights.
	L2 float32 `json:"L2"`
	// Decay is the share of each dense weight that a step removes.
	Decay float32 `json:"Decay"`
	// Average is the number of steps over which the saved weights are averaged.
	Average int `json:"Average"`

	// Dropout applies in the encoder, and CubeDropout to the parser's hidden units.
	Dropout     float32 `json:"Dropout"`
	CubeDropout float32 `json:"CubeDropout"`
	// WordDropout is the least probability that a word is treated as unknown.
	WordDropout float32 `json:"WordDropout"`
	// SpellingDropout is the probability of hiding each of a word's affixes.
	SpellingDropout float32 `json:"SpellingDropout"`
	// Relax lowers those four rates for more data, which is harder to learn by heart:
	// beyond 25,000 words they fall with the number of words to this power. Decay falls
	// six times as steeply, since a longer run also has more steps, unless there is Momentum.
	Relax float32 `json:"Relax"`
	// Explore is the weight of learning to recover from the parser's own mistakes.
	Explore float32 `json:"Explore"`
	// EntityWeight is the weight of finding names, where the parser's moves have 1.
	EntityWeight float32 `json:"EntityWeight"`
	// Recase is the share of sentences shown in lower case or in capitals.
	Recase float32 `json:"Recase"`
	// Crop is the share of sentences from which a short clause is also shown alone.
	Crop float32 `json:"Crop"`
	// Graft is the share of the treebank's phrases, and Substitute that of its names, nouns,
	// adjectives and numbers, that each epoch replaces by others in the same role.
	Graft      float32 `json:"Graft"`
	Substitute float32 `json:"Substitute"`

	// LabelledWords is how much model-labelled text, if there is any, joins the treebank
	// in each epoch. With 0, it is ten times the treebank, and at most 2 million words.
	LabelledWords int `json:"LabelledWords"`

	// RelatedWords, if not 0, is how much of [Options.Related] joins the treebank in each epoch.
	RelatedWords int `json:"RelatedWords"`

	// Context is the width to which a transformer's vectors are projected; see [Accurate].
	Context int `json:"Context"`
	// Width is the width of a word's embedding, and Buckets the number of embeddings
	// for hashed affixes.
	Width   int `json:"Width"`
	Buckets int `json:"Buckets"`
	// LexerVectors, if not 0, is how many of the pretrained vectors the lexer keeps.
	LexerVectors int `json:"LexerVectors"`
	// LexerLayers and LexerUnits are the same as the next two, for the lexer.
	LexerLayers int `json:"LexerLayers"`
	LexerUnits  int `json:"LexerUnits"`
	// Layers and Units size the encoder's bidirectional LSTM; Units is per direction.
	Layers int `json:"Layers"`
	Units  int `json:"Units"`
	// Coupled gives the LSTMs three gates instead of four.
	Coupled bool `json:"Coupled"`
	// Neck, if not 0, is the width of a bottleneck between the layers.
	Neck int `json:"Neck"`
	// Words, if not 0, is the most words that get an embedding. They are most of the file.
	Words int `json:"Words"`
	// TagUnits is the size of the tagger's hidden layer.
	TagUnits int `json:"TagUnits"`
	// LemmaBuckets, if not 0, is the number of embeddings for the spellings that decide lemmas.
	LemmaBuckets int `json:"LemmaBuckets"`
	// Wide is the width of the parser's three main positions, and CubeUnits the size
	// of its hidden layer.
	Wide      int `json:"Wide"`
	CubeUnits int `json:"CubeUnits"`
	// Narrow, from 2 to 16, is the width of the other positions. Labels get half as much.
	Narrow int `json:"Narrow"`
	// Classic, if not 0, fills the positions with embeddings of words, tags and labels
	// of this width. The encoder then serves only the tagger.
	Classic int `json:"Classic"`
}

// Default returns the settings of the default preset.
func Default() Config {
	lexer := segmenter.DefaultConfig()
	return Config{
		Seed: 1, LexerEpochs: lexer.Epochs, LexerLayers: lexer.Encoder.Layers, LexerUnits: lexer.Encoder.Hidden,
		Rate: 0.12, EmbeddingRate: 0.2, Decay: 0.0003, FineTune: 0.2, Inertia: 25, WarmUp: 400, CoolDown: 0.25, Clip: 5, Average: 2000,
		Relax: 0.22, Dropout: 0.45, CubeDropout: 0.3, WordDropout: 0.13, SpellingDropout: 0.25, Explore: 0.5, EntityWeight: 2, Recase: 0.1,
		Width: 96, Buckets: 20_000, Layers: 2, Units: 128, Coupled: true, TagUnits: 96, Wide: 96, Narrow: 16, CubeUnits: 128,
	}
}

// Accurate returns the settings for [Options.Encoder]. The transformer takes most of the
// time, so the rest can be larger.
func Accurate() Config {
	c := Default()
	c.Context, c.Width, c.Units, c.TagUnits, c.Wide, c.CubeUnits = 320, 64, 224, 192, 192, 384
	c.Rate, c.Relax, c.WordDropout, c.Decay = 0.07, 0.15, 0.3, 0.0002
	c.SpellingDropout, c.Crop, c.CoolDown = 0, 0.05, 0.4
	return c
}

// Student returns the settings for [Options.Labelled]: a small, fast network. So much text
// leaves little to learn by heart, so the encoder needs no dropout, and in so long a run AdaGrad
// must forget its oldest gradients or it stalls.
func Student() Config {
	c := Default()
	c.Width, c.Words, c.Layers, c.Units, c.Coupled, c.Neck = 64, 70_000, 3, 64, true, 64
	c.TagUnits, c.Wide, c.Narrow, c.CubeUnits = 48, 48, 8, 96
	c.Momentum, c.MatrixRate, c.Rate, c.Forget, c.StepWords, c.WarmUp, c.CoolDown = 0.95, 0.006, 0.03, 0.005, 4096, 200, 0.7
	c.Average = 300
	c.Dropout, c.SpellingDropout, c.Relax, c.Decay, c.Recase, c.Crop = 0, 0, 0.31, 0.0003, 0.07, 0.2
	c.Graft, c.Substitute, c.LexerEpochs = 0.2, 0.35, 32
	return c
}

// Classic returns the settings of Chen and Manning's (2014) parser, with a small tagger.
// The learning rate is not theirs, since steps here are far smaller.
func Classic() Config {
	c := Default()
	c.Classic, c.CubeUnits, c.CubeDropout, c.L2 = 50, 200, 0.5, 1e-8
	c.Rate, c.EmbeddingRate = 0.04, 0.1
	c.Explore, c.Decay, c.Relax, c.SpellingDropout, c.Dropout = 0, 0, 0, 0, 0.3
	c.Layers, c.Units, c.Coupled, c.TagUnits = 1, 64, false, 64
	return c
}

// sized fills in the settings that depend on the number of training words.
func (c Config) sized(words int, fineTuning bool) Config {
	const (
		smallBudget          = 2_400_000 // words seen in all
		largeBudget          = 3_500_000
		minEpochs, maxEpochs = 5, 55
		wordsPerEpoch        = 500
		leastWarmUp          = 100
		smallTreebank        = 100_000
	)
	budget, stepWords := largeBudget, 512
	if words < smallTreebank {
		budget, stepWords = smallBudget, 256
	}
	if c.Epochs == 0 {
		c.Epochs = min(max(budget/words, minEpochs), maxEpochs)
		if fineTuning { // many epochs on few words would replace what the model knows
			c.Epochs = min(c.Epochs, max(words/wordsPerEpoch, minEpochs))
		}
	}
	if c.LabelledWords == 0 {
		c.LabelledWords = min(10*words, 2_000_000)
	}
	if c.Patience == 0 {
		c.Patience = max(c.Epochs/2, 5)
	}
	if c.StepWords == 0 {
		c.StepWords = stepWords
	}
	// A short run must not be all warm-up.
	c.WarmUp = min(c.WarmUp, max(c.Epochs*passes(words)*words/c.StepWords/8, leastWarmUp))
	return c
}

// relaxed returns the settings with the dropout rates for so many words of data.
func (c Config) relaxed(words int) Config {
	const small = 25_000
	factor := float32(math.Pow(min(1, small/float64(words)), float64(c.Relax)))
	c.Dropout, c.CubeDropout, c.WordDropout = factor*c.Dropout, factor*c.CubeDropout, factor*c.WordDropout
	c.SpellingDropout *= factor
	if c.Momentum == 0 { // Muon's steps do not shrink, so neither may its decay
		c.Decay *= float32(math.Pow(float64(factor), 6))
	}
	return c
}

func (c Config) inertia(words int) float32 {
	const few = 2000
	share := min(1, few/float32(words))
	return c.Inertia * share * share
}

// passes returns how often an epoch goes through a treebank. A tiny one is repeated,
// since it would otherwise give too few steps to learn even its own sentences.
func passes(words int) int {
	const leastWords, most = 3000, 10
	return min(leastWords/words+1, most)
}

func (c Config) check() error {
	// Far above any useful size, and low enough that a slip of a digit cannot exhaust memory.
	const maxWidth, maxLayers, maxBuckets = 4096, 16, 1 << 22
	switch {
	case min(c.Width, c.Units, c.TagUnits, c.Wide, c.CubeUnits, c.Layers, c.Buckets, c.LexerEpochs, c.LexerLayers, c.LexerUnits) < 1:
		return errors.New("settings: sizes and LexerEpochs must be at least 1")
	case c.Narrow < 2 || c.Narrow > 16:
		return errors.New("settings: Narrow must be from 2 to 16")
	case max(c.Neck, c.Width, c.Context, c.LexerUnits, c.Classic, c.Units, c.TagUnits, c.Wide, c.CubeUnits) > maxWidth || max(c.Layers, c.LexerLayers) > maxLayers || max(c.Buckets, c.LemmaBuckets) > maxBuckets:
		return fmt.Errorf("settings: the limits are %d for a width, %d layers and %d buckets", maxWidth, maxLayers, maxBuckets)
	case min(c.LemmaBuckets, c.RelatedWords, c.LexerVectors, c.Neck, c.Words, c.Epochs, c.Patience, c.Context, c.LabelledWords, c.Classic, c.StepWords, c.WarmUp, c.Average) < 0 || !(min(c.Clip, c.L2, c.Explore, c.EntityWeight, c.Inertia) >= 0) || !(min(c.Rate, c.EmbeddingRate, c.FineTune) > 0):
		return errors.New("settings: learning rates must be positive, and nothing may be negative")
	}
	for _, share := range []float32{c.Momentum, c.MatrixRate, c.CoolDown, c.Decay, c.Relax, c.Forget, c.Dropout, c.CubeDropout, c.WordDropout, c.SpellingDropout, c.Recase, c.Crop, c.Graft, c.Substitute} {
		if !(share >= 0 && share < 1) {
			return errors.New("settings: shares and dropout rates must be at least 0 and below 1")
		}
	}
	return nil
}

func (c Config) schedule() nn.Schedule {
	return nn.Schedule{Rate: c.Rate, TableRate: c.EmbeddingRate, Momentum: c.Momentum, MatrixRate: c.MatrixRate, WarmUp: c.WarmUp, Forget: c.Forget, Clip: c.Clip, L2: c.L2, Decay: c.Decay, Average: c.Average}
}

func (c Config) encoder() encoder.Config {
	return encoder.Config{Width: c.Width, Hidden: c.Units, Layers: c.Layers, Coupled: c.Coupled, Neck: c.Neck, MaxWords: c.Words, Adapted: c.Context, Buckets: c.Buckets, Dropout: c.Dropout, WordDropout: c.WordDropout, SpellingDropout: c.SpellingDropout}
}

func (c Config) heads() head.Settings {
	return head.Settings{TagUnits: c.TagUnits, LemmaBuckets: c.LemmaBuckets, Wide: c.Wide, Narrow: c.Narrow, CubeUnits: c.CubeUnits, Classic: c.Classic, CubeDropout: c.CubeDropout, Explore: c.Explore, EntityWeight: c.EntityWeight}
}
