package eval

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

// sentence builds one from tokens like "word/head/deprel" and "token=word+word". A "~"
// stands for a space.
func sentence(text string) *syntax.Sentence {
	s := &syntax.Sentence{Line: 7}
	for token := range strings.FieldsSeq(text) {
		form, words, multi := strings.Cut(strings.ReplaceAll(token, "~", " "), "=")
		if !multi {
			words = form
			form, _, _ = strings.Cut(form, "/")
		}
		first := len(s.Words) + 1
		for spec := range strings.SplitSeq(words, "+") {
			w := syntax.Word{Form: spec, Head: syntax.NoHead}
			if f := strings.Split(spec, "/"); len(f) == 3 {
				w = syntax.Word{Form: f[0], Head: int(f[1][0] - '0'), Deprel: f[2]}
			}
			s.Words = append(s.Words, w)
		}
		s.Tokens = append(s.Tokens, syntax.Token{Form: form, First: first, Last: len(s.Words)})
	}
	return s
}

func sentences(text string) (out []*syntax.Sentence) {
	for s := range strings.SplitSeq(text, "|") {
		out = append(out, sentence(s))
	}
	return out
}

func TestWordAlignment(t *testing.T) {
	for _, c := range []struct {
		gold, system string
		want         Count
	}{
		{"sun flower seed", "sunflower seed", Count{1, 3, 2}},
		{"Hà~Nội mưa", "HàNội | mưa", Count{2, 2, 2}},
		{"Au=à+le port", "Au=À+les port", Count{2, 3, 3}},
		{"won't=wo+n't go", "wo n't go", Count{3, 3, 3}},
		{"xy=p+q zw=r+s", "x yzw=q+r+t", Count{2, 4, 4}},
	} {
		got, err := Score(sentences(c.gold), sentences(c.system))
		if got.Words != c.want || got.UAS.Correct != 0 || err != nil {
			t.Errorf("%s against %s: got %v, %v, want %v", c.system, c.gold, got.Words, err, c.want)
		}
		pairs, err := Align(sentences(c.gold), sentences(c.system))
		if len(pairs) != c.want.Gold+c.want.System-c.want.Correct || err != nil {
			t.Errorf("%s against %s: got %d pairs, %v", c.system, c.gold, len(pairs), err)
		}
	}
}

func TestScores(t *testing.T) {
	gold := sentences("the/2/det tide/3/nsubj turned/0/root | wait/0/root here/1/advmod | yes/0/root | no/0/root")
	system := sentences("the/2/amod tide/3/nsubj:pass turned/0/root | wait/0/root here/1/advmod | yes/0/root no/1/conj")
	gold[0].Words[1].Lemma, system[0].Words[2].Lemma = "tide", "turn"
	gold[1].Words[0].Feats, system[1].Words[0].Feats = "Mood=Imp|Style=Coll|VerbForm=Fin", "VerbForm=Fin|Mood=Imp"
	gold[1].Words[1].Feats, gold[2].Words[0].XPOS = "PronType=Dem", "UH"
	of7 := func(n int) Count { return Count{n, 7, 7} }
	want := Scores{
		Tokens: of7(7), Sentences: Count{2, 4, 3}, Words: of7(7),
		UPOS: of7(7), XPOS: of7(6), UFeats: of7(6), AllTags: of7(5), Lemmas: of7(6), UAS: of7(6), LAS: of7(5),
		CLAS: Count{5, 6, 7}, MLAS: Count{3, 6, 7}, BLEX: Count{4, 6, 7}, ExactMatch: Count{1, 4, 3}, Root: Count{3, 4, 3},
	}
	got, err := Score(gold, system)
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	if row := "\nSentences  |     66.67 |     50.00 |     57.14\n"; !strings.Contains(got.String(), row) {
		t.Errorf("no row %q in\n%v", row, got)
	}
}

func TestErrors(t *testing.T) {
	for system, want := range map[string]string{
		"a cafè here": `gold has "café here" in the sentence at line 7, but the system has "cafè here" in the sentence at line 7`,
		"a | café":    `gold has "here" in the sentence at line 7, but the system ends after 2 sentences`,
	} {
		if _, err := Score(sentences("a café here"), sentences(system)); !errors.Is(err, ErrTextsDiffer) || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	broken, huge := sentence("a b"), sentence("a=a"+strings.Repeat("+a", 2000))
	broken.Words = broken.Words[:1]
	for i, s := range []*syntax.Sentence{nil, broken, huge} {
		if _, err := Score([]*syntax.Sentence{s}, []*syntax.Sentence{s}); err == nil {
			t.Errorf("bad sentence %d was scored", i)
		}
	}
}

func pick(r *rand.Rand, values ...string) string { return values[r.IntN(len(values))] }

// invent cuts and annotates text at random, from inventories small enough for two calls
// to agree often.
func invent(r *rand.Rand, text string) (out []*syntax.Sentence) {
	for rest := []rune(text); len(rest) > 0; {
		s := new(syntax.Sentence)
		for len(rest) > 0 && (s.Words == nil || r.IntN(4) > 0) {
			n := min(1+r.IntN(2), len(rest))
			form := strings.TrimSpace(string(rest[:1]) + pick(r, "", "", " ") + string(rest[1:n]))
			forms := []string{form}
			if r.IntN(4) == 0 {
				forms = strings.Split(pick(r, "a", "B", "a b")+pick(r, "+b", "+A+ab", "+ba+a"), "+")
			}
			s.Tokens = append(s.Tokens, syntax.Token{Form: form, First: len(s.Words) + 1, Last: len(s.Words) + len(forms)})
			for _, f := range forms {
				w := syntax.Word{Form: f, Head: max(len(s.Words)-r.IntN(2), min(len(s.Words), 1))}
				relabel(r, &w)
				s.Words = append(s.Words, w)
			}
			rest = rest[n:]
		}
		out = append(out, s)
	}
	return out
}

func relabel(r *rand.Rand, w *syntax.Word) {
	w.Lemma, w.UPOS, w.XPOS = pick(r, "", "a", "b"), pick(r, "NOUN", "NOUN", "ADP"), pick(r, "", "N")
	w.Feats = pick(r, "", "Typo=Yes", "Case=Nom|Number=Sing", "Number=Sing|Case=Nom")
	w.Deprel = pick(r, "nmod", "nmod:poss", "case", "det", "punct")
}

// perturb copies gold, with some words relabelled and some runs of sentences cut afresh.
func perturb(r *rand.Rand, gold []*syntax.Sentence) (out []*syntax.Sentence) {
	for run := range slices.Chunk(gold, 2) {
		var text strings.Builder
		for _, s := range run {
			c := *s
			c.Words = slices.Clone(s.Words)
			relabel(r, &c.Words[r.IntN(len(c.Words))])
			out = append(out, &c)
			for _, t := range s.Tokens {
				text.WriteString(withoutSpaces(t.Form))
			}
		}
		if r.IntN(3) == 0 {
			out = append(out[:len(out)-len(run)], invent(r, text.String())...)
		}
	}
	return out
}

const officialCounts = `
import sys
from udtools import udeval
for name, s in udeval.evaluate(*map(udeval.load_conllu_file, sys.argv[1:])).items():
    print(name, s.correct, s.gold_total, s.system_total)
`

func TestAgreesWithTheOfficialScorer(t *testing.T) {
	python := os.Getenv("ARCLINE_PYTHON")
	if python == "" {
		t.Skip("set ARCLINE_PYTHON to an interpreter that has udtools")
	}
	r := rand.New(rand.NewPCG(1, 2))
	golds := map[string][]*syntax.Sentence{"invented": invent(r, strings.Repeat("abbaab", 3000))}
	paths, _ := filepath.Glob("../../shared/treebanks/*-dev.conllu.gz")
	for _, path := range paths {
		gold, err := treebank.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		golds[filepath.Base(path)] = gold[:min(len(gold), 200)]
	}
	for name, gold := range golds {
		t.Run(name, func(t *testing.T) {
			system := perturb(rand.New(rand.NewPCG(3, 4)), gold)
			out, err := exec.Command(python, "-c", officialCounts, save(t, gold), save(t, system)).CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			scores, err := Score(gold, system)
			if err != nil {
				t.Fatal(err)
			}
			official := strings.Split(strings.ReplaceAll(string(out), "\r", ""), "\n")
			for name, c := range scores.All {
				if line := fmt.Sprint(name, " ", c.Correct, c.Gold, c.System); name != "ExactMatch" && name != "Root" && !slices.Contains(official, line) {
					t.Errorf("%s is not in\n%s", line, out)
				}
			}
		})
	}
}

func save(t *testing.T, sentences []*syntax.Sentence) string {
	var data []byte
	for _, s := range sentences {
		data = treebank.Append(data, s)
	}
	path := filepath.Join(t.TempDir(), "in.conllu")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func BenchmarkScore(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	gold := invent(r, strings.Repeat("abbaab", 5000))
	system := perturb(r, gold)
	var scores Scores
	for b.Loop() {
		scores, _ = Score(gold, system)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*scores.Words.Gold), "ns/word")
}
