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

	"github.com/google/go-cmp/cmp"
)

// sources returns a copy of the test library.
func sources(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("agda"); err != nil {
		t.Skip("agda is not installed")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../testdata/library")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// shapes returns a folder with the pages of Tiny.Shapes.
func shapes(t *testing.T) string {
	t.Helper()
	dir, pages := sources(t), t.TempDir()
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

// open opens a module with a hole, which imports the whole test library.
func open(t *testing.T, dir, text string, known Library) *File {
	t.Helper()
	path := filepath.Join(dir, "Work.agda")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := Program{}.Open(t.Context(), path, 7, func() Library { return known })
	if err != nil || f.Refusal != nil {
		t.Fatal(err, f)
	}
	return f
}

const work = `module Work where
import Tiny.Shapes
import Tiny.Sums
open import Tiny.Equality
open import Tiny.Nat renaming (_+_ to _⊕_) -- 𝔸 is one character
swap : ∀ n → n ⊕ zero ≡ n
swap n = {! n !}
old = swap
{-# WARNING_ON_USAGE old "Warning: old was deprecated.
Please use swap instead." #-}
`

func TestHighlightingReadsAsPagesDo(t *testing.T) {
	dir := sources(t)
	f := open(t, dir, work, nil)
	_, want, err := Program{}.ReadFile(t.Context(), filepath.Join(dir, "Work.agda"))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, f.Changed); diff != "" {
		t.Errorf("(-pages +highlighting):\n%s", diff)
	}
	if f.Goal != "n ⊕ zero ≡ n" || !slices.Equal(f.Context, []string{"n : Nat"}) {
		t.Errorf("the goal is %q in %q", f.Goal, f.Context)
	}
	if got := f.Module.Definitions[1].Deprecated; got != "old was deprecated. Please use swap instead." {
		t.Errorf("the warning is %q", got)
	}

	// Only what differs from the known library is read, and it links to the rest.
	known := slices.Clone(want)
	i := slices.IndexFunc(known, func(m *Module) bool { return m.Name == "Tiny.Nat" })
	known[i] = &Module{Name: known[i].Name, Digest: "of another text"}
	again := open(t, dir, strings.ReplaceAll(work, "\n", "\r\n"), known)
	if diff := cmp.Diff(Library{want[i], f.Module}, again.Changed); diff != "" {
		t.Error(diff)
	}
}

func TestForesterFilesAreSources(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "A.lagda.tree"), []byte("\\agda{\nmodule X.A where\n}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if found, err := findSources(dir); err != nil || len(found) != 1 || found[0].module != "X.A" {
		t.Errorf("found %v; error %v", found, err)
	}
}

func TestFitsAnything(t *testing.T) {
	for typ, want := range map[string]bool{
		"{A : Set} {x y : A} → x ≡ y → y ≡ x":                   true,
		"{A : Set} (P : A → Set) {x y : A} → x ≡ y → P x → P y": true,
		"(R : Rel A) {x y : A} → R x y → (R IsRelatedTo x) y":   true,
		"(f : A → B) {x y : A} → x ≡ y → f x ≡ f y":             false,
		"(m n : N) → m + n ≡ n + m":                             false,
		"(n : N) → zero ≤ n":                                    false,
		"N → N":                                                 false,
	} {
		if fitsAnything(typ) != want {
			t.Errorf("%s: got %v", typ, !want)
		}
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
		c, err := scan(strings.NewReader(page), "A")
		if err != nil {
			return
		}
		l := newLinks()
		m := parse("A", c, l)
		l.resolve(Library{m}, nil)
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
