package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"example.com/arcline/premise"
)

type suggestCommand struct {
	agdaFlags
	Hole   string         `arg:"" optional:"" help:"The place of a ?, as File.agda:LINE."`
	Type   string         `help:"A type to suggest for, or 'name : type', in place of a hole."`
	Model  string         `default:"${model}" env:"PREMISE_MODEL" help:"The model that premise index wrote."`
	Method premise.Method `default:"${method}" help:"The recommender, one of ${methods}."`
	Count  int            `short:"n" default:"10" help:"How many to list."`
	All    bool           `help:"List every name, and not lemmas only."`
	Check  bool           `help:"Ask Agda which candidates fit, and put those first."`
	JSON   bool           `help:"Write JSON."`

	file string
	line int
}

// Validate is called by kong.
func (c *suggestCommand) Validate() (err error) {
	switch {
	case (c.Hole == "") == (c.Type == ""):
		return errors.New("give either File.agda:LINE or --type")
	case c.Count < 1:
		return errors.New("--count must be at least 1")
	case c.Type != "" && c.Check:
		return errors.New("--check needs a hole in a file")
	case c.Type != "":
		return nil
	}
	colon := strings.LastIndexByte(c.Hole, ':')
	if c.line, err = strconv.Atoi(c.Hole[colon+1:]); err != nil || colon < 1 || c.line < 1 {
		return fmt.Errorf("%q is not File.agda:LINE", c.Hole)
	}
	c.file = c.Hole[:colon]
	return nil
}

func (c *suggestCommand) answer(ctx context.Context) (*premise.Answer, error) {
	options := premise.Options{Agda: c.program(), Method: c.Method, Count: c.Count, All: c.All, Check: c.Check}
	if c.Type == "" {
		return premise.LoadAndSuggest(ctx, c.Model, c.file, c.line, options)
	}
	m, err := premise.Load(c.Model)
	if err != nil {
		return nil, err
	}
	return m.SuggestForType(c.Type, options)
}

func (c *suggestCommand) Run(ctx context.Context) error {
	// Most of what one query allocates is its index, which stays live, so collecting early gains little.
	const gcPercent = 800
	debug.SetGCPercent(gcPercent)
	if _, err := os.Stat(c.Model); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; make a model with premise index LIBRARY, or name one with --model", err)
	}
	answer, err := c.answer(ctx)
	if err != nil {
		return err
	}
	if answer.Warning != "" {
		fmt.Fprintf(os.Stderr, "%s\nThe definition's signature stands in for the goal.\n", answer.Warning)
	}
	if c.JSON {
		return writeJSON(answer)
	}
	out := bufio.NewWriter(os.Stdout)
	fmt.Fprintf(out, "goal: %s\n", answer.Goal)
	for i, s := range answer.Suggestions {
		fmt.Fprintf(out, "%2d. %s", i+1, s.Name)
		if s.Type != "" {
			fmt.Fprintf(out, " : %s", s.Type)
		}
		if s.Fit != "" {
			fmt.Fprintf(out, "  [fits: %s]", s.Fit)
		}
		if s.Deprecated != "" {
			fmt.Fprint(out, "  [deprecated]")
		}
		if s.Import != "" {
			fmt.Fprintf(out, "\n      %s", s.Import)
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

func writeJSON(v any) error {
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	return out.Encode(v)
}
