package complete

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/mixture"
	"example.com/arcline/internal/modelfile"
)

// project returns files in which each function has names that no other has. Of its 13
// tokens two are unknown, and two can be predicted only by pointing.
func project(seed uint64, n int) (files []File) {
	rng := rand.New(rand.NewPCG(seed, 0))
	for i := range n {
		var text strings.Builder
		for range 12 {
			fmt.Fprintf(&text, "def f%x(v%[2]x):\n    check(v%[2]x)\n    return v%[2]x + 1\n", rng.Uint32(), rng.Uint32())
		}
		files = append(files, File{fmt.Sprintf("part%d/%d.py", i%2, i), text.String()})
	}
	return files
}

func small(kind Kind) Config {
	c := DefaultConfig()
	c.Kind, c.Keys, c.Window, c.Width, c.Hidden, c.Layers, c.Units = kind, 8, 8, 16, 32, 2, 8
	c.Epochs, c.Rate, c.Workers = 2, 0.1, 2
	if kind.counts() {
		c.Keys++ // for the line break
	}
	return c
}

var smallMixture = sync.OnceValues(func() (*Model, error) {
	return Train(context.Background(), project(1, 36), small(Mixture))
})

func trained(t testing.TB) *Model {
	t.Helper()
	m, err := smallMixture()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEveryKindLearnsAndSurvivesSaving(t *testing.T) {
	for _, kind := range Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			if testing.Short() && kind != GRU {
				t.Skip("other tests train the mixture, which shares this kind's concurrent code")
			}
			m, err := Train(t.Context(), project(1, 36), small(kind))
			if err != nil {
				t.Fatal(err)
			}
			s, err := m.Evaluate(t.Context(), project(2, 3), nil)
			if err != nil || s.Tokens != 3*12*13 || s.Unknown != 2.0/13 || s.Known < 0.9 || s.Abs > 11.0/13 || s.MRR < s.Abs {
				t.Errorf("scores %+v, error %v", s, err)
			}
			if kind != NGram && s.Positional < 0.9 {
				t.Errorf("points at %.2f of the names that it has never seen", s.Positional)
			}
			if (m.parts.Ranker != nil) != kind.counts() {
				t.Errorf("ranker: %v", m.parts.Ranker)
			}
			path := filepath.Join(t.TempDir(), "model")
			if err := m.Save(path); err != nil {
				t.Fatal(err)
			}
			if m, err = Load(path); err != nil {
				t.Fatal(err)
			}
			if again, _ := m.Evaluate(t.Context(), project(2, 3), nil); again != s {
				t.Errorf("loaded, it scores %+v, not %+v", again, s)
			}
		})
	}
}

func TestRankingsIgnoreWhatFollows(t *testing.T) {
	f := project(3, 1)[0]
	f.Text += "\nclass a:\n  def b(c, d): # note\n\n    c.d = d + 'e \"f\n  c.e = ( e ,\n)\nx = '''\n  c.d'''"
	whole, part := NewCompleter(trained(t)).predictor, NewCompleter(trained(t)).predictor
	whole.Open(f.Path, f.Text)
	for at, token := range whole.Document.Tokens {
		if whole.Document.IsBreak(whole.Document.IDs[at]) {
			token.Start = whole.Document.Tokens[at-1].End
		}
		part.Open(f.Path, f.Text[:token.Start])
		for _, filter := range []mixture.Filter{{}, {Prefix: "v"}} {
			if got, want := whole.Rank(at, filter), part.Rank(at, filter); !slices.Equal(got, want) {
				t.Fatalf("token %d: %v, but %v without the rest of the file", at, got, want)
			}
		}
	}
}

func TestScoresTellNamesAndTestsApart(t *testing.T) {
	// Of a function's 13 tokens 6 are names and numbers, and 2 of those are new.
	files := append(project(2, 1), File{"tests/a.py", "unheard of"})
	s, err := trained(t).Evaluate(t.Context(), files, nil)
	if err != nil || s.InTests != 2.0/158 || s.NamesOutsideTests != 4.0/6 || s.Names != 48.0/74 || s.OutsideTests != 11.0/13 {
		t.Errorf("scores %+v, error %v", s, err)
	}
	for paths, want := range map[string]bool{
		"a/test/b.py test_a.py a/conftest.py app/tests.py a_test.go a.test.ts a.spec.js __tests__/a.js a_spec.rb ATest.java Tests/a.cs": true,
		"latest.py contest/a.py testing.go a/Attest.java inspect.py _asynctest.py":                                                      false,
	} {
		for path := range strings.FieldsSeq(paths) {
			if testPath.MatchString(path) != want {
				t.Errorf("%s is a test: %v", path, !want)
			}
		}
	}
}

func TestSuggest(t *testing.T) {
	c := NewCompleter(trained(t))
	far := "größe = 1\n" + project(4, 1)[0].Text
	for before, want := range map[string]Suggestion{
		"":                         {Text: "def"},
		"def new(item):\n  ":       {Text: "check"},
		"def new(item):\n  check(": {Text: "item"},
		"def new(item)":            {Text: ":"},
		"def new(item):\n  re":     {Text: "return", Typed: "re"},
		far + "grö":                {Text: "größe", Typed: "grö"},
	} {
		got := c.Suggest("a.py", before)
		if len(got) == 0 || got[0].Text != want.Text || got[0].Typed != want.Typed {
			t.Errorf("after %q: %v, want first %v", before[max(len(before)-30, 0):], got, want)
		}
	}
	for _, before := range []string{"def a(b): # re", "unheard"} {
		if got := c.Suggest("a.py", before); got != nil {
			t.Errorf("after %q: %v, want nothing", before, got)
		}
	}
}

func FuzzSuggest(f *testing.F) {
	f.Add("a = (\xff \t")
	f.Add(") ) /* */\n) ")
	c := NewCompleter(trained(f))
	f.Fuzz(func(t *testing.T, text string) {
		for _, cursor := range []int{len(text) / 2, len(text)} {
			for _, s := range c.suggest(File{"a.c", text}, cursor, nil) {
				if s.Text == "" || strings.ContainsAny(s.Text, "\r\n") || !strings.HasSuffix(text[:cursor], s.Typed) ||
					code.NewPattern(s.Typed).Match(s.Text) == code.NoMatch || !(s.Score >= 0 && s.Score <= 1) {
					t.Fatalf("%+v", s)
				}
			}
		}
	})
}

func TestReplayCountsKeystrokes(t *testing.T) {
	c := NewCompleter(trained(t))
	r := c.Replay(File{"a.py", "def zip(größe): # note\n    check(größe)\n"})
	// def, ):, check and the second größe each save all but one key.
	if r.Characters != 26 || r.Saved != 2+1+4+4 || r.Trained || len(r.Steps[3].Attention) != 3 {
		t.Errorf("%+v", r)
	}
	if !c.Replay(project(1, 1)[0]).Trained {
		t.Error("a training file is not recognised")
	}
}

func TestSplitIsHalfAndHalf(t *testing.T) {
	files := project(1, 9)
	train, test := Split(files, 1)
	if len(train) != 5 || len(test) != 4 || slices.ContainsFunc(test, func(f File) bool { return slices.Contains(train, f) }) {
		t.Errorf("%d and %d files, or some in both", len(train), len(test))
	}
	if other, _ := Split(files, 2); slices.Equal(train, other) {
		t.Error("the seed changes nothing")
	}
}

func TestTrainingIsRepeatable(t *testing.T) {
	m, err := Train(t.Context(), project(1, 36), small(Mixture))
	if err != nil {
		t.Fatal(err)
	}
	saved := func(m *Model) []byte {
		path := filepath.Join(t.TempDir(), "model")
		saveErr := m.Save(path)
		data, err := os.ReadFile(path)
		if err := errors.Join(saveErr, err); err != nil {
			t.Fatal(err)
		}
		return data
	}
	if !slices.Equal(saved(m), saved(trained(t))) {
		t.Error("the models' files differ")
	}
}

func TestTrainingLimits(t *testing.T) {
	c := small(Mixture)
	c.MaxTokens = 200
	if m, err := Train(t.Context(), project(1, 9), c); err != nil || len(m.checksums) != 2 {
		t.Errorf("200 tokens are not two files; error %v", err)
	}
	if m, err := Train(t.Context(), []File{{"a", "word"}}, c); err != nil || NewCompleter(m).Suggest("b", "w")[0].Text != "word" {
		t.Errorf("one token is not learned; error %v", err)
	}
	if _, err := Train(t.Context(), []File{{"a.py", "# only a comment"}}, c); !errors.Is(err, ErrNoCode) {
		t.Errorf("no tokens: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	c.Progress = func(string, float64) { cancel() }
	if _, err := Train(ctx, project(1, 1), c); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestLoadRefusesMismatchedParts(t *testing.T) {
	other, err := Train(t.Context(), []File{{"a", "a b c d e f g h"}}, small(NGram))
	if err != nil {
		t.Fatal(err)
	}
	for name, damage := range map[string]func(*Model){
		"vocabulary": func(m *Model) { m.vocabulary = other.vocabulary },
		"window":     func(m *Model) { m.config.Window++ },
		"kind":       func(m *Model) { m.config.Kind = GRU },
	} {
		m, path := *trained(t), filepath.Join(t.TempDir(), "model")
		damage(&m)
		if err := m.Save(path); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); !errors.Is(err, modelfile.ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestParseLinksNoneOfIt(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", "../cmd/parse").Output()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("the go command is not on the path")
	}
	if found := regexp.MustCompile(`arcline/complete|chroma|go-git`).Find(deps); err != nil || found != nil {
		t.Errorf("parse links %q; error %v", found, err)
	}
}
