package train

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

// renewals returns all that renewed makes of s, given one donor.
func renewals(t *testing.T, c Config, s, donor *syntax.Sentence) map[string]*syntax.Sentence {
	t.Helper()
	rng, seen, before := rand.New(rand.NewPCG(1, 2)), map[string]*syntax.Sentence{}, spelled(s)
	for range 200 {
		got := renewed([]*syntax.Sentence{s}, []*syntax.Sentence{donor}, c, rng)[0]
		if seen[spelled(got)] = got; treebank.CheckTree(got) != nil || spelled(s) != before {
			t.Fatalf("%s became %s, with the words %v", before, spelled(s), got.Words)
		}
	}
	return seen
}

func TestGraftsKeepTheirRoleAndPreposition(t *testing.T) {
	s := tree("Owls/owl/NOUN//2/nsubj nest/nest/VERB//0/root in/in/ADP//4/case barns/barn/NOUN//2/obl ././PUNCT//2/punct")
	donor := tree(`Tired/tired/ADJ//2/amod cats/cat/NOUN//3/nsubj sleep/sleep/VERB//0/root at/at/ADP//5/case noon/noon/NOUN//3/obl
		in/in/ADP//8/case warm/warm/ADJ//8/amod sheds/shed/NOUN//3/obl`)
	seen := renewals(t, Config{Graft: 0.5}, s, donor)
	want := []string{"Owls nest in barns .", "Owls nest in warm sheds .", "Tired cats nest in barns .", "Tired cats nest in warm sheds ."}
	if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	for i, head := range []int{2, 3, 0, 6, 6, 3, 3} {
		if w := seen[want[3]].Words[i]; w.Head != head {
			t.Errorf("%s hangs from %d, want %d", w.Form, w.Head, head)
		}
	}
}

func TestSubstitutesAreWholeNamesOfOneType(t *testing.T) {
	s := tree("Ann/Ann/PROPN//3/nsubj Lee/Lee/PROPN//1/flat keeps/keep/VERB//0/root bees/bee/NOUN/Number=Plur/3/obj")
	s.SetEntities([]syntax.Entity{{Type: "PER", First: 1, Last: 2}})
	donor := tree(`Sri/Sri/PROPN//3/nsubj Lanka/Lanka/PROPN//1/flat sent/send/VERB//0/root Bo/Bo/PROPN//3/iobj Ek/Ek/PROPN//4/flat
		tea/tea/NOUN/Number=Sing/3/obj`)
	donor.SetEntities([]syntax.Entity{{Type: "LOC", First: 1, Last: 2}, {Type: "PER", First: 4, Last: 5}})
	seen := renewals(t, Config{Substitute: 0.5}, s, donor)
	if got, want := slices.Sorted(maps.Keys(seen)), []string{"Ann Lee keeps bees", "Bo Ek keeps bees"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if w := seen["Bo Ek keeps bees"].Words[0]; w.Lemma != "Bo" || w.Deprel != "nsubj" {
		t.Errorf("got %+v", w)
	}
}
