package treebank

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/arcline/syntax"
)

// lexed builds a parsed sentence as the lexer would, from the space before it and then
// each token's text and the space after it. A token with an apostrophe is two words.
func lexed(before string, pieces ...string) *syntax.Sentence {
	s := &syntax.Sentence{SpaceBefore: before, NewParagraph: true, Text: strings.Join(pieces[:len(pieces)-1], "")}
	for at := len(before); len(pieces) > 0; pieces = pieces[2:] {
		t := syntax.Token{Form: strings.Join(strings.Fields(pieces[0]), " "), SpaceAfter: pieces[1], First: len(s.Words) + 1, Start: at, End: at + len(pieces[0])}
		for form := range strings.SplitAfterSeq(t.Form, "'") {
			s.Words = append(s.Words, syntax.Word{Form: form, UPOS: "X", Head: len(s.Words), Deprel: "dep"})
		}
		t.Last, at = len(s.Words), t.End+len(t.SpaceAfter)
		s.Tokens = append(s.Tokens, t)
	}
	s.Words[0].Deprel = "root"
	return s
}

func awkward() *syntax.Sentence {
	return lexed("\t", "l'eau", "", ",", "\u200b", "a|\\\r\n b", "\x00\u00a0\U000E0001", "_", " ", "!", "")
}

func typical() *syntax.Sentence {
	var pieces []string
	for form := range strings.FieldsSeq("The ferry that leaves the northern harbour at seven is usually full of people who work on the island .") {
		pieces = append(pieces, form, " ")
	}
	s := lexed("", pieces...)
	for i := range s.Words {
		w := &s.Words[i]
		w.Lemma, w.UPOS, w.XPOS, w.Feats, w.Deprel = w.Form, "NOUN", "NN", "Number=Sing|Person=3", "nsubj"
	}
	return s
}

func TestAppendDerivesSpacing(t *testing.T) {
	want := tabs(`# newpar
# text = l'eau, a|\ b _ !
1-2·l'eau·_·_·_·_·_·_·_·SpaceAfter=No|SpacesBefore=\t
1·l'·_·X·_·_·0·root·_·_
2·eau·_·X·_·_·1·dep·_·_
3·,·_·X·_·_·2·dep·_·SpacesAfter=\u200B
4·a|\ b·_·X·_·_·3·dep·_·SpacesAfter=\u0000\u00A0\uDB40\uDC01|SpacesInToken=a\p\\\r\n\sb
5·_·_·X·_·_·4·dep·_·Note=x
6·!·_·X·_·_·5·dep·_·Note=y|SpaceAfter=No

`)
	s := awkward()
	s.Words[4].Misc, s.Words[5].Misc = "Note=x", "Note=y"
	if diff := cmp.Diff(want, string(Append(nil, s))); diff != "" {
		t.Error(diff)
	}
}

func TestAppendKeepsSeparatorsOutOfColumns(t *testing.T) {
	s := &syntax.Sentence{Comments: []string{"a\nb"}, Words: []syntax.Word{{Form: "c\td", Lemma: "e\nf", Misc: "g\rh"}}}
	if got, want := string(Append([]byte("\t"), s)), tabs("·# a b\n1·c d·e f·_·_·_·0·_·_·g h\n\n"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// documents writes three documents and an empty one, cut across batches.
func documents(t *testing.T) string {
	var first, second Batch
	own := lexed("", "c", "\n")
	own.Comments = []string{"# sent_id = mine"}
	first.NewDocument("a\nb")
	first.Add(awkward())
	first.NewDocument("empty")
	first.NewDocument("")
	second.Add(lexed("", "a", "\n\n"))
	second.Add(lexed("", "b", "\n"))
	var out strings.Builder
	w := NewWriter(&out)
	err := errors.Join(w.WriteBatch(&first), w.WriteBatch(&second))
	w.NewDocument("last")
	if err := errors.Join(err, w.Write(own), w.Flush()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWriterNumbers(t *testing.T) {
	sentences, errs := readAll(strings.NewReader(documents(t)))
	var got [][]string
	for _, s := range sentences {
		got = append(got, s.Comments)
	}
	want := [][]string{
		{"# newdoc id = a b", "# newpar", "# sent_id = 1", `# text = l'eau, a|\ b _ !`},
		{"# newdoc id = 3", "# sent_id = 2", "# text = a"},
		{"# newpar", "# sent_id = 3", "# text = b"},
		{"# newdoc id = last", "# sent_id = mine", "# newpar", "# text = c"},
	}
	if diff := cmp.Diff(want, got); diff != "" || errs != nil {
		t.Error(diff, errs)
	}
}

func TestOutputPassesTheValidator(t *testing.T) {
	python := os.Getenv("ARCLINE_PYTHON")
	if python == "" {
		t.Skip("set ARCLINE_PYTHON to an interpreter that has udtools")
	}
	path := filepath.Join(t.TempDir(), "out.conllu")
	if err := os.WriteFile(path, []byte(documents(t)), 0o644); err != nil {
		t.Fatal(err)
	}
	const validate = "import sys; from udtools.cli import main; sys.exit(main())"
	if out, err := exec.Command(python, "-c", validate, "--lang", "ud", "--level", "2", path).CombinedOutput(); err != nil || !strings.Contains(string(out), "PASSED") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestWriterDoesNotAllocate(t *testing.T) {
	w, s := NewWriter(io.Discard), awkward()
	if n := testing.AllocsPerRun(100, func() { _ = w.Write(s) }); n > 0 {
		t.Errorf("%v allocations a sentence", n)
	}
}

func TestWriterReportsFailure(t *testing.T) {
	r, pipe := io.Pipe()
	_ = r.Close()
	w := NewWriter(pipe)
	_ = w.Write(awkward())
	if flush, write := w.Flush(), w.Write(awkward()); !errors.Is(flush, io.ErrClosedPipe) || !errors.Is(write, io.ErrClosedPipe) {
		t.Errorf("got %v and %v", flush, write)
	}
}

func FuzzSpacing(f *testing.F) {
	f.Add(" \\s|\\u0041", "\r\n\U000E0100\uFFFD")
	f.Fuzz(func(t *testing.T, before, after string) {
		before, after = strings.ToValidUTF8(before, ""), strings.ToValidUTF8(after, "")
		got, errs := readAll(strings.NewReader(string(Append(nil, lexed(before, "a", after)))))
		if errs != nil || got[0].SpaceBefore != before || got[0].Tokens[0].SpaceAfter != after {
			t.Fatalf("got %q, %v", format(got), errs)
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	s := typical()
	var out []byte
	b.ReportAllocs()
	for b.Loop() {
		out = Append(out[:0], s)
	}
	reportPerWord(b, len(s.Words))
}
