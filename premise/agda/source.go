package agda

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	extensions = []string{".agda", ".lagda", ".lagda.md", ".lagda.tex", ".lagda.rst", ".lagda.org", ".lagda.typ", ".lagda.tree"}
	extension  = regexp.MustCompile("(" + strings.ReplaceAll(strings.Join(extensions, "|"), ".", `\.`) + ")$")
	header     = regexp.MustCompile(`(?m)^\x{FEFF}?([ \t]*)module\s+([^\s(){};]+)`)
	options    = regexp.MustCompile(`(?s)^.*\{-#\s*OPTIONS.*?#-\}[^\n]*\n|^\x{FEFF}?`)
)

// A source is a file of Agda code.
type source struct {
	path, absolute string
	text           string
	module         string
	root           string // the folder in which the module's name is a path
	header         []int  // the match of its module header, if it has one
}

func readSource(path string) (*source, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	} else if !extension.MatchString(path) {
		return nil, fmt.Errorf("%s: not an Agda source file", path)
	}
	s := &source{path: path, text: string(text), module: extension.ReplaceAllString(filepath.Base(path), "")}
	if s.absolute, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	s.root = filepath.Dir(s.absolute)
	for _, match := range header.FindAllStringSubmatchIndex(s.text, -1) {
		if name := s.text[match[4]:match[5]]; strings.HasSuffix("."+name, "."+s.module) {
			s.module, s.header = name, match
			break
		}
	}
	for range strings.Count(s.module, ".") {
		s.root = filepath.Dir(s.root)
	}
	return s, nil
}

// code returns the text as Agda reads it, and so counts its offsets.
func (s *source) code() string { return lineEnds.Replace(strings.TrimPrefix(s.text, "\uFEFF")) }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// variant returns the text with one more line at its top for each of some imports, and
// with the last part of its module's name changed.
func (s *source) variant(name string, imports []string) string {
	at, indent, rest := len(options.FindString(s.text)), "", ""
	if h := s.header; h != nil {
		at, indent = h[2], s.text[h[2]:h[3]]
		rest = s.text[at:h[4]] + s.module[:strings.LastIndexByte(s.module, '.')+1] + name + s.text[h[5]:]
	} else {
		rest = s.text[at:]
	}
	text := s.text[:at]
	for _, module := range imports {
		text += indent + "import " + module + "\n"
	}
	return text + rest
}
