package main

import (
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/arcline"
)

// quietFor is how long a run goes without a progress bar. Most end sooner.
const quietFor = time.Second

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// waitingFor tells someone at a terminal what to type.
func waitingFor(input string) string {
	what := "text; a blank line ends a paragraph"
	switch input {
	case "lines", "tokens":
		what = "sentences, one to a line"
	case "conllu":
		what = "CoNLL-U; a blank line ends a sentence"
	case "jsonl":
		what = `records like {"text": "..."}, one to a line`
	}
	end := "Ctrl-D"
	if runtime.GOOS == "windows" {
		end = "Ctrl-Z and Enter"
	}
	return "parse: waiting for " + what + ". " + end + " ends the input; --help lists the options."
}

// A progress shows how much of the input has been read. The stream reads only a little
// ahead of what it has written.
type progress struct {
	shown bool
	start time.Time

	mu          sync.Mutex
	read, total int64
	bar         *progressbar.ProgressBar
}

func newProgress(files []string) *progress {
	// Trees that scroll past, or text being typed, would break up the bar.
	p := &progress{shown: isTerminal(os.Stderr) && !isTerminal(os.Stdout), start: time.Now()}
	for _, name := range files {
		info, err := os.Stat(name)
		if name == "-" {
			info, err = os.Stdin.Stat()
			p.shown = p.shown && !isTerminal(os.Stdin)
		}
		switch {
		case err != nil || p.total < 0:
		case info.Mode().IsRegular() && !strings.HasSuffix(strings.ToLower(name), ".gz"):
			p.total += info.Size()
		default:
			p.total = -1 // unknown
		}
	}
	return p
}

func (p *progress) watch(source arcline.Source) arcline.Source {
	if !p.shown {
		return source
	}
	open := source.Open
	source.Open = func() (io.ReadCloser, error) {
		r, err := open()
		return struct {
			io.Reader
			io.Closer
		}{io.TeeReader(r, p), r}, err
	}
	return source
}

// Write counts bytes that have been read.
func (p *progress) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.read += int64(len(data))
	if time.Since(p.start) < quietFor {
		return len(data), nil
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(p.total, progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription("parsing"), progressbar.OptionShowBytes(true), progressbar.OptionShowCount(),
			progressbar.OptionThrottle(quietFor/5), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set64(p.read) // the parse goes on without a bar
	return len(data), nil
}

// clear makes way for a message.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
