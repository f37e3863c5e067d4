package segmenter

import (
	"strings"
	"testing"

	"example.com/arcline/corpus"
)

func atomsOf(text string) (forms []string) {
	z := (&lexicon{Unspaced: []string{"Han", "Thai"}}).newAtomizer()
	for _, a := range z.appendAtoms(nil, text) {
		forms = append(forms, text[a.start:a.end])
	}
	return forms
}

func TestAtoms(t *testing.T) {
	for text, want := range map[string]string{
		"It's 3.50, ok?!!":                  "It ' s 3 . 50 , ok ? !!",
		"a--b—c etc.. so…. ((x))":           "a -- b — c etc .. so …. ( ( x ) )",
		"nai\u0308ve\u0301. co\u00adop":     "nai\u0308ve\u0301 . co\u00adop",
		"\ufeffa\u200bb\x00c\u00a0d\u200e!": "a b c d !",
		"👩\u200d🚀👍🏽🇰🇪🇸🇳 1\ufe0f\u20e3":      "👩\u200d🚀 👍🏽 🇰🇪 🇸🇳 1\ufe0f\u20e3",
		"用Go写的 ที่นี่ привет":               "用 Go 写 的 ที่ นี่ привет",
		"\u0600 1": "\u0600 1",

		"(see https://example.org/a_(b)?c=1#d).": "( see https://example.org/a_(b)?c=1#d ) .",
		"[http://example.org/x](y)":              "[ http://example.org/x ] ( y )",
		"“www.example.de/x”, example.org's":      "“ www.example.de/x ” , example.org ' s",
		"<jo.lee+x@mail.example.org>.":           "< jo.lee+x@mail.example.org > .",
		"a.example.co.uk:80/x... end.It":         "a.example.co.uk:80/x ... end . It",
		"见http://example.org。":                   "见 http://example.org 。",
		"docs.example.de, a.m.it":                "docs.example.de , a . m . it",
		"example.org--so is.common":              "example.org -- so is . common",
	} {
		if got := strings.Join(atomsOf(text), " "); got != want {
			t.Errorf("%q:\ngot  %q\nwant %q", text, got, want)
		}
	}
}

func TestTypographyDoesNotChangeAtoms(t *testing.T) {
	const text = "“Well…—it’s 3–4”, ‘he’ said…. —— ﬁne•"
	got, want := corpus.Fold(strings.Join(atomsOf(text), " ")), strings.Join(atomsOf(corpus.Fold(text)), " ")
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMarksTellWrappingFromLineEnds(t *testing.T) {
	marksAt := func(text, form string) uint32 {
		atoms := (&lexicon{Unspaced: []string{"Han"}}).newAtomizer()
		all := atoms.appendAtoms(nil, text)
		for i, m := range new(layout).appendMarks(nil, text, all) {
			if text[all[i].start:all[i].end] == form {
				return m
			}
		}
		t.Fatalf("no %q in %q", form, text)
		return 0
	}
	const text = "A title\nThese words fill up the whole of the first line\nand then they go on to fill up the second\ncompletely."
	for _, eol := range []string{"\n", "\r\n", "\r", " \u2028"} {
		text := strings.ReplaceAll(text, "\n", eol)
		for form, want := range map[string]uint32{
			"words":  markSpace,
			"title":  markSpace | markBreak | markFits | markFitsEasily | markShort | markVeryShort | markFullNear | markFullAround,
			"second": markSpace | markBreak | markFullNear | markRoomNear,
		} {
			if got := marksAt(text, form); got != want {
				t.Errorf("%q before %q: marks %b, want %b", form, eol, got, want)
			}
		}
	}
	if got := marksAt(strings.Repeat("山", 30)+"水\n山山", "水"); got != 0 {
		t.Errorf("a wrapped line of Chinese has marks %b", got)
	}
}
