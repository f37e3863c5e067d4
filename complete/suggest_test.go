package complete

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestLineBreaks(t *testing.T) {
	for _, l := range []struct{ path, source, lineEnd, newLine, first string }{
		{"a.py", "import os\nimport sys\nclass C%d:\n    def close(self):\n        if os.path:\n            os.close(os.sep)\n",
			"class D:\n    def close(self):", "import os\n", "import"},
		{"a.go", "func f%d() {\n\tif a.b {\n\t\tx := a\n\t\treturn a.b + a.c\n\t}\n}\n", "func g() {", "func g() {\n\tx := a // note\n\t", "return"},
		{"a.c", "int f%d(void) {\n\tint n;\n\treturn n;\n}\n", "int g(void) {\n\tint n;", "int g(void) {\n\tint n;\n\n\t", "return"},
	} {
		// Two files are too few for a ranker.
		for _, n := range []int{2, 200} {
			var files []File
			for i := range n {
				files = append(files, File{fmt.Sprint(i, l.path), fmt.Sprintf(l.source+l.source, i, i+n)})
			}
			c := NewCompleter(counted(t, files...))
			for _, ending := range []string{"\n", "\r\n", "\r"} {
				if got := c.Suggest(l.path, strings.ReplaceAll(l.lineEnd, "\n", ending)); len(got) > 0 {
					t.Errorf("%d files, after %q: %v, want nothing", n, l.lineEnd, got)
				}
				if got := c.Suggest(l.path, strings.ReplaceAll(l.newLine, "\n", ending)); len(got) == 0 || got[0].Text != l.first {
					t.Errorf("%d files, after %q: %v, want first %s", n, l.newLine, got, l.first)
				}
			}
		}
	}
}

func TestLooseMatches(t *testing.T) {
	source := "node.Children\nnode.Children\nchip = getChildNodes(Größe, MAX_SIZE)\n"
	var crowd string
	for i := range 30 {
		crowd += fmt.Sprintln("chip" + fmt.Sprint(i))
	}
	c := NewCompleter(counted(t, File{"a.go", source}))
	for before, want := range map[string][]string{
		"node.chi": {"chip", "Children", "getChildNodes"}, "node.Chi": {"Children", "chip", "getChildNodes"},
		"gcn": {"getChildNodes"}, "grÖ": {"Größe"}, "maxsi": {"MAX_SIZE"}, "chldrn": {"Children"}, "hild": nil,
	} {
		var got []string
		for _, s := range c.Suggest("b.go", before) {
			got = append(got, s.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("after %q: %v, want %v", before, got, want)
		}
	}
	if got := c.Suggest("b.go", crowd+"node.chi"); len(got) != 16 || got[14].Text != "Children" || got[14].Typed != "chi" {
		t.Errorf("exact prefixes leave no room: %v", got)
	}
}

func TestEditsGiveWhatAFreshStartDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"", "\n", "\n\n  ", "\r\n", "'", `"""`, "r", "#", "(", ")", " name", " v", "=", project(5, 1)[0].Text}
	used, text := NewCompleter(trained(t)), strings.Repeat(project(6, 1)[0].Text, 5)
	for range 150 {
		at := rng.IntN(len(text))
		text = text[:at] + pieces[rng.IntN(len(pieces))] + text[min(at+rng.IntN(3), len(text)):]
		cursor, fresh := min(at+rng.IntN(600), len(text)), NewCompleter(trained(t))
		got, want := used.suggest(File{"a.py", text}, cursor, nil), fresh.suggest(File{"a.py", text}, cursor, nil)
		a, b := &used.predictor.Document, &fresh.predictor.Document
		if !slices.Equal(got, want) || !slices.Equal(a.Tokens, b.Tokens) || !slices.Equal(a.IDs, b.IDs) || !slices.Equal(a.Previous, b.Previous) {
			t.Fatalf("after %q: %v, want %v", text[:cursor], got, want)
		}
	}
}
