// Package network holds Das and Shah's five models, which predict a token from the
// window of tokens before it.
package network

import "example.com/arcline/complete/internal/code"

// An Encoding gives each token near a position a class. A key's class is its number. Any
// other token's is Keys plus the index of its first occurrence in the window.
type Encoding struct{ Keys, Window int }

// Classes returns the number of classes.
func (e Encoding) Classes() int { return e.Keys + e.Window }

// Encode fills classes with those of the window before a position. Places before the
// start of the file get [code.None].
func (e Encoding) Encode(classes []int32, d *code.Document, at int) {
	start := at - e.Window
	for j := range classes {
		switch id := d.ID(start + j); {
		case int(id) < e.Keys:
			classes[j] = id
		case int(d.Previous[start+j]) >= max(start, 0):
			classes[j] = classes[int(d.Previous[start+j])-start]
		default:
			classes[j] = int32(e.Keys + j)
		}
	}
}

// Target returns the class of token i for the window before it, or [code.None] if it is unknown.
func (e Encoding) Target(d *code.Document, i int) int32 {
	if id := d.IDs[i]; int(id) < e.Keys {
		return id
	}
	class, start := code.None, i-e.Window
	for j := int(d.Previous[i]); j >= max(start, 0); j = int(d.Previous[j]) {
		class = e.Keys + j - start
	}
	return int32(class)
}
