package segmenter

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"example.com/arcline/corpus"
	"example.com/arcline/internal/modelfile"
	"example.com/arcline/syntax"
)

func mustTrain(t *testing.T, sentences []*syntax.Sentence, c Config, o Options) *Model {
	t.Helper()
	m, err := Train(t.Context(), sentences, nil, c, o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func briefConfig() Config {
	c := tinyConfig()
	c.Epochs, c.MinTokens = 3, 0
	return c
}

func TestScriptWithoutSpaces(t *testing.T) {
	sentences := toyTreebank(60, "|", "我们/他/老师", "喜欢/看/没有", "电影/书/Go", "。")
	for _, s := range sentences {
		s.Tokens[len(s.Tokens)-1].SpaceAfter = ""
	}
	m := mustTrain(t, sentences, tinyConfig(), Options{})
	got := show(segment(m, "老师看电影。他喜欢Go。"))
	if want := "老师|看|电影|。 / 他|喜欢|Go|。"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	line := strings.Repeat("老师看电影。", 4)
	if got, want := show(segment(m, line+"老\n师看电影。")), show(segment(m, line+"老师看电影。")); got != want {
		t.Errorf("a word across a line end gives %s, want %s", got, want)
	}
}

func TestListedWordsAreFoundUnseen(t *testing.T) {
	// Any letter may stand anywhere in a word, so only the list can tell where one ends.
	rng, words := rand.New(rand.NewPCG(1, 2)), make([]string, 1000)
	for i := range words {
		for range 2 + i%2 {
			words[i] += string(rune('一' + rng.IntN(400)))
		}
	}
	seen := strings.Join(words[4:], "/")
	sentences := toyTreebank(150, "|", seen, seen, seen, seen, "。")
	var m Model
	if err := modelfile.Decode(saved(t, mustTrain(t, sentences, tinyConfig(), Options{Words: words})), "lexer", m.Visit); err != nil {
		t.Fatal(err)
	}
	for _, unseen := range [][]string{{words[0], words[1], words[2], words[3]}, {words[3], words[1], words[0], words[2]}} {
		if got, want := show(segment(&m, strings.Join(unseen, "")+"。")), strings.Join(unseen, "|")+"|。"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if _, err := Train(t.Context(), english(20), nil, briefConfig(), Options{Words: words}); err == nil {
		t.Error("a list that cannot serve was accepted")
	}
}

func TestTreebankWithoutSpaceAfter(t *testing.T) {
	sentences := toyTreebank(20, " ", "Học_sinh/Tôi/Bác_sĩ", "mua/yêu_thích", "sách/cà_phê", ".")
	got := show(segment(mustTrain(t, sentences, tinyConfig(), Options{}), "Tôi mua cà phê. Bác sĩ mua sách ."))
	if want := "Tôi|mua|cà phê|. / Bác sĩ|mua|sách|."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTrainingIsDeterministic(t *testing.T) {
	run := func(seed uint64) []byte {
		return saved(t, mustTrain(t, english(20), briefConfig(), Options{Seed: seed, Workers: 3}))
	}
	if first := run(1); !bytes.Equal(first, run(1)) || bytes.Equal(first, run(2)) {
		t.Error("the seed does not fix the model")
	}
}

func TestFineTuningKeepsWhatWasKnown(t *testing.T) {
	sentences := toyTreebank(40, " ", "We/They", "saw/fed", "du=de+le/the", "hens|./owls|!")
	c := briefConfig()
	c.Epochs = 8
	got := show(segment(mustTrain(t, sentences, c, Options{From: toyModel()}), "We didn't see du hens."))
	if want := "We|did|n't|see|de|le|hens|."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExtraSentencesAreLearned(t *testing.T) {
	extra := func() []*syntax.Sentence { return toyTreebank(200, " ", "We saw", "e-cats/the", "x|-|rays|./hens|.") }
	got := show(segment(mustTrain(t, english(100), briefConfig(), Options{Extra: extra}), "We saw e-cats x-rays."))
	if want := "We|saw|e-cats|x|-|rays|."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCancellingKeepsTheBestEpoch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last Progress
	m, err := Train(ctx, english(200), english(30), briefConfig(), Options{Progress: func(p Progress) {
		if last = p; p.EpochEnd {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || !m.Trained() || last.Epoch != 1 || last.Words == 0 {
		t.Errorf("error %v, trained %t, after %+v", err, m.Trained(), last)
	}
}

func TestTrainRefusesWhatCannotWork(t *testing.T) {
	_, noText := Train(t.Context(), []*syntax.Sentence{{}}, nil, briefConfig(), Options{})
	_, noConfig := Train(t.Context(), english(5), nil, Config{}, Options{})
	_, noModel := Train(t.Context(), english(5), nil, briefConfig(), Options{From: &Model{}})
	if noText == nil || noConfig == nil || noModel == nil {
		t.Errorf("got errors %v, %v, %v", noText, noConfig, noModel)
	}
}

// A blank line or an empty token in a training text would teach what Segment never sees.
func TestAugmenterMakesWellFormedBlocks(t *testing.T) {
	sentences := append(english(40), sentence("!"), sentence("Hello ... well -- yes"), sentence("( a )"))
	rng := rand.New(rand.NewPCG(1, 1))
	a := newAugmenter(sentences, corpus.Counts{"hen": 1}, nil, rng)
	a.rare, a.garbling = []string{"quince"}, 0.3
	for range 200 {
		for rest := groups(sentences, rng); len(rest) > 0; {
			var p paragraph
			p, rest = a.typeset(rest)
			for token := range p.all {
				if token.form == "" || strings.TrimSpace(token.gap) != "" {
					t.Fatalf("piece %+v in %q", token, p.text())
				}
			}
			if len(blocksOf(p.text())) != 1 {
				t.Fatalf("%q is not one block", p.text())
			}
		}
	}
}

func TestGarblingKeepsPunctuationAndCapitals(t *testing.T) {
	a := &augmenter{rng: rand.New(rand.NewPCG(1, 1)), rare: []string{"oo"}, garbling: 1}
	form := regexp.MustCompile(`^(We|Oo) (saw|oo) 3 (hens|oo)\.`)
	seen := map[string]bool{}
	for range 100 {
		text := a.garble(newParagraph([]*syntax.Sentence{sentence("We saw 3 hens|.")})).text()
		if seen[text] = true; !form.MatchString(text) {
			t.Fatalf("got %q", text)
		}
	}
	if len(seen) != 8 {
		t.Errorf("got %d of the 8 ways: %v", len(seen), seen)
	}
}
