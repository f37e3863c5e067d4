package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestSampleBalancesFilesAndRepeatsNothing(t *testing.T) {
	paths := []string{filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")}
	for i, text := range []string{"one\r\ntwo\r\n\r\nsix\r\n", "\n\nthree\n \none  two\n\nfour five\n"} {
		if err := os.WriteFile(paths[i], []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := sample(paths, 6); got != "one two\n\nthree\n\nfour five\n\nsix\n\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := sample(paths, 7); err == nil {
		t.Error("found 7 words among 6")
	}
}

func TestReport(t *testing.T) {
	var out strings.Builder
	err := report(&out, []system{{name: "a", best: 2 * time.Second}, {name: "b", best: 6 * time.Second}, {name: "c", best: time.Second / 2}}, 600)
	if got := strings.Join(strings.Fields(out.String()), " "); !strings.HasSuffix(got, "c 0.500 1200 4.00 12.00") || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
