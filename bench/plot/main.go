// Command plot draws accuracy against speed.
//
//	go run ./bench/plot docs/performance.csv docs/performance.svg
//
// The data has the header "system,LAS,words/s,source", and a source is "measured" or
// "published". A system that lacks one of its two figures is drawn as a line at the other.
// Systems whose names start with "Arcline" are coloured.
package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
)

var header = []string{"system", "LAS", "words/s", "source"}

// A system has 0 for a figure that is unknown.
type system struct {
	name       string
	las, speed float64
	published  bool
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "plot:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: plot DATA.csv PLOT.svg")
	}
	f, err := os.Open(args[0])
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	systems, err := read(f)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	return os.WriteFile(args[1], []byte(draw(systems)), 0o644)
}

func read(r io.Reader) ([]system, error) {
	rows, err := csv.NewReader(r).ReadAll()
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 || !slices.Equal(rows[0], header) {
		return nil, fmt.Errorf("the first line must be %s", strings.Join(header, ","))
	}
	var systems []system
	for _, row := range rows[1:] {
		las, lasOK := figure(row[1], 100)
		speed, speedOK := figure(row[2], 1e9)
		if !lasOK || !speedOK || las+speed == 0 || row[3] != "measured" && row[3] != "published" {
			return nil, fmt.Errorf("%s: want an LAS from 1 to 100, words/s from 1, and measured or published", row[0])
		}
		systems = append(systems, system{row[0], las, speed, row[3] == "published"})
	}
	if !slices.ContainsFunc(systems, system.isPoint) {
		return nil, errors.New("no system has both figures")
	}
	return systems, nil
}

func figure(field string, most float64) (float64, bool) {
	v, err := strconv.ParseFloat(field, 64)
	return v, field == "" || err == nil && v >= 1 && v <= most
}

func (s system) isPoint() bool { return s.las > 0 && s.speed > 0 }
