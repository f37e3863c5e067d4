package main

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/arcline/internal/textfile"
)

var blankLine = regexp.MustCompile(`\n\s*\n`)

// sample takes paragraphs from the files, always from the one that has given the least,
// until it has that many space-separated words or the files end. No paragraph comes twice,
// so a cache gains only what it would on real text. Each is set on one line, because spaCy
// would parse a line break as a word.
func sample(paths []string, words int) (string, error) {
	type source struct {
		paragraphs []string
		given      int
	}
	var sources []*source
	for _, path := range paths {
		text, err := readText(path)
		if err != nil {
			return "", err
		}
		sources = append(sources, &source{paragraphs: blankLine.Split(text, -1)})
	}
	var out strings.Builder
	seen := map[string]bool{"": true}
	for total := 0; total < words; {
		sources = slices.DeleteFunc(sources, func(s *source) bool { return len(s.paragraphs) == 0 })
		if len(sources) == 0 {
			break
		}
		s := slices.MinFunc(sources, func(a, b *source) int { return a.given - b.given })
		fields := strings.Fields(s.paragraphs[0])
		s.paragraphs = s.paragraphs[1:]
		if paragraph := strings.Join(fields, " "); !seen[paragraph] {
			seen[paragraph] = true
			out.WriteString(paragraph + "\n\n")
			s.given += len(fields)
			total += len(fields)
		}
	}
	return out.String(), nil
}

func readText(path string) (string, error) {
	f, err := textfile.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(textfile.Decode(f))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return string(data), nil
}
