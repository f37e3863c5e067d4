package train

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/arcline/eval"
	"example.com/arcline/syntax"
)

// shownConfusions fill about one screen.
const shownConfusions = 20

// A breakdown is the scores and mistakes for each label of one column, commonest first.
type breakdown struct {
	Of, Note   string
	Labels     []*labelScore
	Confusions []*confusion
}

type labelScore struct {
	Label string
	eval.Count
}

// A confusion with the same label on both sides is a wrong head.
type confusion struct {
	Gold, System string
	Count        int
	Example      string
}

func byRelation(pairs []eval.Pair) breakdown {
	b := tally(pairs, func(p eval.Pair) bool { return p.SameArc }, func(w *syntax.Word) string {
		relation, _, _ := strings.Cut(w.Deprel, ":")
		return relation
	})
	b.Of, b.Note = "relation", "As in LAS, the head must be right too, and subtypes are ignored."
	return b
}

func byTag(pairs []eval.Pair) breakdown {
	tag := func(w *syntax.Word) string { return cmp.Or(w.UPOS, w.XPOS) }
	b := tally(pairs, func(p eval.Pair) bool { return tag(p.Gold) == tag(p.System) }, tag)
	b.Of, b.Note = "tag", "The tag is UPOS, or XPOS where that is absent."
	return b
}

func tally(pairs []eval.Pair, right func(eval.Pair) bool, label func(*syntax.Word) string) breakdown {
	scores, confusions := map[string]*labelScore{}, map[[2]string]*confusion{}
	score := func(name string) *labelScore {
		if scores[name] == nil {
			scores[name] = &labelScore{Label: name}
		}
		return scores[name]
	}
	for _, p := range pairs {
		if p.Gold == nil || p.System == nil || label(p.Gold) == "" {
			continue
		}
		gold, system := label(p.Gold), cmp.Or(label(p.System), "_")
		score(gold).Gold++
		score(system).System++
		if right(p) {
			score(gold).Correct++
			continue
		}
		key := [2]string{gold, system}
		if confusions[key] == nil {
			confusions[key] = &confusion{Gold: gold, System: system, Example: excerpt(p)}
		}
		confusions[key].Count++
	}
	commonest := slices.SortedFunc(maps.Values(confusions), func(a, b *confusion) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.System, b.System))
	})
	return breakdown{
		Confusions: commonest[:min(len(commonest), shownConfusions)],
		Labels: slices.SortedFunc(maps.Values(scores), func(a, b *labelScore) int {
			return cmp.Or(b.Gold-a.Gold, cmp.Compare(a.Label, b.Label))
		}),
	}
}

// excerpt returns a pair's gold word, in brackets, among its neighbours.
func excerpt(p eval.Pair) string {
	const around = 4
	var forms []string
	at := 0
	for i := range p.Sentence.Words {
		w := &p.Sentence.Words[i]
		if forms = append(forms, w.Form); w == p.Gold {
			at, forms[i] = i, "["+w.Form+"]"
		}
	}
	return strings.Join(forms[max(at-around, 0):min(at+around+1, len(forms))], " ")
}
