package complete

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/arcline/complete/internal/code"
	"example.com/arcline/complete/internal/nearby"
)

// projectOf returns the folder above a file that the model was trained on, wherever that
// now is: the one that has the most of its files, and at least half. It is "" if none has.
func (m *Model) projectOf(path string) (root string) {
	sample := m.paths[:min(len(m.paths), 32)] // they are in random order
	most := max((len(sample)+1)/2, 1) - 1
	for folder := path; folder != filepath.Dir(folder); {
		folder = filepath.Dir(folder)
		n := 0
		for _, name := range sample {
			if _, err := os.Lstat(filepath.Join(folder, name)); err == nil && filepath.IsLocal(name) {
				n++
			}
		}
		if n > most {
			root, most = folder, n
		}
	}
	return root
}

// The bounds on a scan of a project.
const (
	// maxEntries is how many files and folders it looks at: more than Linux has.
	maxEntries = 100_000
	// It compares at most this many of the newest files and bytes with the model.
	maxComparedFiles, maxComparedBytes = 4096, 32 << 20
)

// A budget is the room that is left for digests. Each request searches them all, so it
// bounds time as well as memory.
type budget struct{ files, bytes int }

// newBudget returns the room for open files. Saved ones have as much again.
func newBudget() budget { return budget{files: 256, bytes: 1 << 20} }

func (b *budget) take(size int) bool {
	if b.files == 0 || b.bytes < size {
		return false
	}
	b.files, b.bytes = b.files-1, b.bytes-size
	return true
}

// A savedFile is what is known of one version of a file on disk. It is immutable.
type savedFile struct {
	path     string
	size     int64
	modified time.Time
	// fresh is set if it is source that the model was not trained on. Then it has a digest,
	// of a text of the given length, unless there was no room.
	fresh  bool
	length int
	digest *nearby.Digest
}

// load returns the file with its text read.
func (f savedFile) load(m *Model, r *nearby.Reader, room *budget) savedFile {
	text, ok, _ := readSource(f.path) // one that cannot be read has no words
	f.fresh, f.length, f.digest = ok && !m.trainedOn(text), len(text), nil
	if f.fresh && room.take(f.length) {
		f.digest = &nearby.Digest{}
		r.Read(f.digest, f.path, text, 0)
	}
	return f
}

// scan returns a project's newest files of some types, newest first. It reads only those
// that differ from the last scan's.
func (m *Model) scan(ctx context.Context, root string, types map[string]bool, last []savedFile) (files []savedFile) {
	entries := 0
	_ = walker{root: root, visit: func(path string, entry fs.DirEntry) error {
		if !types[code.TypeOf(path)] {
			return nil
		}
		info, err := entry.Info()
		if err == nil && info.Size() <= maxFileBytes {
			files = append(files, savedFile{path: filepath.Join(root, path), size: info.Size(), modified: info.ModTime()})
		}
		return err
	}, check: func(error) error { // what cannot be read is left out
		if entries++; entries > maxEntries {
			return fs.SkipAll
		}
		return ctx.Err()
	}}.run()
	slices.SortStableFunc(files, func(a, b savedFile) int { return b.modified.Compare(a.modified) })

	known := map[string]savedFile{}
	for _, f := range last {
		known[f.path] = f
	}
	var reader nearby.Reader
	compared, room := budget{maxComparedFiles, maxComparedBytes}, newBudget()
	for i, f := range files {
		if !compared.take(int(f.size)) || ctx.Err() != nil {
			return slices.Clone(files[:i])
		}
		old, ok := known[f.path]
		left := room
		switch same := ok && old.size == f.size && old.modified.Equal(f.modified); {
		case same && (!old.fresh || !left.take(old.length)):
			files[i] = old
			files[i].digest = nil
		case same && old.digest != nil:
			files[i], room = old, left
		default:
			files[i] = f.load(m, &reader, &room)
		}
	}
	return files
}

// A scanner runs the scans of a project in the background, and holds the latest result.
type scanner struct {
	root    string
	types   map[string]bool
	files   []savedFile
	pending chan scanResult // nil unless a scan is running
	cancel  context.CancelFunc
	due     time.Time
}

type scanResult struct {
	files []savedFile
	due   time.Time
}

func (p *scanner) start(ctx context.Context, m *Model) {
	ctx, p.cancel = context.WithCancel(ctx)
	p.pending = make(chan scanResult, 1)
	go func(p scanner) {
		start := time.Now()
		files := m.scan(ctx, p.root, p.types, p.files)
		p.pending <- scanResult{files, time.Now().Add(max(minAge, idleFactor*time.Since(start)))}
	}(*p)
}

func (p *scanner) finish(r scanResult) {
	p.stop()
	p.files, p.due = r.files, r.due
}

func (p *scanner) stop() {
	if p.pending != nil {
		p.cancel()
		p.pending = nil
	}
}
