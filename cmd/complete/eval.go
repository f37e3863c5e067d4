package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	"example.com/arcline/complete"
)

type evalCommand struct {
	trainingFlags
	Kinds []complete.Kind `default:"${kind}" help:"The kinds of model to score: all, or some of ${kinds}."`
	JSON  bool            `help:"Print a line of JSON for each model, with scores from 0 to 1."`
	Dev   bool            `help:"Leave the test half alone, for tuning: score on a quarter of the training half."`
}

// A row is one model's result.
type row struct {
	Model complete.Kind `json:"model"`
	complete.Scores
	Seconds float64 `json:"train_seconds"`
}

func (c *evalCommand) Run(ctx context.Context) error {
	if slices.Contains(c.Kinds, "all") {
		c.Kinds = complete.Kinds()
	}
	for _, kind := range c.Kinds {
		if err := c.config(kind).Check(); err != nil {
			return err
		}
	}
	files, err := complete.ReadFolder(c.Dir, c.Include...)
	if err != nil {
		return err
	}
	train, test := complete.Split(files, c.Seed)
	if c.Dev {
		train, test = train[len(train)/4:], train[:len(train)/4]
	}
	if len(test) == 0 {
		return fmt.Errorf("%s: too few source files to keep some for testing", c.Dir)
	}
	fmt.Fprintf(os.Stderr, "files to train on: %d; to test on: %d\n", len(train), len(test))
	for i, kind := range c.Kinds {
		start, config := time.Now(), c.config(kind)
		m, err := complete.Train(ctx, train, config)
		r := row{Model: kind, Seconds: time.Since(start).Round(time.Millisecond).Seconds()}
		if err == nil {
			r.Scores, err = m.Evaluate(ctx, test, config.Progress)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.Dir, err)
		}
		if err := c.print(r, i == 0); err != nil {
			return err
		}
	}
	return nil
}

func (c *evalCommand) print(r row, first bool) error {
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	if first {
		fmt.Println("model        W      K  Known    Abs  Top-3    MRR    Key  Positional  Unknown  Outside tests  Names  Names outside tests  Training")
	}
	name := string(r.Model)
	if r.Model == complete.NL {
		name = fmt.Sprint(name, "-", c.Layers)
	}
	_, err := fmt.Printf("%-10s %3d %6d %6.1f %6.1f %6.1f %6.3f %6.1f %11.1f %8.1f %14.1f %6.1f %20.1f %7.0f s\n", name, c.Window, c.Keys,
		100*r.Known, 100*r.Abs, 100*r.Top3, r.MRR, 100*r.Key, 100*r.Positional, 100*r.Unknown,
		100*r.OutsideTests, 100*r.Names, 100*r.NamesOutsideTests, r.Seconds)
	return err
}
