package main

import (
	"regexp"
	"slices"
	"strings"
)

// An entry is a line of the lexicon. Of a form's lemmas, the heaviest is listed first.
type entry struct {
	form, lemma, tags string
	weight            int
}

// The tags of the cells of a paradigm, by EWT's conventions.
const (
	singular   = "NOUN\tNumber=Sing"
	plural     = "NOUN\tNumber=Plur"
	past       = "VERB\tTense=Past"
	third      = "VERB\tVBZ"
	participle = "VERB\tVBG"
)

var (
	sibilant    = regexp.MustCompile(`(s|x|z|ch|sh)$`)
	consonantY  = regexp.MustCompile(`[^aeiou]y$`)
	silentE     = regexp.MustCompile(`[^eoy]e$`)
	shortClosed = regexp.MustCompile(`^([^aeiou]*|s?qu)[aeiou][^aeiouwxy]$`)
	// Adjectives of more than two syllables compare with "more".
	gradable = regexp.MustCompile(`^(un)?[^aeiouy]*[aeiouy]+[^aeiouy]*(e|e?y|ow|er|et|id|on)?$`)
)

// suffixed adds an ending that begins with a vowel, by the regular rules of spelling.
func suffixed(lemma, ending string) string {
	last := len(lemma) - 1
	switch {
	case shortClosed.MatchString(lemma):
		return lemma + lemma[last:] + ending
	case ending == "ing" && strings.HasSuffix(lemma, "ie"):
		return lemma[:last-1] + "ying"
	case ending == "ing" && silentE.MatchString(lemma) && last > 1, ending != "ing" && lemma[last] == 'e':
		return lemma[:last] + ending
	case ending != "ing" && consonantY.MatchString(lemma):
		return lemma[:last] + "i" + ending
	}
	return lemma + ending
}

// withS returns the regular plurals, or third persons.
func withS(w word) []string {
	switch lemma := w.lemma; {
	case w.class == "noun" && strings.HasSuffix(lemma, "sis"):
		return []string{strings.TrimSuffix(lemma, "is") + "es"}
	case w.class == "noun" && strings.HasSuffix(lemma, "man"):
		return []string{lemma + "s", strings.TrimSuffix(lemma, "an") + "en"}
	case strings.HasSuffix(lemma, "o"), strings.HasSuffix(lemma, "ch"):
		return []string{lemma + "s", lemma + "es"}
	case sibilant.MatchString(lemma):
		return []string{lemma + "es"}
	case consonantY.MatchString(lemma):
		return []string{lemma[:len(lemma)-1] + "ies"}
	}
	return []string{w.lemma + "s"}
}

// regular returns a word's regular forms, by their tags.
func regular(w word) map[string][]string {
	base, name := []string{w.lemma}, w.lemma != strings.ToLower(w.lemma)
	switch {
	case w.class == "noun" && name:
		return map[string][]string{"PROPN\tNumber=Sing": base, "PROPN\tNumber=Plur": {w.lemma + "s"}}
	case w.class == "noun":
		return map[string][]string{singular: base, plural: withS(w)}
	case w.class == "verb":
		return map[string][]string{
			"VERB\tVB": base, "VERB\tVBP": base, third: withS(w),
			past: {suffixed(w.lemma, "ed")}, participle: {suffixed(w.lemma, "ing")},
		}
	}
	upos := strings.ToUpper(w.class)
	forms := map[string][]string{upos + "\t" + map[string]string{"adj": "JJ", "adv": "RB"}[w.class]: base}
	if !name && gradable.MatchString(w.lemma) {
		forms[upos+"\tDegree=Cmp"], forms[upos+"\tDegree=Sup"] = []string{suffixed(w.lemma, "er")}, []string{suffixed(w.lemma, "est")}
	}
	return forms
}

// cell returns the tags of an exceptional form, which WordNet does not give.
func cell(form, class string) string {
	switch {
	case class == "noun":
		return plural
	case class == "verb" && strings.HasSuffix(form, "ing"):
		return participle
	case class == "verb" && strings.HasSuffix(form, "s") && form != "was":
		return third
	case class == "verb":
		return past
	case strings.HasSuffix(form, "st"):
		return strings.ToUpper(class) + "\tDegree=Sup"
	}
	return strings.ToUpper(class) + "\tDegree=Cmp"
}

// participles returns the adjectives that are only a verb's strong participle, as "mown" is. One
// that the tagged corpus uses has a life of its own.
func (db *database) participles() map[word]bool {
	found := map[word]bool{}
	for w, forms := range db.irregular {
		for _, form := range forms {
			if adjective := (word{form, "adj"}); w.class == "verb" && db.words[w] && strings.HasSuffix(form, "n") && db.uses[adjective] == 0 {
				found[adjective] = true
			}
		}
	}
	return found
}

func (db *database) entries() []entry {
	var entries []entry
	participles := db.participles()
	for w := range db.words {
		if participles[w] {
			continue
		}
		if w.class == "adv" && strings.HasSuffix(w.lemma, "ly") && db.irregular[w] == nil {
			continue // it has one form, and looks like no other
		}
		add := func(form, tags string, weight int) {
			// "feed" and "seed" are verbs of their own, not past forms.
			if tags == past && form != w.lemma && strings.HasSuffix(form, "eed") && db.words[word{form, "verb"}] {
				return
			}
			entries = append(entries, entry{form, w.lemma, tags, weight})
			if stem, ok := strings.CutSuffix(form, "g"); ok && tags == participle {
				entries = append(entries, entry{stem + "'", w.lemma, tags, weight}, entry{stem, w.lemma, tags, -1})
			}
		}
		var replaced []string
		for _, form := range db.irregular[w] {
			// A form that is listed as its own base only stops WordNet's rules from cutting it.
			if simple.MatchString(form) && (form != w.lemma || w.class == "noun") {
				add(form, cell(form, w.class), db.uses[w]+2)
				replaced = append(replaced, cell(form, w.class))
			}
		}
		for tags, forms := range regular(w) {
			for _, form := range forms {
				if slices.Contains(replaced, tags) {
					add(form, tags, 0)
				} else {
					add(form, tags, db.uses[w]+1)
				}
			}
		}
	}
	return entries
}
