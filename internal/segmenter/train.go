package segmenter

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/arcline/corpus"
	"example.com/arcline/eval"
	"example.com/arcline/internal/nn"
	"example.com/arcline/syntax"
)

// maxRepeats bounds how often an epoch sets one paragraph, since a tiny treebank is
// soon learned by heart.
const maxRepeats = 20

// editedShare is how many of the treebank's tokens an epoch has for each one that is in
// a made-up paragraph of edited text.
const editedShare = 4

// Train learns a segmenter from the tokens and spacing of a treebank's sentences. It
// returns the epoch that did best on dev, or the last one if dev is empty. If ctx ends or
// training diverges, the error comes with the best model so far, if there is one.
func Train(ctx context.Context, train, dev []*syntax.Sentence, cfg Config, opts Options) (*Model, error) {
	t, err := newTrainer(withTokens(train), cfg, opts)
	if err != nil {
		return nil, err
	}
	dev = withTokens(dev)
	devBlocks := wrappedBlocks(dev)
	lexicon := t.lexicon
	lexicon.pairs = lexicon.pairs.with(t.pairs)
	var best *Model
	var bestScore float64
	// Setting the text is serial work, so the next epoch's is set while this one trains.
	var setter sync.WaitGroup
	defer setter.Wait()
	next := t.examples()
	for epoch := range cfg.Epochs {
		setter.Wait()
		examples := next
		if epoch+1 < cfg.Epochs {
			setter.Go(func() { next = t.examples() })
		}
		loss, err := t.epoch(ctx, epoch, examples)
		if err != nil {
			return best, err
		}
		m := t.network.freeze(lexicon)
		p := t.progress(epoch, 1)
		p.EpochEnd, p.Loss = true, loss
		if len(dev) > 0 {
			scores, err := eval.Score(dev, slices.Concat(m.Segment(&t.workspace, devBlocks)...))
			if err != nil {
				return best, fmt.Errorf("scoring the lexer: %w", err)
			}
			p.Tokens, p.Words, p.Sentences = scores.Tokens.F1(), scores.Words.F1(), scores.Sentences.F1()
		}
		// A point of Words costs a parser several times what a point of Sentences does.
		const wordWeight = 5
		if score := wordWeight*p.Words + p.Sentences; score >= bestScore {
			best, bestScore = m, score
		}
		t.report(p)
	}
	return best, nil
}

// withTokens leaves out the sentences that have no text to learn from.
func withTokens(sentences []*syntax.Sentence) []*syntax.Sentence {
	return slices.DeleteFunc(slices.Clone(sentences), func(s *syntax.Sentence) bool { return len(s.Tokens) == 0 })
}

// wrappedBlocks sets sentences as the raw text of UD's test sets is set.
func wrappedBlocks(sentences []*syntax.Sentence) (blocks []Block) {
	const width = 80
	for _, g := range groups(sentences, nil) {
		p := newParagraph(g)
		p.wrap(func() int { return width }, "")
		blocks = append(blocks, Block{Text: p.text(), NewParagraph: true})
	}
	return blocks
}

type trainer struct {
	Config
	Options
	sentences []*syntax.Sentence
	lexicon   lexicon // its pairs are those of the model to fine-tune
	pairs     map[uint32]pairCount
	input     input
	tags      *corpus.Vocabulary
	rng       *rand.Rand
	augmenter *augmenter
	network   *network
	optimizer *nn.Optimizer
	workspace Workspace
}

func newTrainer(sentences []*syntax.Sentence, c Config, o Options) (*trainer, error) {
	e := c.Encoder
	switch {
	case len(sentences) == 0:
		return nil, errors.New("the lexer has no sentences to train on")
	case min(e.Width, e.Hidden, e.Layers, e.Buckets, c.Head, c.Epochs, c.MaxTokens, c.BatchAtoms) <= 0:
		return nil, errors.New("the lexer's sizes and number of epochs must be positive")
	case o.From != nil && !o.From.Trained():
		return nil, errors.New("the lexer to fine-tune is not a trained one")
	}
	o.Workers = max(o.Workers, 1)
	t := &trainer{Config: c, Options: o, sentences: sentences, rng: rand.New(rand.NewPCG(o.Seed, 1))}
	if o.From != nil {
		t.lexicon = o.From.lexicon
	}
	t.lexicon = learnLexicon(sentences, t.lexicon)
	if o.From == nil && len(o.Words) > 0 {
		if t.lexicon.words = newWordList(o.Words, &t.lexicon.atomizer); len(t.lexicon.words) == 0 {
			return nil, errors.New("the word list has no word in a script that the treebank writes without spaces")
		}
	}
	tags := corpus.Counts{}
	for _, s := range sentences {
		for _, w := range s.Words {
			tags[w.UPOS]++
		}
	}
	delete(tags, "")
	t.tags = corpus.NewVocabulary(tags.Frequent(1)...)
	forms := t.count()
	t.augmenter = newAugmenter(sentences, forms, o.Vectors, t.rng)
	t.augmenter.garbling, t.augmenter.conventions = c.Garble, t.lexicon.Conventions
	if o.Text != nil && t.augmenter.abbreviates {
		t.augmenter.abbreviations = findAbbreviations(o.Text, slices.Sorted(slices.Values(forms.Frequent(2))))
		for word := range t.augmenter.abbreviations {
			if pair := pairHash(word, ".", 0); t.pairs[pair].joined == 0 {
				t.pairs[pair] = t.pairs[pair].add(true, 1)
			}
		}
	}
	c.Encoder.Marks = t.lexicon.marks()
	t.network = newNetwork(c, o, commonest(forms, c.MaxWords), t.tags.Len())
	t.optimizer = nn.NewOptimizer(t.network.params, c.Schedule, o.Workers)
	return t, nil
}

// commonest returns the counts of the n commonest forms.
func commonest(forms corpus.Counts, n int) corpus.Counts {
	kept, all := corpus.Counts{}, forms.Frequent(1)
	for _, form := range all[:min(n, len(all))] {
		kept[form] = forms[form]
	}
	return kept
}

// count tallies the treebank's pairs, and returns the counts of its atoms.
func (t *trainer) count() corpus.Counts {
	forms := corpus.Counts{}
	t.pairs = map[uint32]pairCount{}
	for _, g := range groups(t.sentences, t.rng) {
		e := label(&t.input, newParagraph(g), &t.lexicon, t.tags)
		for i, pair := range t.input.pairs {
			forms[corpus.Key(e.forms[i])]++
			if pair != 0 {
				t.pairs[pair] = t.pairs[pair].add(e.ends[i] == endsNothing, 1)
			}
		}
	}
	return forms
}

// example labels p. If p was counted, each pair's marks leave that occurrence out: the
// network must learn how far to trust them in text that is not in the treebank.
func (t *trainer) example(p paragraph, counted bool) example {
	e := label(&t.input, p, &t.lexicon, t.tags)
	for i, pair := range t.input.pairs {
		n, seen := t.pairs[pair]
		if counted {
			n = n.add(e.ends[i] == endsNothing, -1)
		}
		if seen {
			e.marks[i] |= n.marks()
		} else if pair != 0 {
			e.marks[i] |= t.lexicon.pairs.marks(pair)
		}
	}
	return e
}

// examples sets the text of one epoch.
func (t *trainer) examples() (examples []example) {
	// set appends the examples of groups, and returns how many tokens they had.
	set := func(groups [][]*syntax.Sentence, counted bool) (tokens int) {
		for len(groups) > 0 {
			var p paragraph
			p, groups = t.augmenter.typeset(groups)
			examples = t.example(p, counted).appendWindows(examples)
			for _, s := range p {
				tokens += len(s)
			}
		}
		return tokens
	}
	// Paragraphs are sampled in runs, so that a block can be made of neighbours.
	const run = 32
	tokens := 0
	for repeat := 0; repeat == 0 || repeat < maxRepeats && tokens < t.MinTokens; repeat++ {
		runs := slices.Collect(slices.Chunk(groups(t.sentences, t.rng), run))
		for _, i := range t.rng.Perm(len(runs)) {
			if tokens < t.MaxTokens {
				tokens += set(runs[i], true)
			}
		}
	}
	set(t.augmenter.editedGroups(tokens/editedShare), true)
	if t.Extra != nil {
		set(groups(withTokens(t.Extra()), t.rng), false)
	}
	return nn.Shuffle(t.rng, examples)
}

// epoch trains on one setting of the text, and returns the mean loss.
func (t *trainer) epoch(ctx context.Context, epoch int, examples []example) (float64, error) {
	var total float64
	steps := 0
	err := nn.Loop[example]{
		Optimizer: t.optimizer,
		Batching:  nn.ByLength(func(e example) int { return len(e.forms) }, t.BatchAtoms, t.Workers),
		Loss:      func(tape *nn.Tape, shard []example) { t.network.learn(tape, shard, 1/float32(t.BatchAtoms)) },
		Pace: func(s nn.Step) float32 { // level, then falling to nearly nothing
			return float32(min(1, 0.05+1.5*(1-t.progress(epoch, s.Done).Done)))
		},
		Progress: func(s nn.Step) {
			total, steps = total+s.Loss, steps+1
			t.report(t.progress(epoch, s.Done))
		},
	}.Epoch(ctx, examples)
	if err != nil {
		return 0, fmt.Errorf("training the lexer: %w", err)
	}
	return total / float64(max(steps, 1)), nil
}

// progress describes the point at which a share of an epoch, counted from 0, is done.
func (t *trainer) progress(epoch int, share float64) Progress {
	return Progress{Epoch: epoch + 1, Epochs: t.Epochs, Done: (float64(epoch) + share) / float64(t.Epochs)}
}

func (t *trainer) report(p Progress) {
	if t.Progress != nil {
		t.Progress(p)
	}
}
