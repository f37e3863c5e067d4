package network

import (
	"slices"
	"testing"

	"example.com/arcline/complete/internal/code"
)

func TestEncoding(t *testing.T) {
	var d code.Document
	d.Read(code.NewVocabulary(map[string]int{"=": 3, "+": 2, "x": 1}), "a.c", "x = y + x + y = x z")
	e := Encoding{Keys: 2, Window: 5}
	for _, c := range []struct {
		at     int
		window []int32
		target int32
	}{
		{2, []int32{-1, -1, -1, 5, 0}, code.None},
		{4, []int32{-1, 3, 0, 5, 1}, 3},
		{5, []int32{2, 0, 4, 1, 2}, 1},
		{8, []int32{1, 3, 1, 5, 0}, 3}, // the first x and y have left the window
		{9, []int32{2, 1, 4, 0, 2}, code.None},
	} {
		window := make([]int32, e.Window)
		if e.Encode(window, &d, c.at); !slices.Equal(window, c.window) || e.Target(&d, c.at) != c.target {
			t.Errorf("at %d: %v → %d, want %v → %d", c.at, window, e.Target(&d, c.at), c.window, c.target)
		}
	}
}
