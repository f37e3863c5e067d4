package agda

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Program is an installed Agda. The zero value is the agda on the PATH.
type Program struct {
	Path string
	// Include lists folders to find imports in, besides those of Agda's library files.
	Include []string
}

// command runs in the folder dir, from which Agda finds the project's .agda-lib file.
func (p Program) command(ctx context.Context, dir string, include []string, args ...string) (*exec.Cmd, error) {
	path, err := exec.LookPath(cmp.Or(p.Path, "agda"))
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot run Agda: %w; install it (Debian's package is agda-bin), or give its path", err)
	}
	for _, folder := range slices.Concat(include, p.Include) {
		if folder, err = filepath.Abs(folder); err != nil {
			return nil, err
		}
		args = append(args, "--include-path="+folder)
	}
	cmd := exec.CommandContext(ctx, path, args...)
	// In another locale Agda fails on printing its first arrow.
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "LC_ALL=C.UTF-8")
	return cmd, nil
}

// An Error is a complaint of Agda's.
type Error struct{ File, Message string }

func (e *Error) Error() string { return e.File + ": Agda reports:\n" + e.Message }

// writePages writes the pages of a file and of all that it imports. Only scope-checking
// lets the file have holes.
func (p Program) writePages(ctx context.Context, s *source, include []string, pages string) error {
	cmd, err := p.command(ctx, s.root, include, "--html", "--only-scope-checking", "--html-dir="+pages, s.absolute)
	if err != nil {
		return err
	}
	output, err := cmd.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); !ran || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(output)), "\n"), func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), "Checking ")
	})
	return &Error{s.path, cmp.Or(strings.Join(lines, "\n"), err.Error())}
}

// withPages reads the pages that write puts in a temporary folder.
func withPages(write func(pages string) error) (Library, error) {
	pages, err := os.MkdirTemp("", "premise")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(pages) }()
	if err := write(pages); err != nil {
		return nil, err
	}
	return ReadPages(pages)
}

// ReadFile scope-checks a source file. It returns the file's module, and a library of
// that and all that it imports.
func (p Program) ReadFile(ctx context.Context, path string) (*Module, Library, error) {
	s, err := readSource(path)
	if err != nil {
		return nil, nil, err
	}
	library, err := withPages(func(pages string) error { return p.writePages(ctx, s, []string{s.root}, pages) })
	if err != nil {
		return nil, nil, err
	}
	i := slices.IndexFunc(library, func(m *Module) bool { return m.Name == s.module })
	if i < 0 {
		return nil, nil, fmt.Errorf("%s: Agda wrote no page for the module %s", path, s.module)
	}
	return library[i], library, nil
}

// Read reads a folder of agda --html pages. If it has none, Read runs Agda on the source
// files under it, and returns their modules and all that they import.
func (p Program) Read(ctx context.Context, dir string) (Library, error) {
	if strings.HasSuffix(dir, ".agda-lib") {
		dir = filepath.Dir(dir)
	} else if library, err := ReadPages(dir); !errors.Is(err, ErrNoPages) {
		return library, err
	}
	sources, err := findSources(dir)
	if err != nil {
		return nil, err
	} else if sources == nil {
		return nil, fmt.Errorf("%s: no Agda source files, and %w", dir, ErrNoPages)
	}
	return withPages(func(pages string) error { return p.writeLibrary(ctx, sources, pages) })
}

func findSources(dir string) (sources []*source, _ error) {
	err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		skipped := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "_build"
		if entry.IsDir() && skipped && filepath.Clean(path) != filepath.Clean(dir) {
			return fs.SkipDir
		} else if entry.IsDir() || skipped || !extension.MatchString(path) {
			return nil
		}
		s, err := readSource(path)
		sources = append(sources, s)
		return err
	})
	return sources, err
}

// writeLibrary first tries one run, on a module that imports all the others. That fails
// if any has a hole or options that clash, and then each is run by itself.
func (p Program) writeLibrary(ctx context.Context, sources []*source, pages string) error {
	const name = "PremiseEverything"
	var roots []string
	text := "module " + name + " where\n"
	for _, s := range sources {
		if text += "import " + s.module + "\n"; !slices.Contains(roots, s.root) {
			roots = append(roots, s.root)
		}
	}
	all := &source{absolute: filepath.Join(pages, name+".agda"), root: roots[0]}
	if err := os.WriteFile(all.absolute, []byte(text), 0o600); err != nil {
		return err
	}
	err := p.writePages(ctx, all, append(slices.Clip(roots), pages), pages)
	if err == nil {
		return os.Remove(filepath.Join(pages, name+".html"))
	} else if !refused(err) {
		return err
	}
	for _, s := range sources {
		if _, err := os.Stat(filepath.Join(pages, s.module+".html")); err == nil {
			continue
		}
		if err := p.writePages(ctx, s, roots, pages); err != nil {
			return err
		}
	}
	return nil
}
