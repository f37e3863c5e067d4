package code

import (
	"strings"
	"testing"
)

func TestKeywords(t *testing.T) {
	var k Keywords
	for _, c := range []struct{ path, keywords, names string }{
		{"a.py", "False None True and as assert async await break class continue def del elif else except finally for " +
			"from global if import in is lambda nonlocal not or pass raise return try while with yield", "self len print os type define 1"},
		{"a.go", "func package import if range return nil struct", "err len def self"},
		{"a.c", "if static struct int return sizeof", "size NULL func"},
		{"a.js", "function const await of typeof", "require def"},
		{"a.unheard-of", "", "if"},
	} {
		for words, want := range map[string]bool{c.keywords: true, c.names: false} {
			for word := range strings.FieldsSeq(words) {
				if k.Has(c.path, word) != want {
					t.Errorf("%s: %s is a keyword: %v", c.path, word, !want)
				}
			}
		}
	}
}
