package treebank_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/arcline/syntax"
	"example.com/arcline/treebank"
)

const pennTrees = "*x* A notice (with brackets) *x*\n\n" + `( (S
    (NP-SBJ-1 (NNP Ann) (POS 's) (NN cat) )
    (VP (VBD did) (RB n't) (VP (VB eat) (NP (-NONE- *T*-1) )
      (PRN (-LRB- -LRB-) ($ $) (CD 1\/2) (-RRB- -RRB-))))
    (. .) ))
( (X (-NONE- *)) )
(ROOT (S (` + "`` ``" + `) (VB Go) (. !) ('' '')))(NN café)`

func textOf(sentences []*syntax.Sentence) string {
	var b strings.Builder
	for _, s := range sentences {
		for _, t := range s.Tokens {
			b.WriteString(t.Form + t.SpaceAfter)
		}
		b.WriteString("|")
	}
	return b.String()
}

func importText(t *testing.T, name, text string) ([]*syntax.Sentence, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return treebank.Import(path)
}

func TestImportBrackets(t *testing.T) {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	if _, err := io.WriteString(z, pennTrees); err != nil || z.Close() != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"a.mrg": pennTrees, "a.mrg.gz": packed.String(), "windows.txt": "\uFEFF" + strings.ReplaceAll(pennTrees, "\n", "\r\n"),
	} {
		got, err := importText(t, name, text)
		if want := `Ann's cat didn't eat ($1/2). |"Go!" |café |`; err != nil || textOf(got) != want {
			t.Fatalf("%s: got %s, error = %v", name, textOf(got), err)
		}
		if want := (syntax.Word{Form: "(", UPOS: "-LRB-", XPOS: "-LRB-", Head: syntax.NoHead}); got[0].Words[6] != want || got[1].Line != 9 {
			t.Errorf("%s: word %+v, line %d", name, got[0].Words[6], got[1].Line)
		}
	}
	if _, err := importText(t, "cut.gz", packed.String()[:packed.Len()-9]); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("truncated gzip: error = %v", err)
	}
}

func TestImportRestoresOnlyPennText(t *testing.T) {
	const rows = "1\t-LRB-\t_\t-LRB-\t-LRB-\t_\t2\tpunct\t2\tpunct\n2\tGo\t_\tVB\tVB\t_\t0\tROOT\t0\tROOT\n"
	for text, want := range map[string]string{
		rows:                         "(Go |",
		"# text = -LRB- Go\n" + rows: "-LRB- Go |",
	} {
		if got, err := importText(t, "a.conll", text); err != nil || textOf(got) != want {
			t.Errorf("got %s, want %s; error = %v", textOf(got), want, err)
		}
	}
}

func TestPennErrors(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		want error
	}{
		{"(NN a)\n(S (NN b)\n(NN c)", 2, treebank.ErrBrackets},
		{"( (S (NN a))\n( (S (NN b)))", 1, treebank.ErrBrackets},
		{"(NN a)\n)", 2, treebank.ErrBrackets},
		{"(S\n(NP a b))", 2, treebank.ErrBrackets},
		{"(S (NN a)\nb)", 2, treebank.ErrBrackets},
		{"(S a\n(NN b))", 2, treebank.ErrBrackets},
		{"(S\n\n(NN))", 3, treebank.ErrBrackets},
		{"(S\n(NN caf\xe9))", 2, treebank.ErrEncoding},
		{strings.Repeat("(S ", treebank.MaxDepth+1), 1, treebank.ErrTooLarge},
		{"(NN " + strings.Repeat("a", 1<<17), 1, treebank.ErrTooLarge},
	} {
		_, err := importText(t, "a.mrg", c.text)
		if at, ok := errors.AsType[*treebank.Error](err); !ok || at.Line != c.line || !errors.Is(err, c.want) {
			t.Errorf("%.30q: error = %v", c.text, err)
		}
	}
}

func FuzzPennReader(f *testing.F) {
	f.Add(pennTrees)
	f.Fuzz(func(t *testing.T, text string) {
		for r := treebank.NewPennReader(strings.NewReader(text), "in"); ; {
			s, err := r.Read()
			if _, placed := errors.AsType[*treebank.Error](err); placed || errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatal(err)
			}
			back, err := treebank.NewReader(bytes.NewReader(treebank.Append(nil, s)), "out").Read()
			if err != nil || len(back.Words) != len(s.Words) {
				t.Fatalf("%+v does not survive CoNLL-U: %v", s.Words, err)
			}
		}
	})
}

func ExamplePennReader() {
	const tree = "(S (NP (NNS Owls)) (VP (VBP hunt) (NP (-NONE- *))))"
	s, err := treebank.NewPennReader(strings.NewReader(tree), "owls.mrg").Read()
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range s.Words {
		fmt.Println(w.Form, w.XPOS)
	}
	// Output:
	// Owls NNS
	// hunt VBP
}
