package view

import (
	"strings"
	"testing"

	"example.com/arcline/complete"
)

var replay = &complete.Replay{
	File:       complete.File{Path: "<a>.c", Text: "size <b> // \x1b[2J\n"},
	Steps:      []complete.Step{{Predicted: 1, End: 4, Guess: `"`}, {Start: 5, Predicted: 5, End: 8, Attention: []float32{0.25}}},
	Characters: 7, Saved: 4,
}

func TestTerminal(t *testing.T) {
	var out strings.Builder
	const want = "\x1b[4;31ms\x1b[0m\x1b[32mize\x1b[0m \x1b[32m<b>\x1b[0m\x1b[2m // \ufffd[2J\n\x1b[0m\n4 of 7 keystrokes saved (57.1%)\n"
	if err := Terminal(&out, replay); err != nil || out.String() != want {
		t.Errorf("%q, want %q; error %v", out.String(), want, err)
	}
}

func TestHTML(t *testing.T) {
	var out strings.Builder
	if err := HTML(&out, replay); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"<title>&lt;a&gt;.c<", `data-guess="&#34;"`, "<u>s</u>ize", `data-weights="25">&lt;b&gt;</span> //`, "57.1%"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
