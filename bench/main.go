// Command bench times parse beside spaCy and UDPipe 1 on the same text, and prints
// words per second and ratios. It needs Linux's taskset, and a Python with spacy,
// en_core_web_sm and ufal.udpipe:
//
//	go run ./bench --python PYTHON --udpipe MODEL FILE...
//
// All of the parse process is timed, but the peers only once their models are loaded.
// Every rate divides the same number, the words in parse's output, by the best time.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"

	"example.com/arcline/treebank"
)

type options struct {
	Files  []string `arg:"" type:"existingfile" help:"English text with blank lines between paragraphs; may be .gz."`
	UDPipe string   `name:"udpipe" required:"" type:"existingfile" placeholder:"MODEL" help:"UDPipe 1 model."`
	Python string   `env:"ARCLINE_PYTHON" default:"python3" help:"Interpreter that has the peers."`
	Parse  string   `type:"existingfile" placeholder:"PROGRAM" help:"Time this program instead of building cmd/parse."`
	Words  int      `default:"200000" help:"Least number of words in the sample."`
	Rounds int      `default:"3" help:"Times to run each system."`
	Cores  []string `default:"0,1" help:"The two cores to run on."`
}

func main() {
	var o options
	ctx := kong.Parse(&o, kong.Description("Time parse beside spaCy and UDPipe 1."))
	ctx.FatalIfErrorf(o.run())
}

// Validate is called by kong.
func (o *options) Validate() error {
	if len(o.Cores) != 2 || o.Rounds < 1 || o.Words < 1 {
		return errors.New("--cores takes two cores, and --rounds and --words at least 1")
	}
	return nil
}

func (o *options) run() error {
	dir, err := os.MkdirTemp("", "arcline-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	r := runner{options: o, text: filepath.Join(dir, "sample.txt"), trees: filepath.Join(dir, "sample.conllu")}
	if err := r.prepare(dir); err != nil {
		return err
	}
	systems := r.systems()
	// Taking turns spreads any drift in the machine's speed over all the systems.
	for round := range o.Rounds {
		for i := range systems {
			s := &systems[i]
			took, err := s.run()
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			fmt.Fprintf(os.Stderr, "round %d of %d: %s: %.3f s\n", round+1, o.Rounds, s.name, took.Seconds())
			if round == 0 || took < s.best {
				s.best = took
			}
		}
	}
	sentences, err := treebank.ReadFile(r.trees)
	if err != nil {
		return err
	}
	words := 0
	for _, s := range sentences {
		words += len(s.Words)
	}
	fmt.Printf("%d words in %d sentences; best of %d\n\n", words, len(sentences), o.Rounds)
	return report(os.Stdout, systems, words)
}

// report prints a row for each system. The first two are spaCy and UDPipe.
func report(w io.Writer, systems []system, words int) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "system\tseconds\twords/s\t× spaCy\t× UDPipe")
	rate := func(d time.Duration) float64 { return float64(words) / d.Seconds() }
	for _, s := range systems {
		r := rate(s.best)
		fmt.Fprintf(table, "%s\t%.3f\t%.0f\t%.2f\t%.2f\n", s.name, s.best.Seconds(), r, r/rate(systems[0].best), r/rate(systems[1].best))
	}
	return table.Flush()
}
