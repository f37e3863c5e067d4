// Package norwegian holds the Norwegian model. Only programs that import it carry it.
//
// MODEL_CARD.md, beside this file, gives its data, credit, licence and scores.
package norwegian

import (
	_ "embed"

	"example.com/arcline"
)

//go:embed no.arcline
var data []byte

// Language is Norwegian, for [arcline.NewLanguages].
var Language = arcline.Embedded(data, "no", "norwegian", "nor", "nb", "nob", "no_bokmaal", "norwegian-bokmaal")

// Model returns the Norwegian model. All calls share one.
func Model() (*arcline.Model, error) { return Language.Load() }
