package complete

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// ignoreRules holds Git's patterns for one folder.
type ignoreRules struct {
	folder   []string // from the top of the repository
	patterns []gitignore.Pattern
}

// with adds the patterns of a file, if it exists.
func (r ignoreRules) with(path string) (ignoreRules, error) {
	f, err := ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	r.patterns = slices.Clip(r.patterns)
	for line := range strings.Lines(f.Text) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			r.patterns = append(r.patterns, gitignore.ParsePattern(line, r.folder))
		}
	}
	return r, err
}

func (r ignoreRules) enter(name string) ignoreRules {
	r.folder = append(slices.Clip(r.folder), name)
	return r
}

func (r ignoreRules) ignore(name string, isFolder bool) bool {
	return gitignore.NewMatcher(r.patterns).Match(r.enter(name).folder, isFolder)
}

// inheritedRules returns the rules that a repository around a folder sets for it. If
// they ignore the folder itself there are none, since it was asked for by name.
func inheritedRules(folder string) (r ignoreRules, err error) {
	top, err := filepath.Abs(folder)
	if err != nil {
		return r, err
	}
	if target, err := filepath.EvalSymlinks(top); err == nil {
		top = target
	}
	var below []string
	for {
		if git, err := os.Stat(filepath.Join(top, ".git")); err == nil {
			if git.IsDir() {
				if r, err = r.with(filepath.Join(top, ".git", "info", "exclude")); err != nil {
					return r, err
				}
			}
			break
		}
		if filepath.Dir(top) == top {
			return r, nil
		}
		below, top = append(below, filepath.Base(top)), filepath.Dir(top)
	}
	for _, name := range slices.Backward(below) {
		if r, err = r.with(filepath.Join(top, ".gitignore")); err != nil || r.ignore(name, true) {
			return ignoreRules{}, err
		}
		r, top = r.enter(name), filepath.Join(top, name)
	}
	return r, nil
}
