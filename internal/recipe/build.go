package recipe

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"example.com/arcline"
	"example.com/arcline/corpus"
	"example.com/arcline/internal/sealed"
	"example.com/arcline/internal/transformer"
	"example.com/arcline/pretrained"
	"example.com/arcline/syntax"
	"example.com/arcline/train"
)

const (
	encoderName = "FacebookAI/xlm-roberta-base"
	// maxBytes is the most that a ready model may take.
	maxBytes = 4_000_000
	// lexerVectors and studentVectors are more than fit in those bytes beside all else.
	lexerVectors, studentVectors = 6000, 45_000
)

// A Budget sizes the steps, in words.
type Budget struct {
	// SampleWords is how much of each treebank the base learns from, and BaseWords how many it sees in all.
	SampleWords, BaseWords int
	// TeacherWords and StudentWords are seen in all, and LabelWords is how much text is labelled.
	TeacherWords, LabelWords, StudentWords int
}

// A Builder runs the steps of recipes. A step whose result is in Work is not run again.
type Builder struct {
	// Data holds the folders languages and treebanks. Out gets a folder for each language.
	Data, Work, Out string
	// Unihan and UniDic are the paths of Unihan_Variants.txt.bz2 and lex_3_1.csv.
	Unihan, UniDic string
	Budget
	Workers int
	Log     *log.Logger

	encoder *pretrained.Encoder
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (b *Builder) transformer(ctx context.Context) (_ *transformer.Model, err error) {
	if b.encoder == nil {
		b.encoder, err = pretrained.Open(ctx, encoderName, pretrained.Options{Layers: []int{4, 6, 8}, Progress: b.Log.Writer()})
	}
	return (*transformer.Model)(b.encoder), err
}

// step returns the model with a name in Work, having trained it if that was not finished.
func (b *Builder) step(ctx context.Context, name string, options func() (train.Options, error)) (*arcline.Model, error) {
	path := filepath.Join(b.Work, name+".arcline")
	if !exists(path) || exists(path+".checkpoint") {
		b.Log.Printf("%s: starting", name)
		o, err := options()
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o755)
		}
		if err == nil {
			o.Out, o.Resume, o.EncoderCache = path, true, filepath.Join(b.Work, "vectors")
			_, err = b.run(ctx, name, o)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	m, err := arcline.Load(path)
	if err != nil {
		return nil, err
	}
	if adapter := sealed.Tagging(m.Tagger).Encoder.Adapter; adapter != nil {
		adapter.Transformer, err = b.transformer(ctx)
	}
	return m, err
}

func (b *Builder) run(ctx context.Context, name string, o train.Options) (*arcline.Model, error) {
	o.Workers, o.Config.Patience = b.Workers, o.Config.Epochs
	t, err := train.New(o)
	if err != nil {
		return nil, err
	}
	shown := make(chan struct{})
	go func() {
		defer close(shown)
		for e := range t.Epochs() {
			b.Log.Printf("%s: epoch %d of %d in %.0f s; dev UPOS %.2f, LAS %.2f", name, e.Number, e.Of, e.Took.Seconds(), 100*e.Scores.UPOS.F1(), 100*e.Scores.LAS.F1())
		}
	}()
	m, err := t.Run(ctx)
	<-shown
	return m, err
}

// epochs returns the number of passes that come nearest to a budget.
func epochs(budget, words int) int { return max((budget+words/2)/words, 1) }

func teacherConfig() train.Config {
	c, lexer := train.Accurate(), train.Default()
	c.Context, c.Width, c.Layers, c.Units, c.Coupled, c.Neck = 192, 32, 2, 128, true, 0
	c.TagUnits, c.Wide, c.CubeUnits, c.StepWords, c.WarmUp, c.CoolDown, c.Average = 128, 96, 192, 512, 100, 0.6, 100
	c.LexerLayers, c.LexerUnits = lexer.LexerLayers, lexer.LexerUnits
	c.Recase, c.Crop = 0, 0 // varied copies would need vectors of their own
	return c
}

// baseTreebanks returns all but English.
func baseTreebanks() (names []string) {
	for _, r := range Recipes {
		names = append(append(names, r.Treebanks...), r.Related...)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == english })
}

// Base returns the model that every teacher starts from. It has English tags, and all languages' trees.
func (b *Builder) Base(ctx context.Context) (*arcline.Model, error) {
	return b.step(ctx, "base", func() (o train.Options, err error) {
		if o.Train, err = b.samples([]string{english}); err != nil {
			return o, err
		}
		if o.Related, err = b.samples(baseTreebanks()); err != nil {
			return o, err
		}
		if o.Dev, err = b.dev(english); err != nil {
			return o, err
		}
		_, err = b.transformer(ctx)
		o.Encoder, o.Config, o.Dev = b.encoder, teacherConfig(), train.FirstWords(o.Dev, b.SampleWords)
		o.Config.LexerEpochs, o.Config.Epochs = 1, epochs(b.BaseWords, countWords(o.Train)+countWords(o.Related))
		return o, err
	})
}

func (b *Builder) vectors(ctx context.Context, t text, sentences []*syntax.Sentence, most int) (*corpus.Vectors, error) {
	m, err := b.transformer(ctx)
	if err != nil {
		return nil, err
	}
	return wordVectors(m, commonForms(t, sentences, m.Words(), most))
}

// lexerEpochs gives more to a lexer that must find words without spaces.
func (r Recipe) lexerEpochs() int {
	if r.Unspaced {
		return 20
	}
	return 10
}

func (b *Builder) teacher(ctx context.Context, r Recipe, t text) (*arcline.Model, error) {
	return b.step(ctx, r.Code+"/teacher", func() (o train.Options, err error) {
		if o, err = b.options(r); err != nil {
			return o, err
		}
		if o.Related, err = b.samples(r.Related); err != nil {
			return o, err
		}
		if o.Base, err = b.Base(ctx); err != nil {
			return o, err
		}
		const relatedWords = 20_000
		c := teacherConfig()
		c.RelatedWords, c.LexerEpochs = min(relatedWords, countWords(o.Related)), r.lexerEpochs()
		c.Epochs = epochs(b.TeacherWords, countWords(o.Train)+c.RelatedWords)
		if r.Unspaced {
			c.LexerUnits *= 2
		}
		o.Config = c
		o.Vectors, err = b.vectors(ctx, t, nil, 3*lexerVectors)
		return o, err
	})
}

func (b *Builder) student(ctx context.Context, r Recipe, t text, files []string) (o train.Options, err error) {
	if o, err = b.options(r); err != nil {
		return o, err
	}
	labelled, err := train.ReadTreebank(files...)
	if err != nil {
		return o, err
	}
	if !r.Unspaced { // those languages hardly inflect
		doubtFeatures(labelled, o.Train)
	}
	if r.Traditional != "" {
		v, err := loadVariants(b.Unihan)
		if err != nil {
			return o, err
		}
		o.Train, labelled = v.with(o.Train, len(o.Train)), v.with(labelled, len(labelled)/2)
	}
	if o.Vectors, err = b.vectors(ctx, t, slices.Concat(o.Train, labelled), studentVectors); err != nil {
		return o, err
	}
	const leastLabelled = 300_000 // words in an epoch
	c, words := train.Student(), countWords(o.Train)
	c.Width, c.Buckets, c.Dropout, c.LexerVectors, c.LexerEpochs = 48, 8000, 0.3, lexerVectors, r.lexerEpochs()
	c.StepWords = 2048 // the run is short
	if r.Tune != nil {
		r.Tune(&c)
	}
	c.LabelledWords = min(max(3*words, leastLabelled), countWords(labelled))
	c.Epochs = epochs(b.StudentWords, words+c.LabelledWords)
	o.Config = c
	o.Config.Words, err = b.wordsThatFit(ctx, r, o)
	o.Labelled = func(yield func(*syntax.Sentence, error) bool) {
		for len(labelled) > 0 && yield(labelled[0], nil) {
			labelled[0], labelled = nil, labelled[1:] // the trainer keeps them on disk
		}
	}
	return o, err
}

// wordsThatFit weighs a barely trained model with few words, and fills the rest of maxBytes.
func (b *Builder) wordsThatFit(ctx context.Context, r Recipe, o train.Options) (int, error) {
	const (
		few, least = 1000, 5000
		margin     = 60_000 // for the card, and for what the lexer takes from model-labelled text
		rowExtra   = 6      // a row's scale and its word's length
	)
	o.Config.Words, o.Config.Epochs, o.Config.LexerEpochs = few, 1, 1
	m, err := b.run(ctx, r.Code+"/weighing", o)
	var file bytes.Buffer
	if err == nil {
		err = m.Write(&file)
	}
	if err != nil {
		return 0, err
	}
	words := few
	for size := file.Len() + margin; size < maxBytes && words < o.Vectors.Words.Len(); words++ {
		size += o.Config.Width + rowExtra + len(o.Vectors.Words.At(int32(words)))
	}
	if words < min(least, o.Vectors.Words.Len()) {
		return 0, fmt.Errorf("with only %d words the model takes %d of its %d bytes", few, file.Len(), maxBytes)
	}
	b.Log.Printf("%s: %d words fit", r.Code, words)
	return words, nil
}

// Build writes a language's model and card to Out, and returns its scores as rows of a Markdown table.
func (b *Builder) Build(ctx context.Context, r Recipe) (string, error) {
	t, err := b.readText(r)
	if err != nil {
		return "", err
	}
	files, err := b.label(ctx, r, t)
	if err != nil {
		return "", err
	}
	name := fmt.Sprintf("%s/student-%d-%d", r.Code, len(files), b.StudentWords)
	m, err := b.step(ctx, name, func() (train.Options, error) { return b.student(ctx, r, t, files) })
	if err != nil {
		return "", err
	}
	return b.publish(ctx, r, t, m)
}
