package agda

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// shapes returns a folder with the pages of Tiny.Shapes.
func shapes(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("agda"); err != nil {
		t.Skip("agda is not installed")
	}
	dir, pages := t.TempDir(), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../testdata/library")); err != nil {
		t.Fatal(err)
	}
	s, err := readSource(filepath.Join(dir, "Tiny", "Shapes.agda"))
	if err == nil {
		err = Program{}.writePages(t.Context(), s, []string{s.root}, pages)
	}
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func TestEachFormOfDeclaration(t *testing.T) {
	library, err := ReadPages(shapes(t))
	if err != nil {
		t.Fatal(err)
	}
	m := library[len(library)-1]
	var got strings.Builder
	for _, d := range m.Definitions {
		fmt.Fprintln(&got, d.Line, d.Kind, d.Path, d.Private, d.Type, d.Body, d.Imports)
	}
	const want = `7 record Pair false ((A : Set) : Set) () []
8 constructor pair false () () []
10 field Pair.first false (A) () []
10 field Pair.second false (A) () []
12 function Pair.swapped false (A) ((S.Pair.swapped = S.Pair.second)) []
17 function Inner.hidden true () ((S.Inner.hidden = B.false)) []
20 function Inner.flip false (B.Bool → B.Bool) ((S.Inner.flip x with x) (... | B.true = S.Inner.hidden) (... | _ = local (where) (import Agda.Builtin.Unit) (local : B.Bool) (local = b))) [Agda.Builtin.Unit]
29 postulate oracle false (({} A : Set) → S.Pair A) () []
31 function _ false (B.Bool) ((_ = B.true)) []
35 function ping false (B.Bool → B.Bool) ((S.ping B.true = S.pong B.false) (S.ping _ = B.true)) []
39 function pong false (B.Bool → B.Bool) ((S.pong B.true = S.ping B.false) (S.pong _ = B.false)) []
43 function on false () ((S.on = B.true)) []
43 function off false () ((S.off = B.false)) []
`
	short := strings.NewReplacer("Agda.Builtin.Bool.", "B.", "Tiny.Shapes.", "S.")
	if got := short.Replace(got.String()); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	imports := []Import{{Module: "Agda.Builtin.Bool", Line: 5, Open: true, Using: []string{"Bool", "true"}, Hiding: []string{"false"}}}
	if !reflect.DeepEqual(m.Imports, imports) {
		t.Errorf("imports are %+v", m.Imports)
	}
}

func TestLineEndsAndByteOrderMarkChangeNothing(t *testing.T) {
	pages := shapes(t)
	want, err := ReadPages(pages)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(pages, "Tiny.Shapes.html")
	page, _ := os.ReadFile(path)
	if err := os.WriteFile(path, append([]byte("\uFEFF"), bytes.ReplaceAll(page, []byte("\n"), []byte("\r\n"))...), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadPages(pages); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the library differs; error %v", err)
	}
}

func TestVariantKeepsOptionsFirst(t *testing.T) {
	for text, want := range map[string]string{
		"{-# OPTIONS --safe #-}\nmodule X.A where\n": "{-# OPTIONS --safe #-}\nimport M\nmodule X.B where\n",
		"{-# OPTIONS --safe #-}\nx = ?\n":            "{-# OPTIONS --safe #-}\nimport M\nx = ?\n",
		"\uFEFFmodule A where\r\n":                   "\uFEFFimport M\nmodule B where\r\n",
	} {
		path := filepath.Join(t.TempDir(), "A.agda")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if s, err := readSource(path); err != nil || s.variant("B", []string{"M"}) != want {
			t.Errorf("%q: wrong variant; error %v", text, err)
		}
	}
}

func TestGuessArguments(t *testing.T) {
	for _, c := range [][3]string{
		{"(m n : N) → m + n ≡ n + m", "a + (b + c) ≡ b + c + a", " (a) (b + c)"},
		{"{m : N} (n : N) → n ≤ m → f n ≤ m", "f (g x) ≤ y", " (g x) ?"},
		{"(m n : N) → m + n ≡ n + m", "a + b ≡ a + b", ""},
	} {
		if got := strings.Join(guessArguments(c[0], c[1]), ";"); got != c[2] {
			t.Errorf("%s for %s: got %q", c[0], c[1], got)
		}
	}
}

func FuzzPage(f *testing.F) {
	f.Add(`<pre class="Agda"><a id="1" href="A.html#1" class="Function">f</a> <a class="Symbol">:</a> <a class="Symbol">({)</a>
<a href="A.html#1" class="Function">f</a> <a class="Symbol">=</a> <a class="Hole">?</a>
<a class="Keyword">open</a> <a class="Keyword">import</a> <a class="Keyword">record</a> <a class="Keyword">where</a></pre>`)
	f.Fuzz(func(t *testing.T, page string) {
		tokens, err := scan(strings.NewReader(page), "A")
		if err != nil {
			return
		}
		l := links{map[string]string{}, map[string]string{}}
		m := parse("A", tokens, l)
		l.resolve(m)
		for _, d := range m.Definitions {
			var back Expr
			text, _ := d.Body.MarshalText()
			if err := back.UnmarshalText(text); err != nil || !slices.Equal(back, d.Body) {
				t.Errorf("%v came back as %v", d.Body, back)
			}
		}
	})
}

func ExampleExpr() {
	e := ParseExpr("{A : Set} → (A → A) → List A")
	fmt.Println(e)
	fmt.Println(e.Conclusion())
	fmt.Println(e.Prefix(0.25))
	// Output:
	// (({} A : Set) → (A → A) → List A)
	// (List A)
	// (({} A))
}
