package tagger

import (
	"cmp"
	"maps"
	"slices"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/modelfile"
)

// A dictionary holds the lemma of each form with each tag that training showed it with.
type dictionary struct {
	forms, lemmas *corpus.Vocabulary
	// The readings of form f are pairs of tag and lemma, from starts[f] to starts[f+1].
	starts, readings []int32
}

type reading struct {
	form string
	tag  int32
}

// newDictionary keeps the commonest lemma of each reading, commonest readings first.
func newDictionary(seen map[reading]corpus.Counts) dictionary {
	best, total := map[reading]string{}, map[reading]int{}
	for r, counts := range seen {
		best[r] = counts.Frequent(0)[0]
		total[r] = counts[best[r]]
	}
	order := slices.SortedFunc(maps.Keys(seen), func(a, b reading) int {
		return cmp.Or(cmp.Compare(a.form, b.form), total[b]-total[a], cmp.Compare(a.tag, b.tag))
	})
	var forms, lemmas []string
	for _, r := range order {
		forms, lemmas = append(forms, r.form), append(lemmas, best[r])
	}
	d := dictionary{forms: corpus.NewVocabulary(forms...), lemmas: corpus.NewVocabulary(lemmas...)}
	for i, r := range order {
		if i == 0 || r.form != forms[i-1] {
			d.starts = append(d.starts, int32(len(d.readings)))
		}
		d.readings = append(d.readings, r.tag, d.lemmas.ID(best[r]))
	}
	d.starts = append(d.starts, int32(len(d.readings)))
	return d
}

// addTo enters the readings in seen, with less weight than any that was counted.
func (d *dictionary) addTo(seen map[reading]corpus.Counts) {
	for form := range int32(d.forms.Len()) {
		for i := d.starts[form]; i < d.starts[form+1]; i += 2 {
			seen[reading{d.forms.At(form), d.readings[i]}] = corpus.Counts{d.lemmas.At(d.readings[i+1]): 0}
		}
	}
}

// lookup returns the lemma of a form with the tag, or else with the tag's UPOS. A
// misspelling counts only with its own tag: "leaned" is seldom a form of "learn".
func (d *dictionary) lookup(form string, tag int32, tags *tagset) (string, bool) {
	id := d.forms.ID(form)
	if id == corpus.Unknown {
		return "", false
	}
	lemma := int32(corpus.Unknown)
	for i := d.starts[id]; i < d.starts[id+1]; i += 2 {
		if d.readings[i] == tag {
			return d.lemmas.At(d.readings[i+1]), true
		}
		if other := &tags.parts[d.readings[i]]; lemma == corpus.Unknown && other.class == tags.parts[tag].class && !other.typo {
			lemma = d.readings[i+1]
		}
	}
	if lemma == corpus.Unknown {
		return "", false
	}
	return d.lemmas.At(lemma), true
}

func (d *dictionary) visit(c *modelfile.Codec, tags int) {
	if c.Loading() {
		d.forms, d.lemmas = &corpus.Vocabulary{}, &corpus.Vocabulary{}
	}
	c.Binary("forms", d.forms)
	c.Binary("lemmas", d.lemmas)
	modelfile.Slice(c, "starts", &d.starts)
	modelfile.Slice(c, "readings", &d.readings)
	ok := len(d.starts) == d.forms.Len()+1
	for _, start := range d.starts {
		ok = ok && start >= 0 && start%2 == 0 && int(start) <= len(d.readings)
	}
	for i, id := range d.readings {
		ok = ok && id >= 0 && int(id) < [2]int{tags, d.lemmas.Len()}[i%2]
	}
	c.Check(ok, "the lemma dictionary points outside itself")
}
