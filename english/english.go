// Package english holds the English model. Only programs that import it carry it.
//
// MODEL_CARD.md, beside this file, gives its data, credit, licence (CC BY-SA 4.0) and scores.
package english

import (
	_ "embed"
	"sync"

	"example.com/arcline"
)

//go:embed en.arcline
var data []byte

var load = sync.OnceValues(func() (*arcline.Model, error) { return arcline.Decode(data) })

// Model returns the English model. All calls share one.
func Model() (*arcline.Model, error) { return load() }
