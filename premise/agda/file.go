package agda

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A File is a source file as Agda sees it now, with the first goal on one of its lines.
type File struct {
	Module *Module
	// Changed holds that module, and those of its imports that are new or edited.
	Changed Library
	Goal    string
	// Context holds the variables in scope at the goal, each as "name : type".
	Context []string
	// Refusal is Agda's complaint if it found no goal, as when the file does not type-check.
	Refusal error
}

// Open type-checks a file, which must at least scope-check. It takes little longer than
// Agda alone: names are read from the highlighting that checking gives, and imports are read
// only if their text differs from that in the known library. That is not asked for until Agda
// has checked the file, so it may be loaded meanwhile.
func (p Program) Open(ctx context.Context, path string, line int, known func() Library) (*File, error) {
	src, err := readSource(path)
	if err != nil {
		return nil, err
	}
	f := &File{}
	err = p.interact(ctx, src, src.absolute, func(s *session) error {
		s.highlight = true
		g, _, err := s.load(line)
		if err != nil {
			return err
		}
		r := importReader{session: s, links: newLinks(), known: known(), include: p.Include, sources: map[string]*source{}, seen: map[string]bool{}}
		if f.Module, err = r.readAll(src); err != nil {
			return err
		}
		f.Changed, f.Goal = r.changed.With(nil), oneLine(g.Type)
		context, err := s.ask(fmt.Sprintf(`Cmd_context AsIs %d noRange ""`, g.ConstraintObj.ID))
		for _, v := range context.Context {
			f.Context = append(f.Context, v.ReifiedName+" : "+oneLine(v.Binding))
		}
		return err
	})
	if refused(err) { // after an error Agda forgets the imports that it has loaded
		f.Refusal = err
		f.Module, f.Changed, err = p.ReadFile(ctx, path)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// A span is a piece of highlighting. Its offsets count characters from 1.
type span struct {
	Range          [2]int
	Atoms          []string
	DefinitionSite *struct {
		Filepath string
		Position int
	}
}

// An importReader reads the file that a session has loaded, and its imports.
type importReader struct {
	*session
	links
	include        []string
	known, changed Library
	sources        map[string]*source // by path
	linked         []*source          // the same, in the order of finding
	seen           map[string]bool    // the modules that have been read, or found unchanged
}

func (r *importReader) readAll(src *source) (*Module, error) {
	r.sources[src.absolute], r.linked, r.seen[src.module] = src, []*source{src}, true
	m, err := r.parse(src)
	for i := 1; i < len(r.linked) && err == nil; i++ {
		err = r.readImport(r.linked[i])
	}
	r.resolve(r.changed, r.known)
	return m, err
}

func (r *importReader) readImport(src *source) error {
	if r.seen[src.module] {
		return nil
	}
	r.seen[src.module] = true
	i, found := slices.BinarySearchFunc(r.known, src.module, func(m *Module, name string) int { return strings.Compare(m.Name, name) })
	if !found || r.known[i].Digest != digest(src.code()) {
		if _, err := r.ask("Cmd_load_highlighting_info " + quote(src.absolute)); err != nil {
			return err
		}
		_, err := r.parse(src)
		return err
	}
	r.learn(r.known[i])
	for _, imported := range r.known[i].Imports {
		if err := r.locate(imported.Module); err != nil {
			return err
		}
	}
	return nil
}

// locate looks for a module in the include path, and under the roots of those that have been
// found. One that is in neither is taken to be unchanged.
func (r *importReader) locate(module string) error {
	var roots []string
	for _, dir := range r.include {
		root, err := filepath.Abs(dir)
		if err != nil {
			return err
		}
		roots = append(roots, root)
	}
	for _, src := range r.linked {
		if src.module == module {
			return nil
		} else if !slices.Contains(roots, src.root) {
			roots = append(roots, src.root)
		}
	}
	for _, ending := range extensions {
		for _, root := range roots {
			if _, err := r.source(filepath.Join(root, strings.ReplaceAll(module, ".", "/")+ending)); !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

func (r *importReader) source(path string) (*source, error) {
	if r.sources[path] == nil {
		src, err := readSource(path)
		if err != nil {
			return nil, err
		}
		r.sources[path], r.linked = src, append(r.linked, src)
	}
	return r.sources[path], nil
}

// parse reads a module from its text and the session's last highlighting.
func (r *importReader) parse(src *source) (*Module, error) {
	text := []rune(src.code())
	marks, owners := []token{{}}, make([]int, len(text)) // owners index marks
	for _, s := range r.spans {
		t := token{class: classOf(s.Atoms)}
		if t.class == "" {
			continue
		}
		if site := s.DefinitionSite; site != nil {
			target, err := r.source(site.Filepath)
			if err != nil {
				return nil, err
			}
			if t.link = target.module; t.class != "module" || site.Position > 1 {
				t.link += "#" + strconv.Itoa(site.Position)
			}
		}
		// Later spans know more, such as which of two constructors of one name is meant.
		for i := max(s.Range[0]-1, 0); i < min(s.Range[1]-1, len(text)); i++ {
			if t.link != "" || marks[owners[i]].link == "" {
				owners[i] = len(marks)
			}
		}
		marks = append(marks, t)
	}
	var c code
	for from, to := 0, 0; from < len(text); from = to {
		for to < len(text) && owners[to] == owners[from] {
			to++
		}
		t := marks[owners[from]]
		t.place = src.module + "#" + strconv.Itoa(from+1)
		c.add(string(text[from:to]), t)
	}
	m := parse(src.module, &c, r.links)
	r.changed = append(r.changed, m)
	return m, nil
}
