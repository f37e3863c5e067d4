package recipe

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/arcline/syntax"
)

func TestEveryTreebankHasCredit(t *testing.T) {
	for _, name := range append(baseTreebanks(), english) {
		if s := sources[name]; s.credit == "" || s.licence == "" {
			t.Errorf("%s lacks a credit or a licence", name)
		}
	}
}

func TestThinningChangesOnlyRareXPOS(t *testing.T) {
	a, b, c := syntax.Word{UPOS: "NOUN", XPOS: "A"}, syntax.Word{UPOS: "NOUN", XPOS: "B"}, syntax.Word{UPOS: "NOUN", XPOS: "C"}
	plural := syntax.Word{UPOS: "NOUN", XPOS: "D", Feats: "Number=Plur"}
	s := &syntax.Sentence{Words: []syntax.Word{a, a, a, b, b, c, plural}}
	thinTags([]*syntax.Sentence{s}, 2)
	got := ""
	for _, w := range s.Words {
		got += w.XPOS
	}
	if got != "AAABBAD" {
		t.Errorf("XPOS %s", got)
	}
}

func TestMoreLabellingKeepsTheShards(t *testing.T) {
	var all text
	for i := range 20 {
		all.paragraphs = append(all.paragraphs, paragraph{text: strings.Repeat("a", i+1), words: shardWords / 3})
	}
	few, more := all.shards(shardWords+1), all.shards(100*shardWords)
	if len(few) != 2 || len(more) != 5 || !slices.Equal(few, more[:2]) {
		t.Errorf("%q do not begin %q", few, more)
	}
}

func TestTraditionalCopy(t *testing.T) {
	v, err := parseVariants("# kTraditionalVariant only\r\nU+9A6C\tkTraditionalVariant\tU+99AC\r\n", "table")
	if err != nil {
		t.Fatal(err)
	}
	s := &syntax.Sentence{Tokens: []syntax.Token{{Form: "小马"}}, Words: []syntax.Word{{Form: "小马", Lemma: "马"}}}
	c := v.convert(s, rand.New(rand.NewPCG(1, 1)))
	if got := c.Tokens[0].Form + c.Words[0].Form + c.Words[0].Lemma + s.Words[0].Form; got != "小馬小馬馬小马" {
		t.Error(got)
	}
	if _, err := parseVariants("\nU+9A6C\tkTraditionalVariant\thorse", "table"); err == nil || !strings.HasPrefix(err.Error(), "table:2:") {
		t.Errorf("error %v", err)
	}
}

func TestUniDicGivesItsFirstColumn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lex.csv")
	if err := os.WriteFile(path, []byte("山道,1,2,3\r\n\",\",4,5,6\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if forms, err := loadUniDic(path); err != nil || !slices.Equal(forms, []string{"山道", ","}) {
		t.Errorf("got %q, %v", forms, err)
	}
}
