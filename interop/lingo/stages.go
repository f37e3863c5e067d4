package lingo

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/chewxy/lingo"

	"example.com/arcline"
	"example.com/arcline/pos"
	"example.com/arcline/syntax"
)

var errNoInput = errors.New("lingo: the stage has no Input")

// A Tagger stands in for lingo's pos.Tagger.
type Tagger struct {
	// Input is usually the Output of lingo's lexer.
	Input chan lingo.Lexeme
	// Output receives a sentence, with tags and lemmas, for each EOF lexeme.
	Output chan lingo.AnnotatedSentence
	// Error holds the error that ended Run, if any, by the time that Output is closed.
	Error chan error

	tagger *pos.Tagger
}

// NewTagger returns a Tagger whose Input is still to be set.
func NewTagger(m *arcline.Model) *Tagger {
	t := &Tagger{Output: make(chan lingo.AnnotatedSentence), Error: make(chan error, 1)}
	if m != nil {
		t.tagger = pos.New(m.Tagger)
	}
	return t
}

// Run tags until Input is closed, then closes Output. Call it once.
func (t *Tagger) Run() {
	var words lingo.AnnotatedSentence
	relay(t.Input, t.Output, t.Error, func(l lingo.Lexeme, open bool) error {
		if open && l.LexemeType != lingo.EOF {
			if strings.TrimSpace(l.Value) != "" {
				words = append(words, annotation(l))
			}
			return nil
		}
		if len(words) == 0 {
			return nil
		}
		s, err := FromSentence(words)
		if err != nil {
			return err
		}
		if err := t.tagger.Tag(s); err != nil {
			return err
		}
		fillTags(words, s)
		t.Output <- withRoot(words)
		words = nil
		return nil
	})
}

// A Parser stands in for lingo's dep.Parser. It reads only the words of a sentence. As
// lingo's does, it attaches the annotations that it is given; it also fills in the tags
// and lemmas that they lack.
type Parser struct {
	// Input is the Output of lingo's tagger or of a [Tagger].
	Input chan lingo.AnnotatedSentence
	// Output receives the parse of each sentence, in order.
	Output chan *lingo.Dependency
	// Error holds the error that ended Run, if any, by the time that Output is closed.
	Error chan error

	model *arcline.Model
}

// NewParser returns a Parser whose Input is still to be set.
func NewParser(m *arcline.Model) *Parser {
	return &Parser{Output: make(chan *lingo.Dependency), Error: make(chan error, 1), model: m}
}

// Run parses until Input is closed, then closes Output. Call it once.
func (p *Parser) Run() {
	relay(p.Input, p.Output, p.Error, func(as lingo.AnnotatedSentence, open bool) error {
		if !open {
			return nil
		}
		if p.model == nil || p.model.Parser == nil {
			return arcline.ErrNoModel
		}
		s, err := FromSentence(as)
		if err != nil {
			return err
		}
		if err := p.model.Annotate(context.Background(), []*syntax.Sentence{s}); err != nil {
			return err
		}
		fillTags(withoutRoot(as), s)
		p.Output <- attach(withoutRoot(as), s)
		return nil
	})
}

func fillTags(words lingo.AnnotatedSentence, s *syntax.Sentence) {
	for i, a := range words {
		a.POSTag, a.Lemma = cmp.Or(a.POSTag, toTag(s.Words[i].UPOS)), cmp.Or(a.Lemma, s.Words[i].Lemma)
	}
}

// relay calls take with each item of input, and once more when it is closed. After an
// error it discards the rest, since lingo's stages cannot be told to stop.
func relay[In, Out any](input chan In, output chan Out, failed chan error, take func(item In, open bool) error) {
	var err error
	if input == nil {
		err = errNoInput
	}
	open := input != nil
	for open && err == nil {
		var item In
		item, open = <-input
		err = take(item, open)
	}
	if err != nil {
		failed <- err
	}
	close(output)
	for open {
		_, open = <-input
	}
}
