package code

import (
	"path/filepath"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// A region is a kind of comment or string.
type region struct {
	open, close string
	comment     bool
	multiline   bool
	spaced      bool // opens only after white space, as # does in a shell
	docstring   bool // is a comment when it starts a line
	raw         bool // a backslash escapes nothing
}

// A dialect lists a language's regions by their first byte.
type dialect [256][]region

// possible lists the regions that languages have, each before those whose opening is a
// prefix of its own.
var possible = []region{
	{open: "/*", close: "*/", comment: true}, {open: "(*", close: "*)", comment: true},
	{open: "{-", close: "-}", comment: true}, {open: "<!--", close: "-->", comment: true},
	{open: "--[[", close: "]]", comment: true}, {open: "#=", close: "=#", comment: true},
	{open: "#|", close: "|#", comment: true}, {open: "<#", close: "#>", comment: true},
	{open: "=begin", close: "\n=end", comment: true},
	{open: "//", comment: true}, {open: "#", comment: true}, {open: "--", comment: true},
	{open: ";", comment: true}, {open: "%", comment: true}, {open: "!", comment: true}, {open: "'", comment: true},
	{open: `"""`, close: `"""`, docstring: true}, {open: "'''", close: "'''", docstring: true},
	{open: `"`, close: `"`}, {open: "'", close: "'"}, {open: "`", close: "`"},
}

// TypeOf returns the part of a file's path that tells its language: the extension, or the
// name if that says more. The result is itself a name of that type.
func TypeOf(path string) string {
	name := filepath.Base(path)
	if ext := filepath.Ext(name); ext != "" && name != "CMakeLists.txt" {
		return "file" + ext
	}
	return name
}

// lexerOf returns Chroma's lexer for a type, or nil. An extension's case matters only
// where Chroma tells the two apart.
func lexerOf(name string) chroma.Lexer {
	if lexer := lexers.Match(name); lexer != nil {
		return lexer
	}
	return lexers.Match(strings.ToLower(name))
}

var dialects sync.Map // by type

// dialectOf finds a file's regions by trying each possible one on Chroma's lexer for it.
// Running that lexer on the file itself would take far longer than a keystroke allows.
func dialectOf(path string) *dialect {
	name := TypeOf(path)
	if d, ok := dialects.Load(name); ok {
		return d.(*dialect)
	}
	d := &dialect{}
	if lexer := lexerOf(name); lexer != nil {
		for _, r := range possible {
			if r, ok := probe(chroma.Coalesce(lexer), r); ok {
				d[r.open[0]] = append(d[r.open[0]], r)
			}
		}
	}
	dialects.Store(name, d)
	return d
}

// probe reports whether a lexer knows r, and fills in how it behaves.
func probe(lexer chroma.Lexer, r region) (region, bool) {
	typeOf := func(before, after string) chroma.TokenType {
		const word = "zq"
		tokens, _ := chroma.Tokenise(lexer, nil, before+word+after+"\n") // a failure leaves no tokens
		for _, t := range tokens {
			if strings.Contains(t.Value, word) {
				return t.Type
			}
		}
		return chroma.None
	}
	inside := func(before, after string) bool {
		t := typeOf(before, after)
		if r.comment {
			return t.InCategory(chroma.Comment) && !t.InSubCategory(chroma.CommentPreproc)
		}
		return t.InSubCategory(chroma.String)
	}
	switch {
	case r.close == "":
		r.spaced = !inside("x"+r.open+" ", "")
		return r, inside(r.open+" ", "")
	case r.comment:
		r.multiline = true
		return r, inside(r.open+" a\n", " "+r.close)
	}
	// A lone quote mark is often a prime or an apostrophe, so it reaches only to the end of its line.
	r.multiline = len(r.open) > 1 || r.open == "`"
	r.raw = !inside("x = "+r.open+`\`+r.close[:1]+" ", r.close) && r.open != "'"
	if len(r.open) > 1 {
		return r, inside("x = "+r.open+"a "+r.open[:1]+" ", " "+r.close)
	}
	return r, inside("x = "+r.open+"a ", r.close)
}
