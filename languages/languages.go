// Package languages holds every ready model. A program that wants only some imports their
// packages instead, and passes them to [arcline.NewLanguages].
package languages

import (
	"sync"

	"example.com/arcline"
	"example.com/arcline/chinese"
	"example.com/arcline/dutch"
	"example.com/arcline/english"
	"example.com/arcline/french"
	"example.com/arcline/german"
	"example.com/arcline/italian"
	"example.com/arcline/japanese"
	"example.com/arcline/korean"
	"example.com/arcline/norwegian"
	"example.com/arcline/portuguese"
	"example.com/arcline/romanian"
	"example.com/arcline/russian"
	"example.com/arcline/spanish"
	"example.com/arcline/swedish"
)

// ready is the one list of them. English is first, so that checking a pattern seldom loads another.
var ready = []arcline.Language{
	english.Language,
	german.Language,
	french.Language,
	chinese.Language,
	spanish.Language,
	japanese.Language,
	portuguese.Language,
	italian.Language,
	swedish.Language,
	dutch.Language,
	korean.Language,
	russian.Language,
	romanian.Language,
	norwegian.Language,
}

var all = sync.OnceValue(func() *arcline.Languages {
	l, err := arcline.NewLanguages(ready...)
	if err != nil {
		panic(err) // the list is wrong
	}
	return l
})

// All returns the ready languages, with detection. It loads none of them.
func All() *arcline.Languages { return all() }
