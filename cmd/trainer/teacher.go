package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"example.com/arcline"
	"example.com/arcline/syntax"
	"example.com/arcline/train"
)

// labelled returns the model-labelled text that the flags ask for, or nil.
func (c *trainCommand) labelled(ctx context.Context) (iter.Seq2[*syntax.Sentence, error], error) {
	switch {
	case c.Teacher != "" && len(c.Labelled) > 0:
		return nil, errors.New("give --teacher or --labelled, not both")
	case len(c.Labelled) > 0:
		return train.ReadLabelled(c.Labelled...), nil
	case c.Teacher == "":
		return nil, nil
	}
	var sources []arcline.Source
	for _, path := range c.Text {
		files, err := textFiles(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			sources = append(sources, arcline.File(file))
		}
	}
	teacher, err := loadAttached(ctx, c.Teacher, c.Encoder)
	if err != nil {
		return nil, err
	}
	return arcline.Stream{Model: teacher, Workers: int(c.Workers)}.Sentences(ctx, sources...), nil
}

func textFiles(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	for _, e := range entries {
		if strings.HasSuffix(strings.TrimSuffix(e.Name(), ".gz"), ".txt") {
			files = append(files, filepath.Join(path, e.Name()))
		}
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: no .txt or .txt.gz files", path)
	}
	return files, err
}
