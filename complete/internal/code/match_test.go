package code

import (
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		typed, word string
		want        Match
	}{
		{"getChi", "getChildNodes", Prefix}, {"getchi", "getChildNodes", AnyCase}, {"gcn", "getChildNodes", ByParts},
		{"childno", "getChildNodes", ByParts}, {"cldns", "getChildNodes", Scattered}, {"hild", "getChildNodes", NoMatch},
		{"ncg", "getChildNodes", NoMatch}, {"serv", "HTTPServer", ByParts}, {"init", "__init__", ByParts},
		{"g_n", "get_name", ByParts}, {"ab", "a_a_b", ByParts}, {"abc", "ab_bc", ByParts}, {"s256", "sha256", ByParts},
		{"οδος", "ΟΔΟΣ", AnyCase}, {"名字", "名前字", Scattered}, {"abc", "ab", NoMatch},
		{strings.Repeat("a", maxPattern), strings.Repeat("A", 70), AnyCase}, {strings.Repeat("a", 70), strings.Repeat("a", 71), Prefix},
	} {
		p := NewPattern(c.typed)
		if got := p.Match(c.word); got != c.want || got != NoMatch && !p.MayMatch(LettersOf(c.word)) {
			t.Errorf("%s in %s: %v, want %v", c.typed, c.word, got, c.want)
		}
	}
}

func TestParts(t *testing.T) {
	if whole := Parts("getHostName"); whole != Parts("GET_HOST_NAME") || whole != Parts("get")|Parts("_host_name") || whole == Parts("get") {
		t.Errorf("%b is not the set of three parts", whole)
	}
}
