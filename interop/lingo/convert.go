// Package lingo connects Arcline to programs written for github.com/chewxy/lingo: it
// converts sentences both ways, and has stages that replace lingo's tagger and parser.
//
// lingo's tags and relations are those of UD v1. Names are translated, and heads are
// left as they are. docs/lingo.md lists the names.
package lingo

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/chewxy/lingo"

	"example.com/arcline/syntax"
)

// ToSentence returns s as a lingo sentence: the root annotation, then one for each word.
func ToSentence(s *syntax.Sentence) (lingo.AnnotatedSentence, error) {
	d, err := ToDependency(s)
	if err != nil {
		return nil, err
	}
	return d.Sentence(), nil
}

// ToDependency returns s as lingo's parser would. Words with no head stay unattached.
func ToDependency(s *syntax.Sentence) (*lingo.Dependency, error) {
	if s == nil {
		return nil, errors.New("lingo: the sentence is nil")
	}
	annotations := make(lingo.AnnotatedSentence, len(s.Words))
	for i, w := range s.Words {
		if w.Head < syntax.NoHead || w.Head > len(s.Words) {
			return nil, fmt.Errorf("lingo: the head of word %d is outside the sentence", i+1)
		}
		annotations[i] = annotation(lingo.MakeLexeme(w.Form, lexemeType(w)))
		annotations[i].POSTag, annotations[i].Lemma = toTag(w.UPOS), w.Lemma
	}
	return attach(annotations, s), nil
}

func annotation(l lingo.Lexeme) *lingo.Annotation {
	a := &lingo.Annotation{Lexeme: l}
	_ = a.Process(nil) // fails only for the null lexeme, which has nothing to derive
	return a
}

func lexemeType(w syntax.Word) lingo.LexemeType {
	switch {
	case w.UPOS == "PUNCT":
		return lingo.Punctuation
	case w.UPOS == "SYM":
		return lingo.Symbol
	case w.UPOS == "NUM" && !strings.ContainsFunc(w.Form, unicode.IsLetter):
		return lingo.Number
	case strings.Contains(w.Form, "://"):
		return lingo.URI
	}
	return lingo.Word
}

// attach gives the annotations of the words of s its arcs.
func attach(words lingo.AnnotatedSentence, s *syntax.Sentence) *lingo.Dependency {
	d := lingo.NewDependency(lingo.FromAnnotatedSentence(withRoot(words)), lingo.AllocTree())
	d.SetID()
	for i := range s.Words {
		if w := &s.Words[i]; w.Head != syntax.NoHead {
			d.AddArc(w.Head, i+1, toRelation(w))
		}
	}
	return d
}

func withRoot(words lingo.AnnotatedSentence) lingo.AnnotatedSentence {
	return append(lingo.AnnotatedSentence{lingo.RootAnnotation()}, words...)
}

func isRoot(a *lingo.Annotation) bool { return a != nil && a.Lexeme == lingo.RootLexeme() }

func withoutRoot(as lingo.AnnotatedSentence) lingo.AnnotatedSentence {
	if len(as) > 0 && isRoot(as[0]) {
		return as[1:]
	}
	return as
}

// FromSentence returns the words, lemmas, tags and arcs of a lingo sentence, which need
// not start with the root annotation. Each word is a token with a space after it.
func FromSentence(as lingo.AnnotatedSentence) (*syntax.Sentence, error) {
	words := withoutRoot(as)
	ids := map[*lingo.Annotation]int{nil: syntax.NoHead}
	for i, a := range words {
		if a == nil {
			return nil, fmt.Errorf("lingo: word %d is nil", i+1)
		}
		ids[a] = i + 1
	}
	s := new(syntax.Sentence)
	for i, a := range words {
		head, ok := ids[a.Head]
		if !ok && !isRoot(a.Head) {
			// A decoded sentence's heads are copies, which only their IDs identify.
			if head = a.Head.ID; head < 1 || head > len(words) {
				return nil, fmt.Errorf("lingo: the head of word %d is outside the sentence", i+1)
			}
		}
		s.Words = append(s.Words, syntax.Word{Form: a.Value, Lemma: a.Lemma, UPOS: fromTag(a.POSTag), Head: head, Deprel: fromRelation(a)})
		s.Tokens = append(s.Tokens, syntax.Token{Form: a.Value, SpaceAfter: " ", First: i + 1, Last: i + 1})
	}
	return s, nil
}

// FromDependency is [FromSentence] for a parse.
func FromDependency(d *lingo.Dependency) (*syntax.Sentence, error) {
	if d == nil {
		return nil, errors.New("lingo: the dependency is nil")
	}
	return FromSentence(d.Sentence())
}
