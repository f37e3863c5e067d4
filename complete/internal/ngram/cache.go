package ngram

import (
	"math/bits"
	"slices"

	"example.com/arcline/complete/internal/code"
)

// The contexts in which a Cache looks for earlier positions.
const (
	Any    = iota // every position
	Last1         // the same last token
	Last2         // the same last two
	Last3         // and so on
	Last6         //
	Skip1         // the same token before the last
	Skip2         // the same two before the last
	Shape3        // the same last three, taking all rare words as one
	Shape6        // likewise six
	Call          // the same token before the open bracket, and the same last token
	Column        // the same first token on the line, and as many tokens since
	Nest          // the same open brackets, and the same last token by its shape
	Contexts
)

// commonTokens is how many of the most frequent tokens keep their identity in a shape.
const commonTokens = 64

// A Cache follows a document from its start to a position, and knows only the tokens
// before that. Positions with the same context are chained by a hash table, as in LZ77.
// The zero value is ready for Reset.
type Cache struct {
	// Brackets is what is open at the position.
	Brackets code.Brackets
	// Column counts the tokens on the line of the last token.
	Column int
	// Seen lists the distinct tokens so far.
	Seen []int32

	document *code.Document
	at       int
	uses     []Use // by token
	links    [][Contexts]link
	heads    []int32 // by hash: 1 + the last position
	shift    int
	shapes   uint64 // a byte for each of the last tokens
	callers  []int32
}

// A link holds the hash of a context at a position, and the last position before that in its bucket.
type link struct {
	hash     uint32
	previous int32
}

// A Use tells how often a token has occurred, and where last.
type Use struct{ Count, Last int32 }

// Reset moves the cache to the start of a document.
func (c *Cache) Reset(d *code.Document) {
	size := bits.Len(uint(len(d.IDs))) + 2
	*c = Cache{
		document: d, shift: 32 - size,
		Seen: c.Seen[:0], callers: c.callers[:0], links: slices.Grow(c.links[:0], len(d.IDs)+1),
		uses: zeroed(c.uses, d.Distinct()), heads: zeroed(c.heads, 1<<size),
	}
	c.link()
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// Advance moves the cache on to a position.
func (c *Cache) Advance(to int) {
	for d := c.document; c.at < to; {
		id := d.IDs[c.at]
		if c.uses[id].Count == 0 {
			c.Seen = append(c.Seen, id)
		}
		c.uses[id] = Use{c.uses[id].Count + 1, int32(c.at)}
		if c.Column++; d.Tokens[c.at].First {
			c.Column, c.Brackets = 1, c.Brackets.NewLine()
		}
		text, shape := d.Text(id), min(id, commonTokens)
		if !code.IsWord(text) {
			c.Brackets, _ = c.Brackets.After(text)
			if id >= commonTokens {
				shape = 128 | int32(text[len(text)-1])
			}
		}
		depth := (bits.Len64(uint64(c.Brackets)) + 3) / 4
		for c.callers = c.callers[:min(depth, len(c.callers))]; len(c.callers) < depth; {
			c.callers = append(c.callers, d.ID(c.at-1))
		}
		c.shapes = c.shapes<<8 | uint64(shape)
		c.at++
		c.link()
	}
}

// link enters the position in the chain of each of its contexts.
func (c *Cache) link() {
	const odd = 0x9e3779b97f4a7c15
	d := c.document
	join := func(key uint64, id int32) uint64 { return (key+1)*odd + uint64(id) }
	back := func(n int) int32 { return d.ID(c.at - n) }
	var keys [Contexts]uint64
	keys[Last1] = uint64(back(1))
	keys[Last2] = join(keys[Last1], back(2))
	keys[Last3] = join(keys[Last2], back(3))
	keys[Last6] = join(join(join(keys[Last3], back(4)), back(5)), back(6))
	keys[Skip1] = uint64(back(2))
	keys[Skip2] = join(keys[Skip1], back(3))
	keys[Shape3] = c.shapes & (1<<24 - 1)
	keys[Shape6] = c.shapes & (1<<48 - 1)
	if keys[Call] = keys[Last1]; len(c.callers) > 0 {
		keys[Call] = join(keys[Last1], c.callers[len(c.callers)-1])
	}
	keys[Nest] = uint64(c.Brackets)<<8 | c.shapes&255
	if c.at > 0 {
		keys[Column] = join(uint64(c.Column), back(c.Column))
	}
	c.links = c.links[:c.at+1]
	for kind, key := range keys {
		// The low bits name the context, so that all of them can share one table.
		hash := uint32((key^key>>29+uint64(kind)<<56)*odd>>32)&^15 | uint32(kind)
		bucket := &c.heads[hash>>c.shift]
		c.links[c.at][kind] = link{hash, *bucket - 1}
		*bucket = int32(c.at<<4|kind) + 1
	}
}

// Recent appends the tokens that followed the position's context before, latest first,
// until ids is full.
func (c *Cache) Recent(ids []int32, context int) []int32 {
	here := c.links[c.at][context]
	for next := here.previous; next >= 0 && len(ids) < cap(ids); {
		at := next >> 4
		l := c.links[at][next&15]
		if l.hash == here.hash {
			ids = append(ids, c.document.IDs[at])
		}
		next = l.previous
	}
	return ids
}

// Use returns what is known of a token so far.
func (c *Cache) Use(id int32) Use { return c.uses[id] }
