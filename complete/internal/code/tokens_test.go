package code

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func texts(path, text string) (all []string) {
	tokens, _ := Cut(nil, path, text)
	for _, t := range tokens {
		all = append(all, text[t.Start:t.End])
	}
	return all
}

func TestCut(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.c", "for (i = 0; i < n; i++) {\n}", "for·(·i·=·0·;·i·<·n·;·i·++) {·}"},
		{"a.c", "#include <a.h> // no\nx /* no\nno */ y--;", "#·include·<·a·.·h·>·x·y·--;"},
		{"a.h", `s = "a\"// b"; c = '"'; // no`, `s·= "·a·\"//·b·";·c·= '"';`},
		{"a.py", "def f():\n  r'''no\n  no'''\n  x = a // 2 # no\n  y = '''a\n# b'''", "def·f·():·x·=·a·//·2·y·= '''·a·#·b·'''"},
		{"a.py", "\"\"\"no\"\"\"\nx = '#' + \"#\" # no", `x·= '#' + "#"`},
		{"a.go", "s := `a\\` // no\nt := `\n// b`; c := '\"' // no", "s·:= `·a·\\`·t·:= `·//·b·`;·c·:= '\"'"},
		{"a.rs", "fn f<'a>(x: &'a T, y: &'a T) // no\n#[b]", "fn·f·<'·a·>(·x·: &'·a·T·,·y·: &'·a·T·)·#[·b·]"},
		{"a.js", "a = `x\n// y` // no\n/* no */ !b % c; d", "a·= `·x·//·y·`·!·b·%·c·;·d"},
		{"A.java", "int a; // no\n/** no */ b", "int·a·;·b"},
		{"a.swift", "let a // no\n/* no */ b", "let·a·b"},
		{"a.jl", "a #= no\nno =# b # no", "a·b"},
		{"a.rb", "a # no\n=begin\nno\n=end\nb", "a·b"},
		{"a.php", "$a; // no\n$b; # no", "$·a·;·$·b·;"},
		{"a.sh", "echo $# ${#a} # no", "echo·$# ${#·a·}"},
		{"a.lua", "a = #b -- no\n--[[ no\nno ]] c", "a·= #·b·c"},
		{"a.hs", "f x' = 1 -- no\n{- no\n-} g", "f·x·' =·1·g"},
		{"a.sql", "select '--' -- no", "select·'--'"},
		{"a.lisp", "(a 'b) ; no", "(·a·'·b·)"},
		{"a.html", "<p><!-- no -->a", "<·p·>·a"},
		{"A.PY", "a # no", "a"},
		{"Makefile", "a: b # no", "a·:·b"},
		{"a.unheard-of", "a # b // c", "a·#·b·//·c"},
		{"a.py", "\ufeffgrößé\u00a0= 名前_1 + '😀'", "größé·=·名前_1·+ '😀'"},
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			if got := strings.Join(texts(c.path, strings.ReplaceAll(c.text, "\n", ending)), "·"); got != c.want {
				t.Errorf("%s, lines ending %q:\n got %s\nwant %s", c.path, ending, got, c.want)
			}
		}
	}
}

func TestInComment(t *testing.T) {
	for text, want := range map[string]bool{"a # b": true, "a # b\n": false, `"""a`: true, `"""a"""`: false, `x = "a`: false} {
		if _, got := Cut(nil, "a.py", text); got.InComment != want {
			t.Errorf("%q: %v, want %v", text, got, want)
		}
	}
}

func TestBrackets(t *testing.T) {
	for _, c := range []struct {
		text string
		top  int
		fits bool
	}{{"([", 2, true}, {"([])", 0, true}, {`(")`, 4, true}, {`("\")")`, 0, true}, {"(]", 0, false}} {
		if b, fits := Brackets(0).After(c.text); b.Top() != c.top || fits != c.fits {
			t.Errorf("%s leaves %d and %v, want %d and %v", c.text, b.Top(), fits, c.top, c.fits)
		}
	}
}

func TestDocument(t *testing.T) {
	var d Document
	v := NewVocabulary(map[string]int{"a": 1, "b": 2})
	d.Read(v, "a.c", "z y")
	d.Read(v, "a.c", "a x b x a")
	if !slices.Equal(d.IDs, []int32{1, 2, 0, 2, 1}) || !slices.Equal(d.Previous, []int32{None, None, None, 1, 0}) || d.Text(2) != "x" {
		t.Errorf("IDs %v, Previous %v", d.IDs, d.Previous)
	}
}

func TestLines(t *testing.T) {
	var d Document
	v := NewVocabulary(map[string]int{Break: 1})
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		d.Read(v, "a.py", strings.ReplaceAll("\na b # no\n  # no\n  'c\n \nd\n ", "\n", ending))
		var got []string
		for at, token := range d.Tokens {
			got = append(got, fmt.Sprintf("%q %v %v %v %v", d.Text(d.IDs[at]), token.Indent, token.Apart, token.Quoted, d.Spaced(at)))
		}
		if want := []string{
			`"a" 0 true false false`, `"b" 0 false false true`, `"\r" 0 false false false`, `"'" 2 false false false`, `"c" 0 false true false`,
			`"\r" 0 true false false`, `"d" 0 true false false`, `"\r" 0 false false false`,
		}; !slices.Equal(got, want) {
			t.Errorf("lines ending %q: %q", ending, got)
		}
	}
}

func FuzzCut(f *testing.F) {
	f.Add("r'''a\\")
	f.Add("a /* b */ + \"\xff\\\r\n\" # c")
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.py", "a.c", "a.sh"} {
			tokens, _ := Cut(nil, path, text)
			end := int32(0)
			for _, token := range tokens {
				if token.Start < end || token.End <= token.Start || strings.ContainsAny(text[token.Start:token.End], "\r\n") {
					t.Fatalf("%s: bad token %v", path, token)
				}
				end = token.End
			}
		}
	})
}
