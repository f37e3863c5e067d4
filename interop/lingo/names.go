package lingo

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chewxy/lingo"

	"example.com/arcline/syntax"
)

// renamed pairs the relations of UD v2 with lingo's, where they differ by more than case
// and an underscore for the colon.
var renamed = [][2]string{
	{"obj", "dobj"}, {"nsubj:pass", "nsubjpass"}, {"csubj:pass", "csubjpass"}, {"aux:pass", "auxpass"},
	{"compound:prt", "compound_part"}, {"cc", "coordination"}, {"fixed", "mwe"},
	{"flat", "name"}, {"flat:foreign", "foreign"}, {"orphan", "remnant"},
}

// rename translates a relation from one side of renamed to the other.
func rename(name string, from int) string {
	if i := slices.IndexFunc(renamed, func(pair [2]string) bool { return pair[from] == name }); i >= 0 {
		return renamed[i][1-from]
	}
	return name
}

// toTag returns lingo's tag for a UPOS, or X if it has none.
func toTag(upos string) (tag lingo.POSTag) {
	if upos == "CCONJ" {
		upos = "CONJ"
	}
	_ = tag.UnmarshalText([]byte(upos)) // never fails
	return tag
}

func fromTag(tag lingo.POSTag) string {
	switch {
	case tag == lingo.UNKNOWN_TAG || tag == lingo.ROOT_TAG || tag >= lingo.MAXTAG:
		return ""
	case tag.String() == "CONJ":
		return "CCONJ"
	}
	return tag.String()
}

// toRelation returns lingo's relation for a word's. It drops a subtype that lingo lacks,
// and gives Dep for a relation that it lacks.
func toRelation(w *syntax.Word) lingo.DependencyType {
	if w.Deprel == "" {
		return lingo.NoDepType
	}
	base, subtype, _ := strings.Cut(strings.ToLower(w.Deprel), ":")
	if base == "obl" {
		base = "nmod"
	} else if (base == "advmod" || base == "det") && isNegation(w) {
		base = "neg"
	}
	if subtype == "unmarked" {
		subtype = "npmod"
	}
	find := func(name string) (t lingo.DependencyType) {
		_ = t.UnmarshalText([]byte(strings.ReplaceAll(rename(name, 0), ":", "_"))) // never fails
		return t
	}
	return cmp.Or(find(base+":"+subtype), find(base), lingo.Dep)
}

func isNegation(w *syntax.Word) bool {
	return strings.Contains(w.Feats, "Polarity=Neg") ||
		slices.Contains([]string{"not", "n't", "never", "no"}, strings.ToLower(cmp.Or(w.Lemma, w.Form)))
}

// fromRelation returns the UD v2 name of an annotation's relation. Tags decide where v2
// has two names for one of v1.
func fromRelation(a *lingo.Annotation) string {
	if a.DependencyType == lingo.NoDepType || a.DependencyType >= lingo.MAXDEPTYPE {
		return ""
	}
	switch name := strings.ReplaceAll(rename(strings.ToLower(a.DependencyType.String()), 1), "_", ":"); {
	case name == "neg" && fromTag(a.POSTag) == "DET":
		return "det"
	case name == "neg":
		return "advmod"
	case strings.HasPrefix(name, "nmod") && name != "nmod:poss" &&
		a.Head != nil && slices.Contains([]string{"VERB", "AUX", "ADJ", "ADV"}, fromTag(a.Head.POSTag)):
		return "obl" + strings.TrimPrefix(name, "nmod")
	default:
		return name
	}
}
