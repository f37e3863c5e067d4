package segmenter

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func TestBlocks(t *testing.T) {
	for _, want := range [][]string{
		nil,
		{" \n\n "},
		{"a\nb"},
		{"\n\na\n\n", "\n b\n"},
		{"a\r\n\r\n", "b\r\nc"},
		{"a\r\r", "b\rc\r"},
		{"a \n\t\u00a0\u200b\n", "b\n\n", "\n"},
		{"a\u2029", "b\u2028c"},
	} {
		var got []string
		for _, b := range blocksOf(strings.Join(want, "")) {
			got = append(got, b.Text)
			if !b.NewParagraph {
				t.Errorf("%q does not start a paragraph", b.Text)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLongParagraphIsCutAtTheSafestPlace(t *testing.T) {
	for _, c := range []struct{ unit, end string }{
		{"They met Prof. Ito at the station. Then he\nleft us. and ", "station. "},
		{"He said \"Stop!\" So we\nall did ", "!\" "},
		{"a line with no stop\n", "\n"},
		{"on and on ", " "},
		{"今天下雨。我们没有去", "。"},
		{"ab,cd1", ","},
		{"e\u0301", "\u0301"},
		{"👩\u200d🚀", "🚀"},
		{"🇰🇪", "🇪"},
	} {
		blocks := blocksOf(strings.Repeat(c.unit, 3*blockBytes/len(c.unit)))
		if len(blocks) < 3 {
			t.Fatalf("%q: only %d blocks", c.unit, len(blocks))
		}
		for i, b := range blocks[:len(blocks)-1] {
			if !strings.HasSuffix(b.Text, c.end) || b.NewParagraph != (i == 0) {
				t.Errorf("%q: block %d ends in %q, NewParagraph %t", c.unit, i, b.Text[len(b.Text)-20:], b.NewParagraph)
			}
		}
	}
}

func TestOnlyALongRunExtendsABlock(t *testing.T) {
	if blocks := blocksOf("It reads " + strings.Repeat("x", 5*blockBytes) + ", I think."); len(blocks) != 1 {
		t.Errorf("a long word was cut into %d blocks", len(blocks))
	}
	for unit, limit := range map[string]int{"x": maxBlockBytes, "\n": maxBlockBytes, "x1": blockBytes, "!": blockBytes, "中": blockBytes + 3} {
		for _, b := range blocksOf(strings.Repeat(unit, limit+1000)) {
			if len(b.Text) > limit {
				t.Errorf("%q: a block of %d bytes", unit, len(b.Text))
			}
		}
	}
}

func TestParagraphIsDeliveredWithoutReadingOn(t *testing.T) {
	for _, text := range []string{"a\n\n", "a\r\n\r\n", "a\r\r", "a\n \n"} {
		r := strings.NewReader(text + "more")
		s := NewScanner(iotest.OneByteReader(r))
		if b, err := s.Scan(); err != nil || b.Text != text || r.Len() != len("more") || s.Buffered() {
			t.Errorf("%q: got %q, %v, with %d bytes unread", text, b.Text, err, r.Len())
		}
	}
}

// scanAll describes each result of scanning r.
func scanAll(r io.Reader) (results []string) {
	for s := NewScanner(r); ; {
		b, err := s.Scan()
		if errors.Is(err, io.EOF) {
			return results
		}
		results = append(results, fmt.Sprint(b, err))
	}
}

func TestScanningGoesOnAfterErrors(t *testing.T) {
	text := "a\n\nb\r\ncaf\xe9\n\nc"
	got := scanAll(io.MultiReader(strings.NewReader(text), iotest.ErrReader(errors.New("disk failed"))))
	want := []string{
		fmt.Sprint(Block{Text: "a\n\n", Line: 1, NewParagraph: true}, nil),
		fmt.Sprint(Block{}, &EncodingError{Offset: 9, Byte: 0xe9}),
		fmt.Sprint(Block{Text: "b\r\ncaf\xe9\n\n", Offset: 3, Line: 3, NewParagraph: true}, nil),
		fmt.Sprint(Block{Text: "c", Offset: 12, Line: 6, NewParagraph: true}, nil),
		fmt.Sprint(Block{}, errors.New("disk failed")),
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if bad, ok := errors.AsType[*EncodingError](blocksOf(text)[1].Check()); !ok || bad.Line != 4 {
		t.Errorf("got %+v, want an error on line 4", bad)
	}
}

type chunkReader struct {
	io.Reader
	size int
}

func (r chunkReader) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), r.size)]) }

// checkScanner checks that the blocks tile text, however it is read.
func checkScanner(t rapid.TB, text string, chunk int) {
	var want []string
	at := 0
	for b, err := range Blocks(text) {
		want = append(want, fmt.Sprint(b, err))
		if err == nil && (b.Offset != at || b.Text == "" || !strings.HasPrefix(text[at:], b.Text)) {
			t.Fatalf("block %+v does not start at %d", b, at)
		}
		at += len(b.Text)
	}
	if at != len(text) {
		t.Fatalf("blocks cover %d of %d bytes", at, len(text))
	}
	if got := scanAll(chunkReader{strings.NewReader(text), chunk}); !slices.Equal(got, want) {
		t.Fatalf("in chunks of %d:\ngot  %.200q\nwant %.200q", chunk, got, want)
	}
}

func TestChunkingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := awkwardText(t)
		if rapid.IntRange(0, 7).Draw(t, "long") == 3 {
			text = strings.Repeat(text, 2*blockBytes/(len(text)+1))
		}
		checkScanner(t, text, rapid.IntRange(1, 9).Draw(t, "chunk"))
	})
}

func FuzzScanner(f *testing.F) {
	f.Add("One.\r\n\r\nTwo\xff\r\r\n", uint8(0), uint16(0))
	f.Add("中。a. B 👩\u200d", uint8(6), uint16(2000))
	f.Fuzz(func(t *testing.T, text string, chunk uint8, repeat uint16) {
		checkScanner(t, strings.Repeat(text, 1+min(int(repeat), 3*blockBytes/(len(text)+1))), 1+int(chunk))
	})
}
