package tagger

import "testing"

func TestScriptsCarryOverToOtherWords(t *testing.T) {
	for _, c := range []struct{ form, lemma, other, want string }{
		{"Carries", "carry", "Ferries", "ferry"},
		{"gemacht", "machen", "gesagt", "sagen"},
		{"Romans", "Roman", "Celts", "Celt"},
		{"PARIS", "Paris", "ÉCOLE", "École"},
		{"nato", "NATO", "un", "UN"},
		{"carries", "carry", "cats", ""},
		{"carries", "carry", "ies", ""},
	} {
		s := newScript(c.form, c.lemma)
		if got, _ := s.apply(c.form); got != c.lemma {
			t.Errorf("%+v turns %s into %q", s, c.form, got)
		}
		if got, ok := s.apply(c.other); got != c.want || ok != (c.want != "") {
			t.Errorf("%+v turns %s into %q, want %q", s, c.other, got, c.want)
		}
	}
}
