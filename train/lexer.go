package train

import (
	"cmp"
	"context"

	"example.com/arcline/internal/sealed"
	"example.com/arcline/internal/segmenter"
	"example.com/arcline/syntax"
)

// lexerLabelledWords is the most model-labelled text in an epoch of the lexer. It never
// outweighs the treebank, since its labels come from a lexer no better than this one.
const lexerLabelledWords = 100_000

func (c Config) lexer(words int, fineTuning bool) segmenter.Config {
	l := segmenter.DefaultConfig()
	l.Epochs, l.Encoder.Layers, l.Encoder.Hidden = c.LexerEpochs, c.LexerLayers, c.LexerUnits
	l.Encoder.MaxVectors = cmp.Or(c.LexerVectors, l.Encoder.MaxVectors)
	const handful, tiny, small, large = 2000, 5000, 20_000, 150_000
	if words < handful {
		l.Garble = 0.8
	} else if words < small {
		l.Garble = 0.4
	}
	if words > large {
		l.Encoder.WordDropout, l.Encoder.Dropout = 0.07, 0.14
	}
	if words < tiny {
		// The lexer would learn the few words that end sentences, not the marks that do.
		l.Encoder.WordDropout, l.Encoder.SpellingDropout, l.Encoder.Dropout = 0.4, 0.3, 0.3
	}
	if fineTuning {
		// A small treebank is set many times over, and would soon replace all else.
		l.MinTokens, l.Garble, l.Inertia, l.Schedule.Forget = 0, 0, c.inertia(words), 0
		l.Schedule.Momentum, l.Schedule.Decay = 0, 0 // inertia needs AdaGrad
		l.Schedule.Rate *= c.FineTune * c.FineTune
		l.Schedule.TableRate *= 2 * c.FineTune
	} else {
		const leastBatch = 128 // smaller steps, so that a tiny treebank gets beyond the warm-up
		l.BatchAtoms = min(max(words/4, leastBatch), l.BatchAtoms)
	}
	return l
}

func (t *Trainer) trainLexer(ctx context.Context) error {
	if t.best != nil {
		t.lexer = t.best.Lexer
		return nil
	}
	var dev []*syntax.Sentence
	if t.devDecides() {
		dev = t.Dev
	}
	o := segmenter.Options{
		Seed: t.Config.Seed, Workers: t.Workers, Vectors: t.Vectors, Words: t.WordList,
		Progress: func(p segmenter.Progress) { t.costs.add(Cost{Phase: "lexer", Done: p.Done}) },
	}
	if t.From != nil {
		o.From = sealed.Segmenter(t.From.Lexer)
	}
	words := countWords(t.Train)
	text := lexerText{labelled: t.labelled, words: min(words, t.Config.LabelledWords, lexerLabelledWords), seed: t.Config.Seed}
	if t.labelled != nil {
		o.Extra, o.Text = text.next, text.all
	}
	c := t.Config.lexer(words, o.From != nil)
	m, err := segmenter.Train(ctx, t.Train, dev, c, o)
	t.lexer = sealed.NewLexer(m)
	return cmp.Or(err, text.err)
}

// lexerText serves model-labelled text to the lexer, and keeps the first error.
type lexerText struct {
	labelled     *labelled
	words, round int
	seed         uint64
	err          error
}

func (l *lexerText) draw(round int) []*syntax.Sentence {
	sentences, err := l.labelled.draw(round, l.words, l.seed)
	l.err = cmp.Or(l.err, err)
	return sentences
}

func (l *lexerText) next() []*syntax.Sentence {
	l.round++
	return l.draw(l.round - 1)
}

func (l *lexerText) all(yield func(*syntax.Sentence) bool) {
	for round := range max(l.labelled.words/l.words, 1) {
		for _, s := range l.draw(round) {
			if !yield(s) {
				return
			}
		}
	}
}
