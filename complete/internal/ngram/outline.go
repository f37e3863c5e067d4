package ngram

import (
	"strings"

	"example.com/arcline/complete/internal/code"
)

// A Block is a line, and the more deeply indented lines after it.
type Block struct {
	// The tokens of its heading, the first line, are those from Start to before Body.
	Start, Body int32
	indent      uint8
}

// An Outline lists the blocks around a position, outermost first. The last is the latest line.
type Outline []Block

// add returns the outline after token i. A line's indentation counts only once its first
// token is there, since an editor may still change it until then.
func (o Outline) add(d *code.Document, i int) Outline {
	if t := d.Tokens[i]; t.First && !t.Quoted {
		for len(o) > 0 && o[len(o)-1].indent > t.Indent {
			o = o[:len(o)-1]
		}
		level := len(o) > 0 && o[len(o)-1].indent == t.Indent
		// A heading goes on in a line that closes its parameters or opens its body.
		if goesOn := level && strings.IndexByte(")]{", d.Text(d.IDs[i])[0]) >= 0; !goesOn {
			if level {
				o = o[:len(o)-1]
			}
			o = append(o, Block{Start: int32(i), indent: t.Indent})
		}
	}
	if len(o) > 0 {
		o[len(o)-1].Body = int32(i + 1)
	}
	return o
}

// Around returns how many of the blocks hold an earlier token, and whether it is in a heading.
func (o Outline) Around(i int32) (blocks int, heading bool) {
	for blocks < len(o) && o[blocks].Start <= i {
		blocks++
	}
	return blocks, blocks > 0 && i < o[blocks-1].Body
}
