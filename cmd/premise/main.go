// Premise suggests the lemma that fills a hole in an Agda proof.
//
//	premise index LIBRARY
//	premise suggest [--check] [--json] File.agda:LINE
//	premise suggest --type TYPE
//	premise eval [--json] LIBRARY
//
// docs/premise.md is its manual.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"example.com/arcline/premise"
	"example.com/arcline/premise/agda"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

type commands struct {
	Index   indexCommand   `cmd:"" help:"Read a library, and train the recommenders on it."`
	Suggest suggestCommand `cmd:"" help:"List lemmas for a hole or a type."`
	Eval    evalCommand    `cmd:"" help:"Hide a fifth of a library's proofs, and score each method on them."`
}

type agdaFlags struct {
	Agda    string   `default:"agda" placeholder:"PATH" help:"The Agda program."`
	Include []string `short:"i" sep:"none" placeholder:"DIR" help:"Another folder in which Agda finds imports."`
}

func (f agdaFlags) program() agda.Program { return agda.Program{Path: f.Agda, Include: f.Include} }

func defaults() kong.Vars {
	c := premise.DefaultConfig()
	return kong.Vars{
		"model": "premise.arcline", "method": string(premise.Ranker), "methods": fmt.Sprint(premise.Methods()),
		"epochs": fmt.Sprint(c.Epochs), "queries": fmt.Sprint(c.MaxQueries), "seed": fmt.Sprint(c.Seed),
	}
}

func main() {
	flags := kong.Must(&commands{}, kong.Name("premise"), defaults(),
		kong.Description("Suggest the lemma that fills a hole in an Agda proof."))
	command, err := flags.Parse(os.Args[1:])
	if err != nil {
		fmt.Fprintf(os.Stderr, "premise: %v; see premise --help\n", err)
		os.Exit(exitUsage)
	}
	// An interrupt must still stop Agda and remove temporary files.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	command.BindTo(ctx, (*context.Context)(nil))
	err = command.Run()
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitFailure)
	}
}
