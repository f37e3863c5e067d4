// Command lingo prints the seconds that lingo's lexer, tagger and parser take over a text.
//
//	lingo TREES.conllu SENTENCES
//
// It measures speed and says nothing of accuracy. lingo ships no models, so the tagger
// makes one pass over the end of TREES, to fill its tables, and the parser keeps the random
// weights of its default size: a word takes two moves whatever they are. Two things favour
// lingo. SENTENCES has a sentence on each line, because its lexer does not find their ends,
// and its parser leaves a sentence after 100 moves.
//
// This is a module of its own because lingo's parser builds only with an old gorgonia.
package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/chewxy/lingo"
	"github.com/chewxy/lingo/dep"
	"github.com/chewxy/lingo/lexer"
	"github.com/chewxy/lingo/pos"
	"github.com/chewxy/lingo/treebank"
)

// trainingSentences give the tagger tables of a realistic size in about a second.
const trainingSentences = 2000

// notWords are the lines of multiword tokens and empty nodes, which lingo cannot read.
var notWords = regexp.MustCompile(`(?m)^\d+[-.].*\n`)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "lingo:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: lingo TREES.conllu SENTENCES")
	}
	trees, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	text, err := os.ReadFile(args[1])
	if err != nil {
		return err
	}
	tagger, parser, err := prepare(string(trees))
	if err != nil {
		return err
	}
	start := time.Now()
	if err := parse(tagger, parser, strings.Split(strings.TrimSpace(string(text)), "\n")); err != nil {
		return err
	}
	fmt.Println(time.Since(start).Seconds())
	return nil
}

func prepare(trees string) (*pos.Tagger, *dep.Parser, error) {
	sentences := treebank.ReadConllu(strings.NewReader(notWords.ReplaceAllString(trees, "")))
	sentences = sentences[max(len(sentences)-trainingSentences, 0):]
	tagger := pos.New()
	tagger.Train(sentences, 1)
	trainer := dep.NewTrainer(dep.WithGeneratedCorpus(sentences...), dep.WithConfig(dep.DefaultNNConfig))
	if err := trainer.Init(); err != nil {
		return nil, nil, err
	}
	return tagger, dep.New(trainer.Model), nil
}

func parse(tagger *pos.Tagger, parser *dep.Parser, sentences []string) error {
	tagger.Input, parser.Input = make(chan lingo.Lexeme), tagger.Output
	go func() {
		defer close(tagger.Input)
		for _, sentence := range sentences {
			l := lexer.New("text", strings.NewReader(sentence))
			go l.Run()
			for lexeme := range l.Output {
				tagger.Input <- lexeme
			}
		}
	}()
	go tagger.Run()
	for done := 0; done < len(sentences); done++ {
		trees, err := drain(parser)
		if done += trees; err == nil && done < len(sentences) {
			return fmt.Errorf("%d trees for %d sentences", done, len(sentences))
		} else if err != nil && !errors.Is(err, errPanicked) {
			return err
		}
	}
	return nil
}

// errPanicked costs one sentence. lingo panics while mending some trees that random
// weights make, which is after all their moves.
var errPanicked = errors.New("lingo's parser panicked")

// drain runs the parser until it stops, and counts its trees.
func drain(parser *dep.Parser) (trees int, _ error) {
	parser.Output = make(chan *lingo.Dependency)
	panicked := make(chan bool, 1)
	go func() {
		defer func() { panicked <- recover() != nil }()
		parser.Run()
	}()
	for ; ; trees++ {
		select {
		case _, open := <-parser.Output:
			if open {
				continue
			}
			if <-panicked {
				return trees, errPanicked
			}
			return trees, nil
		case err := <-parser.Error:
			return trees, err
		}
	}
}
