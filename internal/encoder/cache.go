package encoder

import (
	"example.com/arcline/corpus"
	"example.com/arcline/internal/kernel"
	"example.com/arcline/internal/nn"
	"example.com/arcline/internal/runes"
)

const (
	// cacheBits gives a cache room for about nine words in ten of running English.
	cacheBits = 14
	// Neither the cache nor the tables fit the processor's own caches. Each pass over a group
	// of so many forms fetches what the next pass reads, so that the waits for memory overlap.
	groupForms = 128
)

// A cache holds the embeddings of recent forms, each at a place fixed by its hash.
type cache struct {
	owner *Model
	forms *[1 << cacheBits]Short
	rows  kernel.Bytes

	// These describe the forms of a group that it lacks.
	missing    []missing
	keys       []string
	words      []int32
	sums       kernel.Floats
	embeddings kernel.Bytes
}

type missing struct {
	form     Short
	row      int32 // of the destination
	spelling [SpellingFeatures]int32
}

// embed writes the embedding of each form to the start of its row of dst.
func (c *cache) embed(m *Model, dst kernel.Bytes, rows []int32, forms []string, stop nn.Stop) {
	if c.owner != m {
		c.owner, c.forms = m, new([1 << cacheBits]Short)
		c.rows.Resize(len(c.forms), m.Config.Width)
	}
	for from := 0; from < len(forms) && !stop.DueAt(from+groupForms-1); from += groupForms {
		c.recall(dst, rows[from:], forms[from:min(from+groupForms, len(forms))])
		c.compute(dst)
	}
}

// recall copies out the embeddings that the cache has, and lists the rest.
func (c *cache) recall(dst kernel.Bytes, rows []int32, forms []string) {
	var shorts [groupForms]Short
	for i, form := range forms {
		shorts[i] = Shorten(form)
		place := shorts[i].Place(0, cacheBits)
		kernel.Prefetch(&c.forms[place])
		kernel.PrefetchEnds(c.rows.Row(place))
	}
	c.missing, c.keys = c.missing[:0], c.keys[:0]
	for i, short := range shorts[:len(forms)] {
		if place := short.Place(0, cacheBits); c.forms[place] == short && short.Fits() {
			copy(dst.Row(int(rows[i])), c.rows.Row(place))
			continue
		}
		form := corpus.Fold(forms[i])
		key := runes.ToLower(form)
		spelling := Spelling(form, key, c.owner.Config.Buckets)
		for _, row := range &spelling {
			c.owner.spelling.Prefetch(row)
		}
		c.missing, c.keys = append(c.missing, missing{short, rows[i], spelling}), append(c.keys, key)
	}
}

// compute makes the embeddings that were missing, and keeps them.
func (c *cache) compute(dst kernel.Bytes) {
	m := c.owner
	c.words = m.words.AppendIDs(c.words[:0], c.keys)
	clear(c.keys) // an idle workspace must not keep the text alive
	for _, id := range c.words {
		m.wordRows.Prefetch(1 + id)
	}
	c.sums.Resize(len(c.missing), m.Config.Width)
	clear(c.sums.Data)
	for i, id := range c.words {
		m.addRows(c.sums.Row(i), id, &c.missing[i].spelling)
	}
	c.embeddings.Resize(c.sums.Rows, c.sums.Cols)
	kernel.TanhQuantize(c.embeddings, c.sums)
	for i := range c.missing {
		miss := &c.missing[i]
		place := miss.form.Place(0, cacheBits)
		c.forms[place] = miss.form
		copy(c.rows.Row(place), c.embeddings.Row(i))
		copy(dst.Row(int(miss.row)), c.embeddings.Row(i))
	}
}
