package syntax

import (
	"sort"
	"strings"
)

// Offsets returns where a word starts and ends in the document. That is the part
// of its token that spells it ("do", "n't"), or the whole token if the words do not spell
// it (French "du"). Both are 0 if the sentence has no Text, or no such word.
func (s *Sentence) Offsets(id int) (start, end int) {
	p := s.place(id)
	return p.Start, p.End
}

// TextOf returns the text from one word to another, both included; the text of a subtree is
// s.TextOf(s.Span(id)). It is a part of Text or, if there is none, the forms with a space
// wherever the tokens have any.
func (s *Sentence) TextOf(first, last int) string {
	if first < 1 || first > last || last > len(s.Words) {
		return ""
	}
	if s.Text != "" && len(s.Tokens) > 0 {
		if from, to := s.place(first).From, s.place(last).To; 0 <= from && from < to && to <= len(s.Text) {
			return s.Text[from:to]
		}
	}
	var text strings.Builder
	for id := first; id <= last; id++ {
		t := s.token(id)
		if t != nil && t.First == id && t.Last <= last {
			text.WriteString(t.Form)
			id = t.Last
		} else {
			text.WriteString(s.Words[id-1].Form)
		}
		if id < last && (t == nil || id < t.Last || t.SpaceAfter != "") {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// token returns the token that holds a word, or nil.
func (s *Sentence) token(id int) *Token {
	const near = 4 // few tokens before it have several words
	i := min(id, len(s.Tokens)) - 1
	for least := max(i-near, 0); i > least && s.Tokens[i].First > id; {
		i--
	}
	if i < 0 || s.Tokens[i].First > id {
		i = sort.Search(len(s.Tokens), func(i int) bool { return s.Tokens[i].Last >= id })
	}
	if i == len(s.Tokens) {
		return nil
	}
	if t := &s.Tokens[i]; 1 <= t.First && t.First <= id && id <= t.Last && t.Last <= len(s.Words) {
		return t
	}
	return nil
}

// within locates a word in the form of its token, if the token's words spell that.
func (s *Sentence) within(t *Token, id int) (from, to int, ok bool) {
	at := 0
	for i := t.First; i <= t.Last; i++ {
		form := s.Words[i-1].Form
		if !strings.HasPrefix(t.Form[at:], form) {
			return 0, 0, false
		}
		if i == id {
			from, to = at, at+len(form)
		}
		at += len(form)
	}
	return from, to, at == len(t.Form)
}

// Comment returns the value of the first comment of the form "# key = value".
func (s *Sentence) Comment(key string) (value string, ok bool) {
	for _, c := range s.Comments {
		if name, value, ok := strings.Cut(c, "="); ok && strings.Trim(name, "# \t") == key {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}
