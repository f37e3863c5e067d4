package train_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/arcline"
	"example.com/arcline/syntax"
	"example.com/arcline/train"
)

// invented returns n sentences of a toy language in CoNLL-U. It has a multiword token
// that is no concatenation, a word with a space, lemmas that drop a suffix, and an arc
// that crosses another.
func invented(n int, seed uint64) string {
	rng := rand.New(rand.NewPCG(seed, 0))
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	var b strings.Builder
	for range n {
		id := 0
		word := func(form, lemma, tag string, head int, relation, misc string) {
			id++
			fmt.Fprintf(&b, "%d\t%s\t%s\t%s\t_\t_\t%d\t%s\t_\t%s\n", id, form, lemma, tag, head, relation, misc)
		}
		noun := func(head int, relation, misc string) {
			stem := pick("mol", "tavir", "sen", "kopal", "durn", "bel mar")
			word(stem+pick("", "um"), stem, "NOUN", head, relation, misc)
		}
		word("Ka", "ka", "DET", 2, "det", "_")
		noun(3, "nsubj", "_")
		verb := pick("run", "pel", "gost", "vim")
		word(verb+"et", verb, "VERB", 0, "root", "_")
		switch rng.IntN(3) {
		case 0:
			word("ka", "ka", "DET", 5, "det", "_")
			noun(3, "obj", "SpaceAfter=No")
		case 1:
			b.WriteString("4-5\tzo\t_\t_\t_\t_\t_\t_\t_\t_\n")
			word("ze", "ze", "ADP", 6, "case", "_")
			word("ka", "ka", "DET", 6, "det", "_")
			noun(3, "obl", "SpaceAfter=No")
		default:
			word("ni", "ni", "ADP", 5, "case", "_")
			noun(2, "nmod", "SpaceAfter=No")
		}
		word(".", ".", "PUNCT", 3, "punct", "_")
		b.WriteString("\n")
	}
	return b.String()
}

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t testing.TB, conllu string) []*syntax.Sentence {
	t.Helper()
	sentences, err := train.ReadTreebank(write(t, "in.conllu", conllu))
	if err != nil {
		t.Fatal(err)
	}
	return sentences
}

// small returns options that learn the toy language in a moment.
func small(t testing.TB) train.Options {
	c := train.Default()
	c.Epochs, c.LexerEpochs, c.StepWords = 4, 2, 128
	c.Dropout, c.CubeDropout = 0.1, 0.1 // for so few units
	c.Width, c.Buckets, c.Layers, c.Units, c.TagUnits, c.Wide, c.CubeUnits = 16, 500, 1, 16, 16, 16, 32
	return train.Options{Train: read(t, invented(30, 1)), Dev: read(t, invented(20, 2)), Config: c, Workers: 2}
}

func start(t testing.TB, o train.Options) *train.Trainer {
	t.Helper()
	trainer, err := train.New(o)
	if err != nil {
		t.Fatal(err)
	}
	return trainer
}

func run(t testing.TB, o train.Options) *arcline.Model {
	t.Helper()
	m, err := start(t, o).Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func saved(t testing.TB, m *arcline.Model) string {
	t.Helper()
	var b strings.Builder
	if err := m.Write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// analysis parses text, and returns each word as form/lemma/UPOS/head/relation.
func analysis(t testing.TB, m *arcline.Model, text string) string {
	t.Helper()
	sentences, err := m.Parse(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, s := range sentences {
		for _, w := range s.Words {
			words = append(words, fmt.Sprintf("%s/%s/%s/%d/%s", w.Form, w.Lemma, w.UPOS, w.Head, w.Deprel))
		}
	}
	return strings.Join(words, " ")
}
