// Package train learns a complete model, lexer, tagger and parser, from a treebank,
// with AdaGrad on every processor. The same options give the same model on one machine.
package train

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"example.com/arcline"
	"example.com/arcline/corpus"
	"example.com/arcline/eval"
	"example.com/arcline/internal/parser"
	"example.com/arcline/internal/segmenter"
	"example.com/arcline/lexer"
	"example.com/arcline/syntax"
)

// Options says what to train on, and how. Only Train is required.
type Options struct {
	// Train is the treebank; see [ReadTreebank]. If it has no trees, the model only tags.
	Train []*syntax.Sentence
	// Dev chooses the best epoch. Without it, part of Train is held out.
	Dev []*syntax.Sentence
	// Config is [Default] if zero.
	Config Config
	// Vectors are pretrained word embeddings. They become part of the model.
	Vectors *corpus.Vectors
	// Corpus, by [corpus.Key], decides which words get embeddings. It is counted from
	// Train if nil.
	Corpus corpus.Counts
	// Clusters and Stemmer give words further features. Those too become part of the
	// model, for the words of Corpus, Vectors and Clusters. Stemmer is passed a word's
	// key, from several goroutines.
	Clusters corpus.Clusters
	Stemmer  func(key string) string
	// Lemmatizer supplies the lemmas that Train and Dev lack, for the model to learn.
	Lemmatizer func(w syntax.Word) string
	// From is a model to fine-tune; it is not changed. Its sizes replace those of
	// Config, and new words, tags and labels are added to it.
	From *arcline.Model
	// Workers is the number of goroutines; with 0, one for each processor. More than
	// one for every 64 words of a step are not used.
	Workers int
	// Card describes the model. The trainer adds the dev scores and the settings.
	Card arcline.Card

	// Out, if set, is the file in which the best model so far is kept. Until the run
	// ends, a checkpoint is kept beside it, with ".checkpoint" added to the name.
	Out string
	// Overwrite allows Out to exist already.
	Overwrite bool
	// Resume goes on from the checkpoint of a run with the same options, to the model
	// that it would have given. With no checkpoint, the run starts afresh.
	Resume bool
	// Report, if set, is the file for [Trainer.WriteReport]'s page, written when Run ends,
	// also early. Only Overwrite lets it replace a file that is not an earlier report.
	Report string
}

// A Cost reports one step of training.
type Cost struct {
	// Phase names what is being done: "lexer" comes first, and "parser" last.
	Phase string
	// Done is the finished share of the phase.
	Done float64
	// Epoch, from 1, and the step's Loss for each word are set in the last phase.
	Epoch int
	Loss  float64
}

// An Epoch reports one pass over the treebank.
type Epoch struct {
	// Number counts from 1. Of is the number planned, which early stopping lowers.
	Number, Of int
	// Loss is the mean loss for each word.
	Loss float64
	// Scores are on the dev set, with its words given.
	Scores eval.Scores
	// Best is set if no earlier epoch did better.
	Best bool
	// Took is how long the epoch took, and Left how long the others will at that rate.
	Took, Left time.Duration
}

// A Trainer is one run of training.
type Trainer struct {
	Options // with the defaults filled in; not to be changed

	started atomic.Bool
	parses  bool
	lexer   *lexer.Model
	best    *arcline.Model
	state   checkpoint
	costs   feed[Cost]
	epochs  feed[Epoch]
}

// New checks the options, the output path among them, and returns a trainer to [Trainer.Run].
func New(o Options) (*Trainer, error) {
	if o.Config == (Config{}) {
		o.Config = Default()
	}
	if err := cmp.Or(o.Config.check(), checkData(o.Train, o.Dev), o.checkFrom(), o.checkReport()); err != nil {
		return nil, err
	}
	o.Train, o.Dev = lemmatize(o.Train, o.Lemmatizer), lemmatize(o.Dev, o.Lemmatizer)
	if len(o.Dev) == 0 {
		o.Train, o.Dev = holdOut(o.Train)
	}
	if o.Corpus == nil {
		o.Corpus = corpus.Count(o.Train)
	}
	o.Config = o.Config.sized(countWords(o.Train))
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	o.Workers = min(o.Workers, max(o.Config.StepWords/minShardWords, 1))
	t := &Trainer{Options: o, parses: hasTree(o.Train[0])}
	if o.Out == "" {
		return t, nil
	}
	var err error
	if t.state.Run, err = o.fingerprint(); err == nil && o.Resume {
		err = t.resume()
	}
	if err := cmp.Or(err, checkOut(t.Out, t.Overwrite)); err != nil {
		return nil, err
	}
	return t, nil
}

func (o *Options) checkFrom() error {
	switch {
	case o.From == nil:
		return nil
	case o.From.Lexer == nil || o.From.Tagger == nil || o.From.Tagger.Encoder == nil:
		return arcline.ErrNoModel
	case o.Vectors != nil || o.Clusters != nil || o.Stemmer != nil:
		return errors.New("a model to fine-tune has its vectors, clusters and stems already; leave them out")
	}
	return nil
}

// Costs yields a report of every step from the first, waiting for more until Run
// returns. Training never waits for it.
func (t *Trainer) Costs() iter.Seq[Cost] { return t.costs.all }

// Epochs is like [Trainer.Costs] for the reports of epochs.
func (t *Trainer) Epochs() iter.Seq[Epoch] { return t.epochs.all }

// Run trains, and returns the model of the best epoch. If ctx ends or training fails,
// the error comes with the best model so far, if an epoch was finished.
func (t *Trainer) Run(ctx context.Context) (*arcline.Model, error) {
	if t.started.Swap(true) {
		return nil, errors.New("train: a Trainer runs once")
	}
	defer t.costs.close()
	defer t.epochs.close()
	if err := t.trainLexer(ctx); err != nil {
		return nil, err
	}
	err := t.trainNetwork(ctx)
	if err == nil && t.Out != "" {
		err = os.Remove(t.Out + checkpointSuffix)
	}
	return t.best, cmp.Or(err, t.saveReport(ctx))
}

func (t *Trainer) trainLexer(ctx context.Context) error {
	if t.best != nil {
		t.lexer = t.best.Lexer
		return nil
	}
	var from *segmenter.Model
	if t.From != nil {
		from = (*segmenter.Model)(t.From.Lexer)
	}
	m, err := segmenter.Train(ctx, t.Train, t.Dev, t.Config.lexer(), segmenter.Options{
		Seed: t.Config.Seed, Workers: t.Workers, Vectors: t.Vectors, From: from,
		Progress: func(p segmenter.Progress) { t.costs.add(Cost{Phase: "lexer", Done: p.Done}) },
	})
	t.lexer = (*lexer.Model)(m)
	return err
}

// keep makes m the best model so far.
func (t *Trainer) keep(m *arcline.Model, scores eval.Scores) (err error) {
	if m.Parser != nil {
		(*parser.Model)(m.Parser).Calibrate(t.Dev)
	}
	m.Card = t.Card
	if t.From != nil { // what is derived from a model owes the same credit
		m.Card.Credit = strings.Trim(m.Card.Credit+"; "+t.From.Card.Credit, "; ")
		m.Card.Licence = cmp.Or(m.Card.Licence, t.From.Card.Licence)
	}
	m.Card.Scores = map[string]float64{}
	for name, count := range map[string]eval.Count{"UPOS": scores.UPOS, "Lemmas": scores.Lemmas, "UAS": scores.UAS, "LAS": scores.LAS} {
		m.Card.Scores["dev, given words: "+name] = percent(count)
	}
	m.Card.Settings, err = json.Marshal(t.Config)
	t.best = m
	return err
}
