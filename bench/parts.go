package main

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"text/tabwriter"
	"time"

	"example.com/arcline"
)

type partsMode struct {
	Options options `embed:""`
}

// Run is called by kong.
func (p *partsMode) Run() error {
	runtime.GOMAXPROCS(1)
	return p.Options.timeParts(os.Stdout)
}

func (o *options) timeParts(w io.Writer) error {
	models := o.Models
	if len(models) == 0 {
		models = []namedModel{{name: "english"}}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "ns of processor time a word; best of %d\n\nmodel\tload ms\tfile\twords", o.Rounds)
	for _, p := range parts {
		fmt.Fprintf(table, "\t%s", p.name)
	}
	for _, model := range models {
		m, took, err := o.timeLoading(model)
		if err != nil {
			return err
		}
		for _, file := range o.Files {
			fmt.Fprintf(table, "\n%s\t%.1f\t%s", model.name, milliseconds(took), filepath.Base(file))
			if err := o.timeFile(table, m, file); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

func (o *options) timeLoading(model namedModel) (m *arcline.Model, took time.Duration, err error) {
	load := func() (err error) { m, err = model.load(o.Encoder); return err }
	if model.path == "" { // the English model is decoded only once, so time a copy of its bytes
		if err := load(); err != nil {
			return nil, 0, err
		}
		var data bytes.Buffer
		if err := m.Write(&data); err != nil {
			return nil, 0, err
		}
		load = func() error { _, err := arcline.Decode(data.Bytes()); return err }
	}
	took, err = o.leastTime(load)
	return m, took, err
}

func (o *options) timeFile(table io.Writer, m *arcline.Model, file string) error {
	words := o.Words
	if readsTransformer(m) {
		words = max(words/transformerShare, 1)
	}
	text, err := sample([]string{file}, words)
	if err != nil {
		return err
	}
	in, err := newMaterial(m, text)
	if err != nil {
		return err
	}
	fmt.Fprintf(table, "\t%d", in.words)
	for _, p := range parts {
		took, err := o.leastTime(func() error {
			// The caches belong to the Model, not to its stages' weights.
			return p.run(&arcline.Model{Lexer: m.Lexer, Tagger: m.Tagger, Parser: m.Parser}, in)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		fmt.Fprintf(table, "\t%d", took.Nanoseconds()/int64(in.words))
	}
	return nil
}

func (o *options) leastTime(run func() error) (time.Duration, error) {
	least := time.Duration(math.MaxInt64)
	for range o.Rounds {
		runtime.GC()
		start := processorTime()
		if err := run(); err != nil {
			return 0, err
		}
		least = min(least, processorTime()-start)
	}
	return least, nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1e3 }
