// Package output has the formats of an [arcline.Stream] that put trees to work: triples, noun
// phrases and drawings. It stands apart so that a program that only parses does not carry them.
package output

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"example.com/arcline"
	"example.com/arcline/query"
	"example.com/arcline/syntax"
)

// A place says which sentence a line of output came from.
type place struct {
	Document string `json:"document"`
	Sentence string `json:"sentence"`
	Line     int    `json:"line"`
	// Matched is absent unless there was a search.
	Matched *bool `json:"matched,omitempty"`
}

// placeOf names a sentence as CoNLL-U output would.
func placeOf(p *arcline.Passage, i int) place {
	s := p.Sentences[i]
	id, ok := s.Comment("sent_id")
	if !ok {
		id = strconv.Itoa(p.NumberOf(i))
	}
	return place{Document: p.Document.Name(), Sentence: id, Line: s.Line}
}

// Triples writes a line of JSON for each of the [query.Triples] of each sentence, with its
// "document", "sentence" and "line". After a search, "matched" says whether a matched word is
// the verb or heads the subject or object.
func Triples(dst []byte, p *arcline.Passage) []byte {
	return appendLines(dst, p, query.Triples, func(t query.Triple, at place, matched wordSet) any {
		heads := []int{t.Verb.Head}
		if t.Subject != nil {
			heads = append(heads, t.Subject.Head)
		}
		if t.Object != nil {
			heads = append(heads, t.Object.Head)
		}
		at.Matched = matched.hasAny(heads...)
		return &struct {
			place
			query.Triple
		}{at, t}
	})
}

// Phrases is like [Triples] for [query.Phrases]. A phrase is "matched" if its head is.
func Phrases(dst []byte, p *arcline.Passage) []byte {
	return appendLines(dst, p, query.Phrases, func(phrase query.Phrase, at place, matched wordSet) any {
		at.Matched = matched.hasAny(phrase.Head)
		return &struct {
			place
			query.Phrase
		}{at, phrase}
	})
}

func appendLines[T any](dst []byte, p *arcline.Passage, find func(*syntax.Sentence) []T, line func(T, place, wordSet) any) []byte {
	out := bytes.NewBuffer(dst)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, s := range p.Sentences {
		at, matched := placeOf(p, i), matchedWords(s)
		for _, found := range find(s) {
			_ = encoder.Encode(line(found, at, matched)) // strings and numbers into memory cannot fail
		}
	}
	return out.Bytes()
}

// A wordSet has the IDs of matched words, each with the names that it was given.
type wordSet map[int][]string

func matchedWords(s *syntax.Sentence) wordSet {
	if len(s.Matches) == 0 {
		return nil
	}
	words := wordSet{}
	for _, m := range s.Matches {
		if _, ok := words[m.ID]; !ok {
			words[m.ID] = nil
		}
		for _, n := range m.Nodes {
			if !slices.Contains(words[n.ID], n.Name) {
				words[n.ID] = append(words[n.ID], n.Name)
			}
		}
	}
	return words
}

// hasAny returns nil for the nil set.
func (w wordSet) hasAny(ids ...int) *bool {
	if w == nil {
		return nil
	}
	return new(slices.ContainsFunc(ids, func(id int) bool { _, ok := w[id]; return ok }))
}
