package complete

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/nearby"
)

const (
	// firstWait is how long the first request in a project waits for its scan.
	firstWait = 2 * time.Second
	// A scan is repeated at a request once it is minAge old, and idleFactor times as old as it took.
	minAge, idleFactor = 2 * time.Second, 20
)

// A Session follows an editor. Beside what a [Completer] knows, it suggests words from
// after the cursor, from other open files, and from files saved since training.
//
// A file draws only on others of its project that [ReadFolder] would read, and whose
// extension is its own or one that the model was trained on. Outside the project it draws
// only on such open files of its own folder. Paths must be absolute for either.
//
// A Session serves one goroutine.
type Session struct {
	// Folders are the editor's. They stand for the project if the model is too old to know its files.
	Folders []string

	ctx       context.Context
	completer *Completer
	types     map[string]bool // that the model was trained on
	buffers   []*buffer       // the last edited first
	project   scanner         // the one last worked in
}

// A buffer is an open file.
type buffer struct {
	File
	root      string // of its project, or its folder if it has none, or "" if it has neither
	inProject bool
	checked   time.Time // when shared was found
	shared    bool      // its path lets others draw on it
	digest    *nearby.Digest
}

// NewSession returns a session with no open files. It scans the project in the background until ctx is done.
func NewSession(ctx context.Context, m *Model) *Session {
	s := &Session{ctx: ctx, completer: NewCompleter(m), types: map[string]bool{}}
	for _, path := range m.paths {
		s.types[code.TypeOf(path)] = true
	}
	return s
}

// Edit gives the text of an open file, whether it is saved or not.
func (s *Session) Edit(f File) {
	b := s.remove(f.Path)
	if b == nil {
		b = &buffer{File: File{Path: f.Path}}
		b.root, b.inProject = s.rootOf(f.Path)
		b.check()
	}
	if b.Text != f.Text {
		b.digest = nil
	}
	b.File, s.buffers = f, slices.Insert(s.buffers, 0, b)
}

// Close drops a file's unsaved edits. What is on disk still counts.
func (s *Session) Close(path string) {
	s.remove(path)
	s.Saved(path)
}

// Saved tells that a file was written or deleted. The next scan would find that too.
func (s *Session) Saved(path string) {
	p := &s.project
	path = filepath.Clean(path)
	if filepath.Base(path) == ".gitignore" {
		s.enter("")
		for _, b := range s.buffers {
			b.check()
		}
	}
	if _, ok := within(p.root, path); p.root == "" || !ok || !p.types[code.TypeOf(path)] {
		return
	}
	p.stop() // a running scan may have missed it
	files, room := make([]savedFile, 0, len(p.files)+1), newBudget()
	if info, err := os.Stat(path); err == nil && reaches(p.root, path) {
		f := savedFile{path: path, size: info.Size(), modified: info.ModTime()}
		files = append(files, f.load(s.completer.model, &s.completer.reader, &room))
	}
	for _, f := range p.files[:min(len(p.files), maxComparedFiles-1)] {
		if f.path != path {
			if f.digest != nil && !room.take(f.length) {
				f.digest = nil
			}
			files = append(files, f)
		}
	}
	p.files = files
}

// Suggest is [Completer.Suggest] at a byte offset of a file, which it first passes to Edit.
func (s *Session) Suggest(f File, cursor int) []Suggestion {
	s.Edit(f)
	return s.completer.suggest(f, min(max(cursor, 0), len(f.Text)), s.others(s.buffers[0]))
}

func (s *Session) remove(path string) *buffer {
	i := slices.IndexFunc(s.buffers, func(b *buffer) bool { return b.Path == path })
	if i < 0 {
		return nil
	}
	b := s.buffers[i]
	s.buffers = slices.Delete(s.buffers, i, i+1)
	return b
}

func (s *Session) rootOf(path string) (root string, inProject bool) {
	if !filepath.IsAbs(path) {
		return "", false
	}
	if m := s.completer.model; m.paths != nil {
		root = m.projectOf(filepath.Clean(path))
	} else {
		for _, folder := range s.Folders {
			if _, ok := within(folder, path); ok && len(folder) > len(root) {
				root = folder
			}
		}
	}
	if root == "" {
		return filepath.Dir(path), false
	}
	return root, true
}

// others returns the digests of the files that a buffer draws on.
func (s *Session) others(current *buffer) (digests []*nearby.Digest) {
	own, open, room := code.TypeOf(current.Path), map[string]bool{}, newBudget()
	wanted := func(path string) bool {
		t := code.TypeOf(path)
		return t == own || s.types[t]
	}
	// Ignore rules may change unannounced. One check a request follows them at a fixed cost.
	slices.MinFunc(s.buffers, func(a, b *buffer) int { return a.checked.Compare(b.checked) }).check()
	for _, b := range s.buffers {
		switch {
		case b == current:
		case b.shared && b.root == current.root && wanted(b.Path) && len(b.Text) <= maxFileBytes && room.take(len(b.Text)):
			digests = append(digests, b.read(&s.completer.reader))
		default:
			b.digest = nil
		}
		open[filepath.Clean(b.Path)] = true
	}
	if !current.inProject {
		return digests
	}
	for _, f := range s.saved(current.root, own) {
		if f.digest != nil && !open[f.path] && wanted(f.path) {
			digests = append(digests, f.digest)
		}
	}
	return digests
}

func (b *buffer) check() {
	b.checked, b.shared = time.Now(), b.root != "" && reaches(b.root, b.Path)
}

func (b *buffer) read(r *nearby.Reader) *nearby.Digest {
	if b.digest == nil {
		if b.digest = (&nearby.Digest{}); !generated(b.Text) {
			r.Read(b.digest, b.Path, b.Text, 0)
		}
	}
	return b.digest
}

// enter forgets the scans so far, and turns to another project.
func (s *Session) enter(root string) {
	s.project.stop()
	s.project = scanner{root: root}
}

// saved returns the latest scan of a project, and starts another if that is old or lacks a type.
func (s *Session) saved(root, own string) []savedFile {
	p := &s.project
	if p.root != root {
		s.enter(root)
	}
	if !p.types[own] {
		p.stop()
		types := maps.Clone(s.types) // a running scan reads the old map
		maps.Copy(types, p.types)
		p.types, types[own] = types, true
		p.start(s.ctx, s.completer.model)
		select {
		case r := <-p.pending:
			p.finish(r)
		case <-time.After(firstWait):
		}
	}
	select {
	case r := <-p.pending:
		p.finish(r)
	default:
	}
	if p.pending == nil && time.Now().After(p.due) {
		p.start(s.ctx, s.completer.model)
	}
	return p.files
}
