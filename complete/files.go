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
	var files []File
	w := walker{root: folder, visit: func(path string, entry fs.DirEntry) error {
		if len(patterns) > 0 && !slices.ContainsFunc(patterns, func(pattern string) bool {
			ok, _ := filepath.Match(pattern, entry.Name())
			return ok
		}) {
			return nil
		}
		text, ok, err := readSource(filepath.Join(folder, path))
		if ok {
			files = append(files, File{path, text})
		}
		return err
	}, check: func(err error) error { return err }}
	err := w.run()
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: %w: the folder is empty, or its files are all ignored, hidden, binary or generated", folder, ErrNoCode)
	}
	if err != nil {
		return nil, err
	}
	return files, nil
}

// A walker visits the regular files under a folder that their names do not rule out.
type walker struct {
	root  string
	visit func(path string, entry fs.DirEntry) error
	// check is given the outcome of each entry. The walk ends if it returns an error.
	check func(error) error
}

func (w walker) run() error {
	rules, err := inheritedRules(w.root)
	if err != nil {
		return err
	}
	return w.walk("", rules)
}

// walk visits the folder whose files' paths start with prefix.
func (w walker) walk(prefix string, rules ignoreRules) error {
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
		case rules.leaveOut(name, entry.Type()):
		case entry.IsDir():
			err = w.walk(prefix+name+"/", rules.enter(name))
		default:
			err = w.visit(prefix+name, entry)
		}
		if err = w.check(err); err != nil {
			return err
		}
	}
	return nil
}

// leaveOut reports whether an entry of the folder holds no source, by its name and type.
func (r ignoreRules) leaveOut(name string, kind fs.FileMode) bool {
	return name[0] == '.' || name == "node_modules" || r.ignore(name, kind.IsDir()) ||
		!kind.IsDir() && (!kind.IsRegular() || generatedName.MatchString(name))
}

// reaches reports whether a walk of root would visit a file under it, once that is saved.
func reaches(root, path string) bool {
	rest, ok := within(root, path)
	rules, err := inheritedRules(root)
	if !ok || err != nil {
		return false
	}
	names := strings.Split(rest, string(filepath.Separator))
	for i, name := range names {
		if rules, err = rules.with(filepath.Join(root, ".gitignore")); err != nil {
			return false
		}
		root = filepath.Join(root, name)
		var kind fs.FileMode
		if info, err := os.Lstat(root); err == nil {
			kind = info.Mode().Type()
		} else if i < len(names)-1 {
			kind = fs.ModeDir
		}
		if rules.leaveOut(name, kind) {
			return false
		}
		rules = rules.enter(name)
	}
	return true
}

// within returns a path relative to a folder, and whether it is under that folder.
func within(folder, path string) (string, bool) {
	rest, err := filepath.Rel(folder, path)
	return rest, err == nil && filepath.IsLocal(rest)
}

// readSource reads a file, and reports whether it is one that people wrote.
func readSource(path string) (text string, ok bool, err error) {
	if info, err := os.Stat(path); err != nil || info.Size() > maxFileBytes {
		return "", false, err
	}
	f, err := ReadFile(path)
	if errors.Is(err, ErrBinary) {
		return "", false, nil
	}
	return f.Text, err == nil && !generated(f.Text), err
}

func generated(text string) bool {
	lines := 1 + max(strings.Count(text, "\n"), strings.Count(text, "\r"))
	return len(text) > headBytes && len(text)/lines > maxMeanLine || generatedNotice.MatchString(text[:min(len(text), headBytes)])
}
