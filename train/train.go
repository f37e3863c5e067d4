// Package train learns a complete model, lexer, tagger and parser, from a treebank,
// with AdaGrad on every processor. The same options give the same model on one machine.
package train

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/arcline"
	"example.com/arcline/corpus"
	"example.com/arcline/eval"
	"example.com/arcline/internal/network"
	"example.com/arcline/internal/sealed"
	"example.com/arcline/lexer"
	"example.com/arcline/pretrained"
	"example.com/arcline/syntax"
)

// minShardWords is the least work that is worth a goroutine: below it, matrices are too
// short for the kernels, and the workers mostly wait for each other.
const minShardWords = 64

// Options says what to train on, and how. Only Train is required.
type Options struct {
	// Train is the treebank; see [ReadTreebank]. If it has no trees, the model only tags.
	Train []*syntax.Sentence
	// Dev chooses the best epoch. Without it, part of Train is held out, if that has 8,000
	// words. With under 400 words to check on, the last epoch is kept.
	Dev []*syntax.Sentence
	// Related are treebanks of other languages or conventions. They teach trees, UPOS and universal
	// relations, with the subtypes that Train has too. Tags, lemmas and the lexer are Train's alone.
	Related []*syntax.Sentence
	// Entities teach the model to find names; see [ReadEntities]. Where Train or Dev has the
	// same sentence, or nearly, it takes the names; the others teach names alone. NER tags that
	// Train or Labelled has are learned too. DevEntities are only scored.
	Entities, DevEntities []*syntax.Sentence
	// EntityTypes, if set, are the only types of name to learn and score.
	EntityTypes []string
	// Config is [Default] if zero, [Accurate] with an Encoder, or [Student] with Labelled.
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
	// Lexicon lists forms with their lemmas and tags, the likelier lemma of a form first. It
	// becomes part of the model, in place of any that From has, and serves where Train does not.
	Lexicon corpus.Lexicon
	// WordList helps the lexer to find words in a script without spaces. It may follow other
	// conventions than Train, and becomes part of the model, at 1.4 bytes a word.
	WordList []string
	// Encoder is a pretrained transformer for the network to read; see [Accurate]. The
	// model will need it too.
	Encoder *pretrained.Encoder
	// EncoderCache, if set, is a folder that keeps the transformer's vectors for later runs.
	EncoderCache string
	// Labelled is model-labelled text to learn from beside Train, such as the Sentences
	// of an [arcline.Stream] with a better model. It is read once, into a temporary file.
	Labelled iter.Seq2[*syntax.Sentence, error]
	// From is a model to fine-tune; it is not changed. Its sizes replace those of
	// Config, and new words, tags and labels are added to it.
	From *arcline.Model
	// Base is a model, perhaps of another language, whose encoder alone is the starting point. The
	// heads and the lexer are new, and learn at the full rate. It does not go with From.
	Base *arcline.Model
	// Workers is the number of goroutines; with 0, one for each processor. More than
	// one for every 64 words of a step are not used.
	Workers int
	// Card describes the model. The trainer adds the dev scores and the settings.
	Card arcline.Card

	// Out, if set, is the file in which the best model so far is kept. Until the run
	// ends, a checkpoint is kept beside it, with ".checkpoint" added to the name. Run
	// refuses a path that another run is writing.
	Out string
	// Overwrite allows Out and its checkpoint to exist already. The file in Out is then
	// replaced only when the run is complete.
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
	// Phase names what is being done: "labelling" if there is model-labelled text,
	// "lexer", "encoder" if there is a transformer, and "parser".
	Phase string
	// Done is the finished share of the phase.
	Done float64
	// Words counts instead while model-labelled text, of unknown length, is read.
	Words int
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
	// Best is set if no earlier epoch did better, or if the dev set is too small to tell. The
	// last epoch may be behind by a standard error.
	Best bool
	// Took is how long the epoch took, and Left how long the others will at that rate.
	Took, Left time.Duration
}

// A Trainer is one run of training.
type Trainer struct {
	Options // with the defaults filled in; not to be changed

	started  atomic.Bool
	parses   bool
	from     *network.Model     // of From or Base
	examples []*syntax.Sentence // what every epoch has: Train and Entities
	lexer    *lexer.Model
	best     *arcline.Model
	cached   *cachedVectors
	labelled *labelled
	saving   errgroup.Group
	snapshot []byte // the checkpoint being saved; its storage serves every epoch
	state    checkpoint
	saved    bool // whether Out holds the best model
	costs    feed[Cost]
	epochs   feed[Epoch]
}

// New checks the options, the output path among them, and returns a trainer to [Trainer.Run].
func New(o Options) (*Trainer, error) {
	switch {
	case o.Config != Config{}:
	case o.Encoder != nil || adapter(o.Base) != nil:
		o.Config = Accurate()
	case o.Labelled != nil:
		o.Config = Student()
	default:
		o.Config = Default()
	}
	if err := cmp.Or(o.Config.check(), checkData(o.Train, o.Dev), o.checkFrom(), checkLexicon(o.Lexicon), o.checkNames()); err != nil {
		return nil, err
	}
	if err := o.checkEncoder(); err != nil {
		return nil, err
	}
	if err := cmp.Or(o.placeEntities(), o.shareRelated()); err != nil {
		return nil, err
	}
	o.Train, o.Dev = lemmatize(o.Train, o.Lemmatizer), lemmatize(o.Dev, o.Lemmatizer)
	if len(o.Dev) == 0 {
		o.Train, o.Dev = holdOut(o.Train)
	}
	if o.Corpus == nil {
		o.Corpus = corpus.Count(slices.Concat(o.Train, o.Entities))
	}
	o.Config = o.Config.sized(countWords(o.Train), o.From != nil)
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	o.Workers = min(o.Workers, max(o.Config.StepWords/minShardWords, 1))
	t := &Trainer{Options: o, parses: hasTree(o.Train[0])}
	var err error
	if m := o.start(); m != nil {
		if t.from, err = network.Join(sealed.Tagging(m.Tagger), sealed.Parsing(m.Parser)); err != nil {
			return nil, fmt.Errorf("the model cannot be fine-tuned: %w", err)
		}
	}
	if o.Out != "" {
		if t.state.Run, err = o.fingerprint(); err != nil {
			return nil, err
		}
	}
	// Run claims the files anew, so that a Trainer that is never run holds nothing.
	release, err := t.claim()
	if err != nil {
		return nil, err
	}
	release()
	return t, nil
}

// start returns the model that training starts from, or nil.
func (o *Options) start() *arcline.Model { return cmp.Or(o.From, o.Base) }

func (o *Options) checkFrom() error {
	switch {
	case o.From != nil && o.Base != nil:
		return errors.New("give a model to fine-tune or a base, not both")
	case o.Base != nil && sealed.Tagging(o.Base.Tagger) == nil:
		return arcline.ErrNoModel
	case o.From == nil:
		return nil
	case sealed.Segmenter(o.From.Lexer) == nil || sealed.Tagging(o.From.Tagger) == nil:
		return arcline.ErrNoModel
	case o.Vectors != nil || o.Clusters != nil || o.Stemmer != nil || o.WordList != nil:
		return errors.New("a model to fine-tune has its vectors, clusters, stems and word list already; leave them out")
	}
	return nil
}

// ChecksOnTrain reports whether the epochs' scores are on the training sentences, because
// there are too few to hold some out. The model's card then has no scores.
func (t *Trainer) ChecksOnTrain() bool { return t.Dev[0] == t.Train[0] }

// devDecides reports whether the dev set can tell a better model from a worse one.
func (t *Trainer) devDecides() bool { return !t.ChecksOnTrain() && countWords(t.Dev) >= minDevWords }

// Costs yields a report of every step from the first, waiting for more until Run
// returns. Training never waits for it.
func (t *Trainer) Costs() iter.Seq[Cost] { return t.costs.all }

// Epochs is like [Trainer.Costs] for the reports of epochs.
func (t *Trainer) Epochs() iter.Seq[Epoch] { return t.epochs.all }

// Run trains, and returns the model of the best epoch. If ctx ends or training fails,
// the error comes with the best model so far, if an epoch was finished.
func (t *Trainer) Run(ctx context.Context) (_ *arcline.Model, err error) {
	if t.started.Swap(true) {
		return nil, errors.New("train: a Trainer runs once")
	}
	defer t.costs.close()
	defer t.epochs.close()
	release, err := t.claim()
	if err != nil {
		return nil, err
	}
	defer release()
	defer func() { err = errors.Join(err, t.release()) }()
	for _, phase := range []func(context.Context) error{t.readLabelled, t.trainLexer, t.runTransformer, t.trainNetwork} {
		if err = phase(ctx); err != nil {
			break
		}
	}
	if err == nil {
		err = t.finish()
	}
	return t.best, errors.Join(err, t.saveReport(ctx))
}

// release closes the run's temporary files, and lets the model read its own transformer.
func (t *Trainer) release() (err error) {
	if a := adapter(t.best); a != nil {
		a.Transformer = t.transformer()
	}
	if t.cached != nil {
		err = t.cached.store.close()
	}
	if t.labelled != nil {
		err = errors.Join(err, t.labelled.close())
	}
	return err
}

// keep makes m the best model so far.
func (t *Trainer) keep(m *arcline.Model, scores eval.Scores) (err error) {
	m.Card = t.Card
	if from := t.start(); from != nil { // what is derived from a model owes the same credit
		m.Card.Credit = strings.Trim(m.Card.Credit+"; "+from.Card.Credit, "; ")
		m.Card.Licence = cmp.Or(m.Card.Licence, from.Card.Licence)
	}
	if t.From != nil {
		m.Card.Language = cmp.Or(m.Card.Language, t.From.Card.Language)
	}
	m.Card.Settings, err = json.Marshal(t.Config)
	t.best = m
	if t.ChecksOnTrain() {
		return err
	}
	m.Card.Scores, m.Card.ScoredWords = map[string]float64{}, scores.Words.Gold
	measures := map[string]eval.Count{"UPOS": scores.UPOS}
	if t.parses {
		measures["UAS"], measures["LAS"] = scores.UAS, scores.LAS
	}
	if t.Dev[0].Words[0].Lemma != "" {
		measures["Lemmas"] = scores.Lemmas
	}
	if scores.Entities.Gold > 0 {
		measures["Entities"] = scores.Entities
	}
	for name, count := range measures {
		m.Card.Scores["dev, given words: "+name] = percent(count)
	}
	return err
}
