package jsontext

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestStringsDecodeToThemselvesOnOneLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "seven ~", "eight !#", " ", `"`, `\`, "\t", "\n", "\r", "\x00", "\x7f", "é", "\u0085", "\u2028", "🐚", "\xff", "\xe2\x80", strings.Repeat("\t", stretch-1)}
	for range 2000 {
		var s string
		for range random.IntN(12) {
			s += pieces[random.IntN(len(pieces))]
		}
		text := AppendString([]byte(" "), s)
		var got string
		if err := json.Unmarshal(text, &got); err != nil || got != string([]rune(s)) || strings.ContainsFunc(string(text), BreaksLine) {
			t.Fatalf("%q became %q: %v", s, text, err)
		}
	}
}
