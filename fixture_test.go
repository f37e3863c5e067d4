package arcline_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/arcline"
	"example.com/arcline/english"
	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

func englishModel(t testing.TB) *arcline.Model {
	t.Helper()
	m, err := english.Model()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// prose returns at least size bytes of paragraphs, always the same.
func prose(size int) string {
	subjects := []string{"The harbour master", "My neighbour's daughter", "Nobody", "Zoë", "A café in Århus", "We"}
	verbs := []string{"didn't paint", "sold", "has never seen", "will repair", "can't find", "described"}
	objects := []string{"the old ferry", "three \"green\" doors", "it", "a map (with notes)", "https://example.com/a-b", "the long-awaited report"}
	ends := []string{". ", ". ", "! ", "?\n", ".\n\n", ".\r\n\r\n"}
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string) string { return from[rng.IntN(len(from))] }
	var b strings.Builder
	for b.Len() < size {
		fmt.Fprintf(&b, "%s %s %s in %d%s", pick(subjects), pick(verbs), pick(objects), 1900+rng.IntN(125), pick(ends))
	}
	return b.String()
}

func text(s string) arcline.Source { return arcline.Reader("in", strings.NewReader(s)) }

// copied returns what a stream of the English model writes, and what it reports.
func copied(t testing.TB, s arcline.Stream, sources ...arcline.Source) (output string, reports []string) {
	t.Helper()
	s.Model, s.Report = englishModel(t), func(err error) { reports = append(reports, err.Error()) }
	var out strings.Builder
	if err := s.Copy(t.Context(), &out, sources...); err != nil {
		t.Fatal(err)
	}
	return out.String(), reports
}

// readTrees reads CoNLL-U in which each sentence must be a tree.
func readTrees(t testing.TB, conllu string) []*syntax.Sentence {
	t.Helper()
	var sentences []*syntax.Sentence
	for r := treebank.NewReader(strings.NewReader(conllu), "output"); ; {
		s, err := r.Read()
		if err == io.EOF { //nolint:errorlint // Read returns it bare
			return sentences
		}
		if err == nil {
			err = treebank.CheckTree(s)
		}
		if err != nil {
			t.Fatalf("%v in\n%.2000s", err, conllu)
		}
		sentences = append(sentences, s)
	}
}

func forms(s *syntax.Sentence) string {
	var all []string
	for _, w := range s.Words {
		all = append(all, w.Form)
	}
	return strings.Join(all, "|")
}
