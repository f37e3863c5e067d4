package ngram

import (
	"math/bits"
	"slices"
	"strings"

	"example.com/arcline/complete/internal/code"
)

// The contexts in which a Cache looks for earlier positions.
const (
	Any      = iota // every position
	Last1           // the same last token
	Last2           // the same last two
	Last3           // and so on
	Last6           //
	Skip1           // the same token before the last
	Skip2           // the same two before the last
	Shape3          // the same last three, taking all rare words as one
	Shape6          // likewise six
	Call            // the same token before the open bracket, and the same last token
	Column          // the same first token on the line, and as many tokens since
	Nest            // the same open brackets, and the same last token by its shape
	Line            // the same line so far, by its shapes
	Above           // that, and the same shapes at the start of the line above
	Argument        // the same token before the open bracket, as many commas since, and the same last shape
	Name            // the same last name, and the same last shape
	Contexts
)

// commonTokens is how many of the most frequent tokens keep their identity in a shape.
// Here a name is any other word.
const commonTokens = 64

// headTokens is how many tokens make the start of a line.
const headTokens = 3

// A Cache follows a document from its start to a position, and knows only the tokens
// before that. Positions with the same context are chained by a hash table, as in LZ77.
// The zero value is ready for Reset.
type Cache struct {
	state
	// Seen lists the distinct tokens so far.
	Seen []int32

	document *code.Document
	uses     []Use // by token
	links    [][Contexts]link
	heads    []int32 // by hash: 1 + the last position
	shift    int
	names    []int32 // the positions of names
	steps    []step  // by position
	marks    []state // at every markEvery positions
}

// A state is the part of a cache that is copied to go back to, since it cannot be undone.
type state struct {
	// Brackets is what is open at the position.
	Brackets code.Brackets
	// Column counts the tokens on the line of the last token. It is 0 after a [code.Break].
	Column int
	// LineAbove is the position where the line before that starts.
	LineAbove int
	// Outline holds the blocks that the last token is in.
	Outline Outline

	at                    int
	shapes                uint64 // a byte for each of the last tokens
	calls                 []call
	line, head, headAbove uint64 // hashes of the shapes of this line, of its start, and of the start of the line above
}

const markEvery = 256

func (s state) clone() state {
	s.Outline, s.calls = slices.Clone(s.Outline), slices.Clone(s.calls)
	return s
}

// A step is a token that was passed, and where it had last occurred.
type step struct{ id, last int32 }

// A call is an open bracket, with the token before it and the commas since.
type call struct{ caller, commas int32 }

// A link holds the hash of a context at a position, and the last position before that in its bucket.
type link struct {
	hash     uint32
	previous int32
}

// A Use tells how often a token has occurred, and where last.
type Use struct{ Count, Last int32 }

// Reset moves the cache back in a document that has been read again, to a position no
// later than the number of tokens that were kept.
func (c *Cache) Reset(d *code.Document, kept int) {
	size, mark := bits.Len(uint(len(d.IDs)))+2, min(kept/markEvery, len(c.marks)-1)
	if mark <= 0 || size > 33-c.shift { // the table may get twice as full as a new one
		*c = Cache{
			document: d, shift: 32 - size,
			Seen: c.Seen[:0], names: c.names[:0], steps: c.steps[:0], marks: c.marks[:0], links: c.links[:0],
			uses: zeroed(c.uses, d.Distinct()), heads: zeroed(c.heads, 1<<size),
		}
		c.links = slices.Grow(c.links, len(d.IDs)+1)
		c.link()
		return
	}
	to := mark * markEvery
	for at := c.at; at > to; at-- {
		for kind := Contexts - 1; kind >= 0; kind-- {
			l := c.links[at][kind]
			c.heads[l.hash>>c.shift] = l.previous + 1
		}
		s := c.steps[at-1]
		if c.uses[s.id] = (Use{c.uses[s.id].Count - 1, s.last}); c.uses[s.id].Count == 0 {
			c.Seen = c.Seen[:len(c.Seen)-1]
		}
	}
	names, _ := slices.BinarySearch(c.names, int32(to))
	c.state, c.marks, c.steps, c.names = c.marks[mark], c.marks[:mark], c.steps[:to], c.names[:names]
	c.links = slices.Grow(c.links[:to+1], len(d.IDs)-to)
	c.uses = append(c.uses, make([]Use, max(d.Distinct()-len(c.uses), 0))...)
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// Advance moves the cache on to a position.
func (c *Cache) Advance(to int) {
	for d := c.document; c.at < to; {
		if c.at%markEvery == 0 {
			c.marks = append(c.marks, c.clone())
		}
		id := d.IDs[c.at]
		c.steps = append(c.steps, step{id, c.uses[id].Last})
		if c.uses[id].Count == 0 {
			c.Seen = append(c.Seen, id)
		}
		c.uses[id] = Use{c.uses[id].Count + 1, int32(c.at)}
		c.Outline = c.Outline.add(d, c.at)
		if c.Column++; d.Tokens[c.at].First {
			c.Column, c.Brackets = 1, c.Brackets.NewLine()
		}
		text, shape := d.Text(id), min(id, commonTokens)
		word := code.IsWord(text)
		if !word {
			c.Brackets, _ = c.Brackets.After(text)
			if id >= commonTokens {
				shape = 128 | int32(text[len(text)-1])
			}
		} else if id >= commonTokens {
			c.names = append(c.names, int32(c.at))
		}
		if c.line = join(c.line, shape); c.Column <= headTokens {
			c.head = c.line
		}
		if d.IsBreak(id) {
			c.LineAbove, c.headAbove, c.line = c.at+1-c.Column, c.head, 0
			c.Column, c.Brackets = 0, c.Brackets.NewLine()
		}
		depth := (bits.Len64(uint64(c.Brackets)) + 3) / 4
		c.calls = c.calls[:min(depth, len(c.calls))]
		if !word && len(c.calls) > 0 && strings.Contains(text, ",") {
			c.calls[len(c.calls)-1].commas++
		}
		for len(c.calls) < depth {
			c.calls = append(c.calls, call{caller: d.ID(c.at - 1)})
		}
		c.shapes = c.shapes<<8 | uint64(shape)
		c.at++
		c.link()
	}
}

const odd = 0x9e3779b97f4a7c15

func join(key uint64, id int32) uint64 { return (key+1)*odd + uint64(id) }

// link enters the position in the chain of each of its contexts.
func (c *Cache) link() {
	d, shape := c.document, int32(c.shapes&255)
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
	keys[Call], keys[Argument] = keys[Last1], uint64(shape)
	if n := len(c.calls); n > 0 {
		keys[Call] = join(keys[Last1], c.calls[n-1].caller)
		keys[Argument] = join(join(keys[Argument], c.calls[n-1].caller), c.calls[n-1].commas)
	}
	keys[Nest] = uint64(c.Brackets)<<8 | c.shapes&255
	if c.Column > 0 {
		keys[Column] = join(uint64(c.Column), back(c.Column))
	} else if c.at > 0 {
		keys[Column] = join(0, d.IDs[c.LineAbove])
	}
	keys[Line], keys[Above] = c.line, c.line^bits.RotateLeft64(c.headAbove*odd, 32)
	if n := len(c.names); n > 0 {
		keys[Name] = join(uint64(shape), d.IDs[c.names[n-1]])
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

// Recent appends the earlier positions that have the same context, latest first, until
// places is full.
func (c *Cache) Recent(places []int32, context int) []int32 {
	here := c.links[c.at][context]
	for next := here.previous; next >= 0 && len(places) < cap(places); {
		at := next >> 4
		l := c.links[at][next&15]
		if l.hash == here.hash {
			places = append(places, at)
		}
		next = l.previous
	}
	return places
}

// Echo takes an earlier position whose token repeats a name from n names before it, and
// returns the name that is n names before this position, or [code.None]. So "self.a = a"
// suggests the b that ends "self.b = b".
func (c *Cache) Echo(place int32) int32 {
	const reach = 32
	i, ok := slices.BinarySearch(c.names, place)
	for n := 1; ok && n <= min(i, reach); n++ {
		if c.names[i-n] == c.document.Previous[place] {
			return c.document.IDs[c.names[len(c.names)-n]]
		}
	}
	return code.None
}

// Resemblance tells, from 0 to 1, how many of the tokens before an earlier position
// equal those before this one. The nearest count most.
func (c *Cache) Resemblance(place int32) (sum float32) {
	const reach, fading = 20, 0.88
	ids, worth := c.document.IDs, float32(1-fading)
	for back := 1; back <= min(int(place), reach); back++ {
		if ids[int(place)-back] == ids[c.at-back] {
			sum += worth
		}
		worth *= fading
	}
	return sum
}

// maxNames bounds how far back a search for names goes.
const maxNames = 128

// Names appends the distinct names before the position, latest first, until ids is full.
func (c *Cache) Names(ids []int32) []int32 {
	for _, at := range slices.Backward(c.names[max(len(c.names)-maxNames, 0):]) {
		if id := c.document.IDs[at]; c.uses[id].Last == at {
			if ids = append(ids, id); len(ids) == cap(ids) {
				break
			}
		}
	}
	return ids
}

// Successors takes the name that is back names before the position, and appends the one
// as far after each of its earlier uses, latest first, until ids is full.
// Names tend to recur in
// one order, as parameters do when they are stored or passed on.
func (c *Cache) Successors(ids []int32, back int) []int32 {
	if len(c.names) < back {
		return ids
	}
	d, last := c.document, c.names[len(c.names)-back]
	for at, tries := d.Previous[last], cap(ids); at != code.None && tries > 0; at, tries = d.Previous[at], tries-1 {
		i, _ := slices.BinarySearch(c.names, at)
		if next := d.IDs[c.names[i+back]]; next != d.IDs[last] {
			ids = append(ids, next)
		}
	}
	return ids
}

// Use returns what is known of a token so far.
func (c *Cache) Use(id int32) Use { return c.uses[id] }
