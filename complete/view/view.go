// Package view draws a file with each character coloured by whether it was predicted.
package view

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"example.com/arcline/complete"
)

func summary(r *complete.Replay) string {
	s := fmt.Sprintf("%d of %d keystrokes saved (%.1f%%)", r.Saved, r.Characters, 100*float64(r.Saved)/float64(max(r.Characters, 1)))
	if r.Trained {
		s += "; the model was trained on this file, so new code will save fewer"
	}
	return s
}

// printable keeps a file's own control characters from reaching the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Terminal writes the file with ANSI colours, and then the keystrokes saved. Predicted
// characters are green, typed ones are red and underlined, and comments are faint.
func Terminal(w io.Writer, r *complete.Replay) error {
	const faint, typed, predicted = "2", "4;31", "32"
	out, text, at := bufio.NewWriter(w), r.File.Text, 0
	paint := func(colour string, to int) {
		if part := printable(text[at:to]); strings.TrimSpace(part) == "" {
			fmt.Fprint(out, part)
		} else {
			fmt.Fprintf(out, "\x1b[%sm%s\x1b[0m", colour, part)
		}
		at = to
	}
	for _, s := range r.Steps {
		paint(faint, s.Start)
		paint(typed, s.Predicted)
		paint(predicted, s.End)
	}
	paint(faint, len(text))
	fmt.Fprintf(out, "\n%s\n", summary(r))
	return out.Flush()
}
