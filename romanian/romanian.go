// Package romanian holds the Romanian model. Only programs that import it carry it.
//
// MODEL_CARD.md, beside this file, gives its data, credit, licence and scores.
package romanian

import (
	_ "embed"

	"example.com/arcline"
)

//go:embed ro.arcline
var data []byte

// Language is Romanian, for [arcline.NewLanguages].
var Language = arcline.Embedded(data, "ro", "romanian", "ron", "rum", "ro_rrt", "romanian-rrt")

// Model returns the Romanian model. All calls share one.
func Model() (*arcline.Model, error) { return Language.Load() }
