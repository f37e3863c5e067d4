package textfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestDecode(t *testing.T) {
	for in, want := range map[string]string{
		"":                         "",
		"é":                        "é",
		"\uFEFFtea":                "tea",
		"\xff\xfet\x00\xe9\x00":    "té",
		"\xfe\xff\xd8\x3d\xde\x00": "😀",
		"caf\xe9":                  "caf\xe9",
		"\uFEFFcaf\xe9":            "caf\xe9",
	} {
		for _, r := range []io.Reader{strings.NewReader(in), iotest.OneByteReader(strings.NewReader(in))} {
			if got, err := io.ReadAll(Decode(r)); string(got) != want || err != nil {
				t.Errorf("%q: got %q, %v, want %q", in, got, err, want)
			}
		}
	}
}

func TestDecodeReturnsAllThatArrivedWithoutWaiting(t *testing.T) {
	long := strings.Repeat("a", 20_000)
	for in, want := range map[string]string{"I\n": "I\n", "\uFEFF" + long: long} {
		r := Decode(io.MultiReader(strings.NewReader(in), iotest.ErrReader(errors.New("waited"))))
		buf := make([]byte, 1<<15)
		if n, err := r.Read(buf); string(buf[:n]) != want || err != nil {
			t.Errorf("got %d bytes and %v, want %d", n, err, len(want))
		}
	}
}

func TestOpen(t *testing.T) {
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(z, "tea"); err != nil || z.Close() != nil {
		t.Fatal("cannot compress")
	}
	for name, content := range map[string]string{"a.txt": "tea", "a.gz": zipped.String(), "bad-empty.gz": "", "bad-plain.gz": "tea, not compressed"} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		f, err := Open(path)
		if strings.HasPrefix(name, "bad") {
			if err == nil || errors.Is(err, io.EOF) || !strings.HasPrefix(err.Error(), path) {
				t.Errorf("%s: got %v", name, err)
			}
			continue
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(f); string(got) != "tea" || err != nil || f.Close() != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}
