package premise

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/premise/agda"
)

// invent makes a library in which the theorem about each side of each law of each
// structure uses the lemma of that side and law, and a step that all theorems share.
func invent(structures int) (library agda.Library) {
	define := func(m *agda.Module, name string, typ, body []string) string {
		d := agda.Definition{ID: m.Name + "." + name, Path: name, Kind: agda.Function, Line: 10 + len(m.Definitions)}
		for e, ids := range map[*agda.Expr][]string{&d.Type: typ, &d.Body: body} {
			for _, id := range ids {
				*e = append(*e, agda.Atom{Text: id[strings.IndexByte(id, '.')+1:], Ref: id})
			}
		}
		m.Definitions = append(m.Definitions, d)
		return d.ID
	}
	base := &agda.Module{Name: "Base"}
	equal, step := define(base, "Equal", nil, nil), define(base, "step", nil, nil)
	library = append(library, base)
	for i := range structures {
		m := &agda.Module{Name: fmt.Sprintf("S%04d", i), Imports: []agda.Import{{Module: "Base", Line: 1, Open: true}}}
		carrier := define(m, fmt.Sprint("Carrier", i), nil, nil)
		for _, kind := range []string{"lemma", "thm"} {
			for _, law := range []string{"unit", "zero", "inverse", "cancel"} {
				for _, side := range []string{"left", "right"} {
					var body []string
					if kind == "thm" {
						body = []string{step, m.Name + "." + side + "-" + law + "-lemma"}
					}
					define(m, side+"-"+law+"-"+kind, []string{equal, carrier}, body)
				}
			}
		}
		library = append(library, m)
	}
	return library
}

func train(t testing.TB, library agda.Library) *Model {
	t.Helper()
	c := DefaultConfig()
	c.Vectors = &corpus.Vectors{Words: corpus.NewVocabulary("left", "right", "unit"), Width: 2, Values: []float32{1, 0, 1, 1, 0, 1}}
	m, err := Train(context.Background(), library, c)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

var (
	training, tests = Split(invent(8), 1)
	shared          *Model
	sharedOnce      sync.Once
)

func trained(t *testing.T) *Model {
	sharedOnce.Do(func() { shared = train(t, training) })
	return shared
}

func encoded(t *testing.T, m *Model) []byte {
	var b bytes.Buffer
	if err := modelfile.Write(&b, fileKind, m.visit); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestMethodsFindWhatTheyShould(t *testing.T) {
	all, err := trained(t).Evaluate(t.Context(), tests, Setting{})
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range all {
		// Every method can find the shared step; a lemma that nobody has used takes analogy.
		hit := s.Hit5 == 1 || s.Method == Analogies || s.Method == Node2Vec
		if !hit || s.Method == Ranker && (s.Precision5 < 0.39 || s.MRR < 0.99) || s.Method == Analogies && s.Rare10 < 0.9 {
			t.Errorf("%+v", s)
		}
	}
}

func TestAnalogy(t *testing.T) {
	m := trained(t)
	r, _ := m.Recommender(Analogies)
	q := &Query{Definition: m.library[1].Definitions[10]}
	q.Body = agda.Expr{{Text: "step", Ref: "Base.step"}}
	if got := r.Recommend(q, 1)[0]; q.Path != "right-unit-thm" || got.Name != "right-unit-lemma" || got.Module != "S0000" || got.Import != "" {
		t.Errorf("%s: %+v", q.Path, got)
	}
}

// spoil gives some definitions other bodies.
func spoil(library agda.Library, chosen func(module string, d *agda.Definition) bool) agda.Library {
	for _, m := range library {
		for i := range m.Definitions {
			if d := &m.Definitions[i]; d.Body != nil && chosen(m.Name, d) {
				d.Body = agda.Expr{{Text: "Equal", Ref: "Base.Equal"}, {Text: "other", Ref: "S0002.left-zero-lemma"}}
			}
		}
	}
	return library
}

func TestHiddenBodiesReachNeitherModelNorQuery(t *testing.T) {
	if testing.Short() {
		t.Skip("trains another model")
	}
	other, otherTests := Split(spoil(invent(8), func(_ string, d *agda.Definition) bool {
		isTest := slices.ContainsFunc(tests, func(test *agda.Definition) bool { return test.ID == d.ID })
		if isTest {
			d.Imports = []string{"S0002"}
		}
		return isTest
	}), 1)
	// The same bytes on another number of cores also show that training is deterministic.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	m := train(t, other)
	if !bytes.Equal(encoded(t, m), encoded(t, trained(t))) {
		t.Error("the model depends on the tests' bodies")
	}
	for i, test := range tests {
		q, answers := m.index().queryFrom(test, Setting{})
		otherQ, otherAnswers := m.index().queryFrom(otherTests[i], Setting{})
		if !reflect.DeepEqual(q, otherQ) || slices.Equal(answers, otherAnswers) {
			t.Errorf("%s: the query should be the same, and the answers not", test.ID)
		}
	}
}

func TestFeaturesIgnoreOwnAndLaterBodies(t *testing.T) {
	if testing.Short() {
		t.Skip("trains two more models")
	}
	const module, line = "S0003", 22
	var seen [2]map[int32]features
	for i, library := range []agda.Library{
		invent(6),
		spoil(invent(6), func(m string, d *agda.Definition) bool { return m == module && d.Line >= line }),
	} {
		m := train(t, library)
		q, _ := m.index().queryFrom(&library[4].Definitions[line-10], Setting{})
		s := newSearch(m.index())
		s.run(q)
		m.scoreByVectors(s)
		seen[i] = map[int32]features{}
		for j, id := range s.candidates {
			if seen[i][id] = s.rows[j]; strings.HasPrefix(s.entries[id].ID, module) && s.entries[id].Line >= line {
				t.Errorf("%s is a candidate", s.entries[id].ID)
			}
		}
	}
	if len(seen[0]) == 0 || !reflect.DeepEqual(seen[0], seen[1]) {
		t.Error("the features depend on bodies that the query must not see")
	}
}

func TestFeaturesIgnoreModulesThatImportTheQuery(t *testing.T) {
	const importer = "S0004"
	for _, setting := range []Setting{{}, {TypeOnly: true}, {SeeLater: true}} {
		var seen [2][]uint8
		for i, library := range []agda.Library{invent(6), spoil(invent(6), func(m string, _ *agda.Definition) bool { return m == importer })} {
			library[5].Imports = append(library[5].Imports, agda.Import{Module: "S0003", Line: 2})
			d := &library[4].Definitions[12]
			d.Signature = "Equal Carrier3"
			m := trained(t).with(library)
			q, _ := m.index().queryFrom(d, setting)
			s := newSearch(m.index())
			s.run(q)
			m.logits(s)
			seen[i] = s.activation.features.Data
		}
		if same := bytes.Equal(seen[0], seen[1]); len(seen[0]) == 0 || same == setting.SeeLater {
			t.Errorf("%+v: that the ranker's input is the same is %v", setting, same)
		}
	}
}

func TestThinningChangesNoFeature(t *testing.T) {
	m := trained(t).with(invent(40))
	q, answers := m.index().queryFrom(&m.library[20].Definitions[12], Setting{})
	whole, thinned := newSearch(m.index()), newSearch(m.index())
	whole.run(q)
	thinned.find(q)
	offsets := thinned.thin(answers, func(int32) bool { return true }, rand.New(rand.NewPCG(1, 1)))
	thinned.describeAll()
	if len(thinned.candidates) >= len(whole.candidates) {
		t.Fatalf("all %d candidates are kept", len(whole.candidates))
	}
	for i, id := range thinned.candidates {
		if sure := has(answers, id) || has(whole.front, id); thinned.rows[i] != *whole.row(id) || sure != (offsets[i] == 0) {
			t.Errorf("%s has other features, or the wrong offset %v", whole.entries[id].ID, offsets[i])
		}
	}
}

func TestABadModelIsReportedBeforeABadFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	if _, err := LoadAndSuggest(t.Context(), path, "Missing.agda", 1, Options{}); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}

func TestDeprecatedNamesFollowTheirReplacements(t *testing.T) {
	library := invent(1)
	old, newer := &library[1].Definitions[1], library[1].Definitions[5]
	old.Deprecated = old.Path + " was deprecated in v2. Please use " + newer.Path + " instead."
	m := trained(t).with(library)
	for _, method := range Methods() {
		answer, err := m.SuggestForType(old.Path+" : Equal Carrier0", Options{Method: method, Count: 1000})
		if err != nil {
			t.Fatal(err)
		}
		i := slices.IndexFunc(answer.Suggestions, func(s Suggestion) bool { return s.Deprecated != "" })
		if i < 0 || answer.Suggestions[i].Name != old.Path || !slices.ContainsFunc(answer.Suggestions[:i], func(s Suggestion) bool { return s.Name == newer.Path }) {
			t.Errorf("%s: %+v", method, answer.Suggestions)
		}
	}
}

func TestOnlyASynonymIsReplacedByItsBody(t *testing.T) {
	for body, want := range map[string]int32{"(old = step)": 1, "(old x = step x)": -1} {
		library := invent(1)
		old := &library[1].Definitions[1]
		old.Deprecated, old.Body = "S0000 was deprecated.", agda.ParseExpr(body)
		old.Body[slices.Index(old.Body, agda.Atom{Text: "step"})].Ref = "Base.step"
		x := newIndex(library, nil, false)
		if got := x.entries[x.ids[old.ID]].replacement; got != want {
			t.Errorf("%s is replaced by definition %d", body, got)
		}
	}
}

func TestSavedModelAnswersAlike(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	if err := trained(t).Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, method := range Methods() {
		o := Options{Method: method, All: true}
		want, _ := trained(t).SuggestForType("left-unit : Equal Carrier3", o)
		if got, err := loaded.SuggestForType("left-unit : Equal Carrier3", o); err != nil || len(got.Suggestions) != 10 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v; error %v", method, got, want, err)
		}
	}
}

func TestMeasures(t *testing.T) {
	var ranking []scored
	for id := range int32(12) {
		ranking = append(ranking, scored{id: id})
	}
	odd := func(id int32) bool { return id%2 == 1 }
	got := scoreRanking(ranking, []int32{1, 4, 9, 11}, 100, odd)
	if want := (Scores{Hit5: 1, Precision5: 0.4, MRR: 0.5, Rare10: 2, MeanRank: 1}); got != want {
		t.Errorf("got %+v", got)
	}
	if got := scoreRanking(ranking, []int32{50}, 100, odd); got.MRR != 0 || math.Abs(got.MeanRank-55.5) > 1e-9 {
		t.Errorf("a miss scores %+v", got)
	}
}

func TestStatistics(t *testing.T) {
	// Each structure has 17 definitions, 16 with two references in the type and 8 with two in the body.
	want := Statistics{Modules: 3, Nodes: 36, Edges: 96, Weak: Components{1, 36}, Strong: Components{36, 1}}
	library := invent(2)
	if got := (&Model{}).with(library).Statistics(); got != want {
		t.Errorf("got\n%v", got)
	}
}

func TestWords(t *testing.T) {
	for name, want := range map[string]string{"left-inverse": "left inverse", "+-identityʳ": "+ identity ʳ", "isMagma": "is magma", "_≤?_": "≤ ?", "_-_": "_-_"} {
		if got := strings.Join(words(name), " "); got != want {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func BenchmarkQuery(b *testing.B) {
	for _, structures := range []int{100, 400, 1600} {
		library := invent(structures)
		b.Run(fmt.Sprint(17*structures, " definitions"), func(b *testing.B) {
			r, _ := train(b, library[:9]).with(library).Recommender(Ranker)
			q := &Query{Definition: library[structures/2].Definitions[12]}
			for q.Body = nil; b.Loop(); {
				r.Recommend(q, 10)
			}
		})
	}
}
