package complete

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/arcline/internal/textfile"
)

// A File is a source file.
type File struct {
	// Path tells the language and the folder. For training it is relative to the project, with slashes.
	Path string
	Text string
}

// ErrBinary reports a file that is not text.
var ErrBinary = errors.New("not a text file")

const (
	// maxFileBytes is more than people write in one file.
	maxFileBytes = 1 << 20
	// maxMeanLine is longer than people's lines are on average, and shorter than minified ones.
	maxMeanLine = 300
	// headBytes is the part of a file in which a generator leaves its notice.
	headBytes = 1024
)

var (
	generatedName   = regexp.MustCompile(`[.-]lock(\.json|\.yaml)?$|^go\.(work\.)?sum$|\.min\.(js|css)$|\.(js|css)\.map$`)
	generatedNotice = regexp.MustCompile(`(?im)^[ \t]*[^\w\s]+[ \t]*(` + // on a comment line
		`.*@generated\b|.*generated.*do not (edit|modify)|.*do not (edit|modify).*generated|` +
		`((this )?(file|code) (is|was|has been) )?(auto-?|automatically )generated\b|(this )?(file|code) (is|was|has been) generated\b)`)
)

// ReadFile reads a text file in UTF-8, or in UTF-16 with a byte-order mark.
func ReadFile(path string) (File, error) {
	f, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer f.Close()
	data, err := io.ReadAll(textfile.Decode(f))
	if err != nil {
		return File{}, err
	}
	if slices.Contains(data, 0) {
		return File{}, fmt.Errorf("%s: %w", path, ErrBinary)
	}
	return File{filepath.ToSlash(path), string(data)}, nil
}

// ReadFolder reads the source files under a folder. It leaves out what Git would ignore,
// hidden files, symbolic links, and files that are binary, generated or over 1 MiB. With
// patterns, as for [filepath.Match], it reads only files whose names match one.
func ReadFolder(folder string, patterns ...string) ([]File, error) {
	for _, pattern := range patterns {
		if _, err := filepath.Match(pattern, ""); err != nil {
			return nil, fmt.Errorf("%q: %w", pattern, err)
		}
	}
	if info, err := os.Stat(folder); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: not a folder", folder)
	}
	w := walker{root: folder, patterns: patterns}
	rules, err := inheritedRules(folder)
	if err == nil {
		err = w.walk("", rules)
	}
	if err == nil && len(w.files) == 0 {
		err = fmt.Errorf("%s: %w: the folder is empty, or its files are all ignored, hidden, binary or generated", folder, ErrNoCode)
	}
	if err != nil {
		return nil, err
	}
	return w.files, nil
}

type walker struct {
	root     string
	patterns []string
	files    []File
}

// walk reads the folder whose files' paths start with prefix.
func (w *walker) walk(prefix string, rules ignoreRules) error {
	folder := filepath.Join(w.root, prefix)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	if rules, err = rules.with(filepath.Join(folder, ".gitignore")); err != nil {
		return err
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name[0] == '.' || name == "node_modules" || rules.ignore(name, entry.IsDir()):
		case entry.IsDir():
			err = w.walk(prefix+name+"/", rules.enter(name))
		case entry.Type().IsRegular() && w.wants(name):
			err = w.read(prefix+name, entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) wants(name string) bool {
	return !generatedName.MatchString(name) && (len(w.patterns) == 0 || slices.ContainsFunc(w.patterns, func(pattern string) bool {
		ok, _ := filepath.Match(pattern, name)
		return ok
	}))
}

func (w *walker) read(path string, entry fs.DirEntry) error {
	if info, err := entry.Info(); err != nil || info.Size() > maxFileBytes {
		return err
	}
	f, err := ReadFile(filepath.Join(w.root, path))
	if errors.Is(err, ErrBinary) {
		return nil
	}
	if err == nil && !generated(f.Text) {
		w.files = append(w.files, File{path, f.Text})
	}
	return err
}

func generated(text string) bool {
	lines := 1 + max(strings.Count(text, "\n"), strings.Count(text, "\r"))
	return len(text) > headBytes && len(text)/lines > maxMeanLine || generatedNotice.MatchString(text[:min(len(text), headBytes)])
}
