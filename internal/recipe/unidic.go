package recipe

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// loadUniDic returns the forms of a dictionary in MeCab's CSV, which are its first column. The
// lexer needs them all: that a string is not a word tells it as much as that it is.
func loadUniDic(path string) (forms []string, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; Debian's package unidic-mecab has the file", err)
	}
	defer f.Close()
	table := csv.NewReader(f)
	table.ReuseRecord = true
	for {
		record, err := table.Read()
		if errors.Is(err, io.EOF) {
			return forms, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		forms = append(forms, strings.Clone(record[0]))
	}
}
