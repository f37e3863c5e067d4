package treebank

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"example.com/arcline/internal/textfile"
	"example.com/arcline/syntax"
)

// rich has every kind of line. A "·" stands for a tab.
var rich = tabs(`# newdoc id = d
#a remark
0.1·so·so·ADV·_·_·_·_·3:advmod·_
1-2·Let's·_·_·_·Typo=Yes·_·_·_·SpacesBefore=\t|SpacesAfter=\s\u00A0
1·Let·let·VERB·VB·Mood=Imp·0·root·0:root·_
2·'s·we·PRON·_·_·1·obj·_·_
2.1·go·go·VERB·_·_·_·_·1:xcomp·_
2.2·now·_·_·_·_·_·_·_·_
3·Hà Nội·Hà Nội·place·_·_·1·GOAL·_·Gloss=city|SpaceAfter=No
4·_·_·SYM·_·_·_·_·_·_

1·#·_·_·_·_·0·_·_·_

`)

func tabs(s string) string { return strings.ReplaceAll(s, "·", "\t") }

func row(id, head string) string { return tabs(id + "·w·_·_·_·_·" + head + "·_·_·_\n") }

func rows(n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(row(fmt.Sprint(i+1), fmt.Sprint(i)))
	}
	return b.String()
}

func readAll(r io.Reader) (sentences []*syntax.Sentence, errs []error) {
	for reader := NewReader(r, "in"); ; {
		switch s, err := reader.Read(); {
		case errors.Is(err, io.EOF):
			return sentences, errs
		case err != nil:
			errs = append(errs, err)
		default:
			sentences = append(sentences, s)
		}
	}
}

func format(sentences []*syntax.Sentence) string {
	var out []byte
	for _, s := range sentences {
		out = Append(out, s)
	}
	return string(out)
}

func TestReadFields(t *testing.T) {
	got, errs := readAll(strings.NewReader(rich))
	if errs != nil {
		t.Fatal(errs)
	}
	const none = syntax.NoHead
	want := []*syntax.Sentence{{
		Line: 1, NewParagraph: true, SpaceBefore: "\t", Comments: []string{"# newdoc id = d", "#a remark"},
		Tokens: []syntax.Token{
			{Form: "Let's", First: 1, Last: 2, SpaceAfter: " \u00a0", Range: &syntax.Word{Form: "Let's", Feats: "Typo=Yes", Head: none, Misc: `SpacesBefore=\t|SpacesAfter=\s\u00A0`}},
			{Form: "Hà Nội", First: 3, Last: 3},
			{Form: "_", First: 4, Last: 4, SpaceAfter: " "},
		},
		Words: []syntax.Word{
			{Form: "Let", Lemma: "let", UPOS: "VERB", XPOS: "VB", Feats: "Mood=Imp", Deprel: "root", Deps: "0:root"},
			{Form: "'s", Lemma: "we", UPOS: "PRON", Head: 1, Deprel: "obj"},
			{Form: "Hà Nội", Lemma: "Hà Nội", UPOS: "place", Head: 1, Deprel: "GOAL", Misc: "Gloss=city|SpaceAfter=No"},
			{Form: "_", Lemma: "_", UPOS: "SYM", Head: none},
		},
		Empty: []syntax.EmptyNode{
			{After: 0, Index: 1, Word: syntax.Word{Form: "so", Lemma: "so", UPOS: "ADV", Head: none, Deps: "3:advmod"}},
			{After: 2, Index: 1, Word: syntax.Word{Form: "go", Lemma: "go", UPOS: "VERB", Head: none, Deps: "1:xcomp"}},
			{After: 2, Index: 2, Word: syntax.Word{Form: "now", Head: none}},
		},
	}, {
		Line: 12, Words: []syntax.Word{{Form: "#"}}, Tokens: []syntax.Token{{Form: "#", First: 1, Last: 1, SpaceAfter: " "}},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestUntidyFilesReadAsClean(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(rich)
	if err != nil {
		t.Fatal(err)
	}
	for name, in := range map[string]string{
		"clean":           rich,
		"CRLF":            strings.ReplaceAll(rich, "\n", "\r\n"),
		"BOM":             "\uFEFF" + rich,
		"joined with BOM": strings.Replace(rich, "\n\n", "\n\n\uFEFF", 1),
		"UTF-16":          utf16,
		"no last newline": strings.TrimSpace(rich),
		"blank lines":     "\n" + strings.ReplaceAll(rich, "\n\n", "\n \t\n\n\u00a0\n"),
		"padded":          strings.ReplaceAll(rich, "\t", "\u00a0\t "),
		"trailing":        strings.ReplaceAll(rich, "_\n", "_ \t\n"),
	} {
		for _, r := range []io.Reader{strings.NewReader(in), iotest.OneByteReader(strings.NewReader(in))} {
			if got, errs := readAll(r); format(got) != rich || errs != nil {
				t.Errorf("%s: got %q, %v", name, format(got), errs)
			}
		}
	}
}

func TestErrorsNameTheLineAndSpareTheRest(t *testing.T) {
	one := row("1", "0")
	comment := "#" + strings.Repeat("c", MaxLineBytes-2) + "\n"
	for _, c := range []struct {
		in    string
		cause error
		line  int
		says  string
	}{
		{one + strings.Replace(row("2", "1"), "\t", " ", 1), ErrColumns, 2, "9 tab-separated columns instead of 10"},
		{"1\tx" + one[1:], ErrColumns, 1, "11 tab"},
		{strings.Replace(one, "w", "", 1), ErrColumns, 1, "FORM is empty"},
		{one + "# next\n" + one, ErrBoundary, 2, "no blank line"},
		{one + one, ErrBoundary, 2, "no blank line"},
		{"# alone\n", ErrBoundary, 1, "no words"},
		{one + row("3", "1"), ErrID, 2, "word 2 was expected"},
		{row("01", "0"), ErrID, 1, `"01"`},
		{row("1-", "_"), ErrID, 1, `"1-"`},
		{row("1-1", "_") + one, ErrID, 1, "two words"},
		{row("1-999999999", "_") + one, ErrID, 1, "has 1"},
		{row("1-2", "_") + one + row("2-3", "_"), ErrID, 3, "overlaps"},
		{one + row("1.2", "_"), ErrID, 2, "1.1"},
		{row("1-2", "_") + row("0.1", "_"), ErrID, 2, "between"},
		{row("1", "-1"), ErrHead, 1, `"-1"`},
		{row("1", "99999999999999999999"), ErrHead, 1, "999"},
		{one + row("2", "3"), ErrHead, 2, "past the last word"},
		{"# ok \uFFFD\n# caf\xe9\n" + one, ErrEncoding, 2, "byte 6 (0xe9)"},
		{"# a\r" + one, ErrEncoding, 1, "carriage return"},
		{"#\x00\n", ErrEncoding, 1, "UTF-16"},
		{"#\n#" + comment + one, ErrTooLarge, 2, "line is longer"},
		{strings.Repeat(comment, 5) + one, ErrTooLarge, 1, "16 MiB"},
		{strings.Repeat("#\n", MaxSentenceLines) + one, ErrTooLarge, 1, "200000 lines"},
	} {
		got, errs := readAll(strings.NewReader(one + "\n" + c.in + "\n" + one))
		if len(got) != 2 || len(errs) != 1 || got[1].Line != strings.Count(c.in, "\n")+4 {
			t.Errorf("%.60q: got %d sentences and %v", c.in, len(got), errs)
			continue
		}
		place := fmt.Sprintf("in:%d: ", c.line+2)
		if msg := errs[0].Error(); !errors.Is(errs[0], c.cause) || !strings.HasPrefix(msg, place) || !strings.Contains(msg, c.says) {
			t.Errorf("%.60q: got %q, want %s%v and %q", c.in, msg, place, c.cause, c.says)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestHugeLineIsNotHeld(t *testing.T) {
	r := NewReader(io.MultiReader(io.LimitReader(endless{}, 16*MaxLineBytes), strings.NewReader("\n\n"+rich)), "in")
	if _, err := r.Read(); !errors.Is(err, ErrTooLarge) {
		t.Fatal(err)
	}
	if s, err := r.Read(); err != nil || s.Line != 3 || cap(r.buf) > 2*MaxLineBytes {
		t.Errorf("got %v, %v with a buffer of %d bytes", s, err, cap(r.buf))
	}
}

func TestLongSentence(t *testing.T) {
	in := rows(100_000) + "\n"
	got, errs := readAll(strings.NewReader(in))
	if errs != nil || format(got) != in || CheckTree(got[0]) != nil {
		t.Errorf("got %d sentences and %v", len(got), errs)
	}
}

func TestBufferedAndFailingInput(t *testing.T) {
	broken := errors.New("broken")
	r := NewReader(io.MultiReader(strings.NewReader(rich+"\n"+row("1", "0")), iotest.ErrReader(broken)), "in")
	for i, want := range []struct {
		buffered bool
		err      error
	}{{false, nil}, {true, nil}, {false, broken}, {true, io.EOF}} {
		buffered := r.Buffered()
		if _, err := r.Read(); buffered != want.buffered || !errors.Is(err, want.err) {
			t.Errorf("read %d: got %v and %v, want %v", i, buffered, err, want)
		}
	}
}

func TestReadFileErrorsNameTheFile(t *testing.T) {
	dir := t.TempDir()
	bad := filepath.Join(dir, "bad.conllu")
	if err := os.WriteFile(bad, []byte("plain text\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{bad, dir, bad + ".gz"} {
		if _, err := ReadFile(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestCheckTree(t *testing.T) {
	for want, heads := range map[string][]int{
		"<nil>":                        {3, 4, 0, 3},
		"word 2 has no HEAD":           {0, syntax.NoHead},
		"outside the sentence":         {0, 3},
		"word 2 is its own HEAD":       {0, 2},
		"words 1 and 3 are both roots": {0, 1, 0},
		"words 3 and 4 are in a cycle": {0, 3, 4, 3},
		"words 1 and 2 are in a cycle": {2, 1},
		"no words":                     {},
	} {
		var s syntax.Sentence
		for _, head := range heads {
			s.Words = append(s.Words, syntax.Word{Head: head})
		}
		if err := CheckTree(&s); !strings.HasSuffix(fmt.Sprint(err), want) || err != nil && !errors.Is(err, ErrTree) {
			t.Errorf("%v: got %v, want %s", heads, err, want)
		}
	}
}

func TestTreebanksRoundTrip(t *testing.T) {
	paths, _ := filepath.Glob("../../shared/treebanks/*.conllu.gz")
	if len(paths) == 0 || testing.Short() {
		t.Skip("needs treebanks in ../shared/treebanks, and no -short")
	}
	for _, path := range paths {
		f, err := textfile.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		want, err := io.ReadAll(f)
		if err != nil || f.Close() != nil {
			t.Fatal(path, err)
		}
		if got, errs := readAll(bytes.NewReader(want)); errs != nil || format(got) != string(want) {
			t.Errorf("%s changed: %v", path, errs)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(rich)
	f.Add("\uFEFF# a\r\n" + rows(3) + " \n1-2")
	f.Fuzz(func(t *testing.T, in string) {
		got, errs := readAll(strings.NewReader(in))
		out := format(got)
		if slow, slowErrs := readAll(iotest.OneByteReader(strings.NewReader(in))); format(slow) != out || fmt.Sprint(slowErrs) != fmt.Sprint(errs) {
			t.Fatalf("the result depends on chunking: %v, %v", errs, slowErrs)
		}
		if again, errs := readAll(strings.NewReader(out)); errs != nil || format(again) != out {
			t.Fatalf("%q does not read back: %v", out, errs)
		}
		for _, s := range got {
			_ = CheckTree(s)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	s := typical()
	in := strings.Repeat(string(Append(nil, s)), 2000)
	b.ReportAllocs()
	for b.Loop() {
		for r := NewReader(strings.NewReader(in), "in"); ; {
			if _, err := r.Read(); err != nil {
				break
			}
		}
	}
	reportPerWord(b, 2000*len(s.Words))
}

func reportPerWord(b *testing.B, words int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*words), "ns/word")
}
