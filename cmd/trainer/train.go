package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/arcline"
	"example.com/arcline/corpus"
	"example.com/arcline/pretrained"
	"example.com/arcline/train"
)

type trainCommand struct {
	Conllu   []string `required:"" sep:"none" placeholder:"FILE" help:"The treebank, which may be .gz. More files may follow."`
	More     []string `arg:"" optional:"" name:"file" help:"More files of the treebank."`
	Dev      string   `placeholder:"FILE" help:"The treebank that chooses the best epoch. The default is to hold out a twentieth."`
	Out      string   `default:"model.arcline" placeholder:"FILE" help:"Where the best model is kept. The default is ${default}."`
	Report   string   `placeholder:"FILE.html" help:"Write a page with learning curves, scores by relation and confusions."`
	Force    bool     `help:"Replace the output file, once the run is complete, and any checkpoint."`
	Resume   bool     `help:"Go on with a run that was stopped. Give the same other flags."`
	From     string   `placeholder:"MODEL" xor:"start" help:"Fine-tune this model file, or a built-in one by the name of its language, such as english."`
	Related  []string `placeholder:"FILE" sep:"none" help:"A treebank of another language or convention, which teaches only trees, relations and UPOS."`
	Base     string   `placeholder:"MODEL" xor:"start" help:"Start from this model's encoder, with new heads and a new lexer."`
	Preset   string   `enum:"default,classic" default:"default" placeholder:"NAME" help:"default, or classic for Chen and Manning's parser."`
	Clusters string   `placeholder:"FILE" help:"Brown clusters, in wcluster's format."`
	Lexicon  string   `placeholder:"FILE" help:"Forms with their lemmas and tags, separated by tabs, for words that the treebank lacks."`
	WordList string   `placeholder:"FILE" help:"A dictionary's words, one to a line, which help to cut a script that has no spaces."`
	Vectors  string   `placeholder:"FILE" help:"Pretrained word vectors, in word2vec's or GloVe's text format."`
	Encoder  string   `placeholder:"NAME|DIR" help:"A transformer for the model to read, such as FacebookAI/roberta-base. With --from or --teacher, where theirs is."`
	Layers   []int    `placeholder:"N" help:"The transformer's layers to read. The default is 3,5,7,9 of 12."`
	Teacher  string   `placeholder:"MODEL" and:"teacher" help:"A better model, which labels the --text for this one to learn from."`
	Text     []string `placeholder:"FILE|DIR" sep:"none" and:"teacher" help:"Raw text, or a folder of .txt and .txt.gz files, for the --teacher."`
	Labelled []string `placeholder:"FILE" sep:"none" help:"Text that a better model has labelled already, in CoNLL-U."`

	Entities    []string `placeholder:"FILE" sep:"none" help:"Named entities to learn, in IOB2. Sentences that the treebank lacks teach names alone."`
	DevEntities []string `placeholder:"FILE" sep:"none" help:"Named entities to score after each epoch, in IOB2."`
	EntityTypes []string `placeholder:"TYPE" help:"The only types of entity to learn, such as PER,ORG,LOC. The default is all."`

	Epochs   *int     `placeholder:"N" help:"The most passes over the treebank. The default follows from its size."`
	Seed     *uint64  `placeholder:"N" help:"The seed of all random choices. The default is 1."`
	Settings []string `name:"set" placeholder:"NAME=VALUE" help:"Any hyperparameter of train.Config, such as Units=256."`
	Workers  uint16   `placeholder:"N" help:"The most processors to use. The default is all."`

	Name     string `help:"The model's name, for its card."`
	Language string `placeholder:"CODE" help:"The ISO 639 code of the model's language, such as de, which its sentences will carry."`
	Credit   string `help:"Who made the data, for the card."`
	Licence  string `help:"The model's licence, for the card."`
}

func (c *trainCommand) Run(ctx context.Context) error {
	// Scoring, saving and the collector run outside the workers. 0 changes nothing.
	runtime.GOMAXPROCS(min(int(c.Workers), runtime.GOMAXPROCS(0)))
	options, err := c.options(ctx)
	if err != nil {
		return err
	}
	trainer, err := train.New(options)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w; %s", err, c.advice())
	} else if err != nil {
		return err
	}
	wait := show(trainer)
	model, err := trainer.Run(ctx)
	best := wait()
	if trainer.Saved() {
		fmt.Printf("%s: epoch %d, on %s with given words: %s\n", c.Out, best.Number, checkedOn(trainer), summary(best.Scores))
	}
	switch interrupted := errors.Is(err, context.Canceled); {
	case interrupted && model == nil:
		return errors.New("interrupted before the first epoch ended, so no model was written")
	case interrupted && trainer.Saved():
		return fmt.Errorf("interrupted; the best model so far is kept, and --resume goes on: %w", err)
	case interrupted:
		return fmt.Errorf("interrupted; %s is as it was, and --resume goes on: %w", c.Out, err)
	}
	return err
}

// advice says what can be done about a file that is in the way.
func (c *trainCommand) advice() string {
	const anew = "to train anew, choose another --out or replace it with --force"
	if _, err := os.Lstat(c.Out + ".checkpoint"); err == nil && !c.Resume {
		return "add --resume to go on or, " + anew
	}
	return anew
}

func (c *trainCommand) options(ctx context.Context) (o train.Options, err error) {
	files := append(c.Conllu, c.More...)
	o = train.Options{Out: c.Out, Report: c.Report, Overwrite: c.Force, Resume: c.Resume, Workers: int(c.Workers), Card: c.card(slices.Concat(files, c.Related, c.Entities))}
	if c.Out == "" {
		return o, errors.New("--out needs a file name")
	}
	if c.Base != "" {
		if o.Base, err = loadAttached(ctx, c.Base, c.Encoder); err != nil {
			return o, err
		}
	}
	if o.Config, err = c.config(o.Base); err != nil {
		return o, err
	}
	if o.Train, err = train.ReadTreebank(files...); err != nil {
		return o, err
	}
	if c.Dev != "" {
		if o.Dev, err = train.ReadTreebank(c.Dev); err != nil {
			return o, err
		}
	}
	if o.Related, err = train.ReadTreebank(c.Related...); err != nil {
		return o, err
	}
	o.EntityTypes = c.EntityTypes
	if o.Entities, err = train.ReadEntities(c.Entities...); err != nil {
		return o, err
	}
	if o.DevEntities, err = train.ReadEntities(c.DevEntities...); err != nil {
		return o, err
	}
	if c.From != "" {
		if o.From, err = loadAttached(ctx, c.From, c.Encoder); err != nil {
			return o, err
		}
	}
	if c.hasOwnEncoder() {
		if o.Encoder, err = pretrained.Open(ctx, c.Encoder, pretrained.Options{Layers: c.Layers, Progress: os.Stderr}); err != nil {
			return o, err
		}
	}
	if o.Labelled, err = c.labelled(ctx); err != nil {
		return o, err
	}
	if c.Clusters != "" {
		if o.Clusters, err = corpus.LoadClusters(c.Clusters); err != nil {
			return o, err
		}
	}
	if c.Lexicon != "" {
		if o.Lexicon, err = loadEntries(c.Lexicon); err != nil {
			return o, err
		}
	}
	if c.WordList != "" {
		entries, err := loadEntries(c.WordList)
		if err != nil {
			return o, err
		}
		for _, e := range entries {
			o.WordList = append(o.WordList, e.Form)
		}
	}
	if c.Vectors != "" {
		o.Vectors, err = corpus.LoadVectors(c.Vectors)
	}
	return o, err
}

func loadEntries(path string) (corpus.Lexicon, error) {
	entries, err := corpus.LoadLexicon(path)
	if err == nil && len(entries) == 0 {
		err = fmt.Errorf("%s: no entries", path)
	}
	return entries, err
}

func (c *trainCommand) hasOwnEncoder() bool {
	return c.Encoder != "" && c.From == "" && c.Base == "" && c.Teacher == ""
}

func (c *trainCommand) config(base *arcline.Model) (train.Config, error) {
	config := train.Default()
	if c.Preset == "classic" {
		config = train.Classic()
	} else if c.hasOwnEncoder() || base != nil && base.Transformer() != "" {
		config = train.Accurate()
	} else if c.Teacher != "" || len(c.Labelled) > 0 {
		config = train.Student()
	}
	if c.Epochs != nil {
		config.Epochs = *c.Epochs
	}
	if c.Seed != nil {
		config.Seed = *c.Seed
	}
	for _, setting := range c.Settings {
		name, value, _ := strings.Cut(setting, "=")
		d := json.NewDecoder(strings.NewReader(fmt.Sprintf("{%q:%s}", name, value)))
		d.DisallowUnknownFields()
		if err := d.Decode(&config); err != nil {
			return config, fmt.Errorf("--set %s: %w", setting, err)
		}
	}
	return config, nil
}

// card names files without their folders, since a model travels and those are private.
func (c *trainCommand) card(files []string) arcline.Card {
	var data []string
	for _, file := range files {
		data = append(data, filepath.Base(file))
	}
	command := []string{"trainer"}
	for _, arg := range os.Args[1:] {
		if arg == "--resume" || arg == "--force" { // they do not change the model
			continue
		}
		flag, value, joined := strings.Cut(arg, "=")
		if !joined || !strings.HasPrefix(flag, "--") {
			flag, value = "", arg
		} else {
			flag += "="
		}
		if _, err := os.Stat(value); err == nil || value == c.Out || value == c.Report && value != "" {
			value = filepath.Base(value)
		}
		if strings.ContainsAny(value, " \"'$;&|()<>*?`\\\n") {
			value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
		}
		command = append(command, flag+value)
	}
	return arcline.Card{Name: c.Name, Language: c.Language, Data: strings.Join(data, ", "), Credit: c.Credit, Licence: c.Licence, Command: strings.Join(command, " ")}
}
