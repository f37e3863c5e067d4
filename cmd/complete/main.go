// Complete learns code completion from a project's own files.
//
//	complete train DIR
//	complete eval [--kinds all] [--json] DIR
//	complete show [--html] FILE
//	complete serve
//
// docs/complete.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/alecthomas/kong"

	"example.com/arcline/complete"
	"example.com/arcline/complete/lsp"
	"example.com/arcline/complete/view"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

type commands struct {
	Train trainCommand `cmd:"" help:"Learn a model from a folder of source code."`
	Eval  evalCommand  `cmd:"" help:"Train on half of a folder's files, and score on the rest."`
	Show  showCommand  `cmd:"" help:"Colour each character of a file by whether it was predicted."`
	Serve serveCommand `cmd:"" help:"Run a language server on standard input and output."`
}

type modelFlag struct {
	Model string `default:"${model}" help:"The model that complete train wrote."`
}

func (f modelFlag) load() (*complete.Model, error) {
	m, err := complete.Load(f.Model)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; make a model with complete train DIR, or name one with --model", err)
	}
	return m, err
}

type showCommand struct {
	modelFlag
	HTML bool   `help:"Write a web page, with the attention weights."`
	File string `arg:"" help:"The file to type."`
}

func (c *showCommand) Run() error {
	m, err := c.load()
	if err != nil {
		return err
	}
	f, err := complete.ReadFile(c.File)
	if err != nil {
		return err
	}
	write := view.Terminal
	if c.HTML {
		write = view.HTML
	}
	return write(os.Stdout, complete.NewCompleter(m).Replay(f))
}

type serveCommand struct {
	modelFlag
	Stdio bool `hidden:""` // some clients always pass it
}

func (c *serveCommand) Run(ctx context.Context) error {
	m, err := c.load()
	if err != nil {
		return err
	}
	return lsp.Serve(ctx, m, os.Stdin, os.Stdout, os.Stderr)
}

func main() {
	flags := kong.Must(&commands{}, kong.Name("complete"), defaults(),
		kong.Description("Code completion learned from a project's own files."))
	command, err := flags.Parse(os.Args[1:])
	if err != nil {
		fmt.Fprintf(os.Stderr, "complete: %v; see complete --help\n", err)
		os.Exit(exitUsage)
	}
	command.BindTo(context.Background(), (*context.Context)(nil))
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitFailure)
	}
}
