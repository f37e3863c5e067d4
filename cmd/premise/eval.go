package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"example.com/arcline/premise"
)

type evalCommand struct {
	trainingFlags
	Dev  bool `help:"Score on a fifth of the training functions, and leave the tests unseen. For tuning."`
	JSON bool `help:"Write JSON, with the default method's headline scores at its top level."`
}

func (c *evalCommand) Run(ctx context.Context) error {
	whole, err := c.program().Read(ctx, c.Library)
	if err != nil {
		return err
	}
	library, tests := premise.Split(whole, c.Seed)
	if c.Dev {
		library, tests = premise.Split(library, c.Seed+1)
	}
	if len(tests) == 0 {
		return fmt.Errorf("%s: %w", c.Library, premise.ErrTooSmall)
	}
	m, err := c.train(ctx, library)
	if err != nil {
		return err
	}
	var all []premise.Scores
	for _, setting := range premise.Settings() {
		scores, err := m.Evaluate(ctx, tests, setting)
		if err != nil {
			return err
		}
		all = append(all, scores...)
	}
	retrieval, err := m.EvaluateStatements(ctx, whole, tests)
	if err != nil {
		return err
	}
	byType := all[slices.IndexFunc(all, func(s premise.Scores) bool { return s.TypeOnly })]
	fmt.Fprintf(os.Stderr, "%d tests, %.1f ms a query\n", len(tests), 1000*all[0].QueryTime.Seconds())
	if c.JSON {
		return writeJSON(struct {
			premise.Scores
			TypeLemma5 float64 `json:"type_lemma5"`
			premise.Retrieval
			All []premise.Scores `json:"all"`
		}{all[0], byType.Lemma5, retrieval, all})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "setting\tmethod\tlemma hit@5\tin all\thit@5\tprecision@5\tMRR\trare recall@10\tmean rank")
	for _, s := range all {
		fmt.Fprintf(table, "%s\t%s\t%.3f\t%.3f\t%.3f\t%.3f\t%.3f\t%.3f\t%.1f\n",
			settingName(s.Setting), s.Method, s.Lemma5, s.Lemma5InAll, s.Hit5, s.Precision5, s.MRR, s.Rare10, s.MeanRank)
	}
	fmt.Fprintf(table, "own statement\t%s\t%.3f\n", premise.Ranker, retrieval.Exact5)
	return table.Flush()
}

func settingName(s premise.Setting) string {
	switch {
	case s.SeeLater:
		return fmt.Sprintf("MLFMF %.0f%%", 100*s.Keep)
	case s.TypeOnly:
		return "type alone"
	case s.NoImports:
		return "no imports"
	}
	return "headline"
}
