package lsp

import (
	"strings"
	"unicode/utf16"
)

// A position counts lines, and then UTF-16 code units, from 0.
type position struct {
	Line      uint32 `json:"line"`
	Character uint32 `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

// locate returns the byte offset of a position, and the position that it really is. One
// past the end of its line or of the text means that end, and one inside a surrogate
// pair means the pair's start.
func locate(text string, p position) (offset int, found position) {
	for feed := -1; found.Line < p.Line; found.Line++ {
		if feed < offset {
			line, _, _ := strings.Cut(text[offset:], "\n")
			feed = offset + len(line)
		}
		// A carriage return ends a line too, unless the line feed is next.
		if i := strings.IndexByte(text[offset:feed], '\r'); i >= 0 && !strings.HasPrefix(text[offset+i+1:], "\n") {
			offset += i + 1
		} else if feed < len(text) {
			offset = feed + 1
		} else {
			break
		}
	}
	if found.Line < p.Line {
		offset, p.Character = strings.LastIndexAny(text, "\r\n")+1, ^uint32(0)
	}
	for i, r := range text[offset:] {
		next := found.Character + uint32(utf16.RuneLen(r))
		if r == '\n' || r == '\r' || next > p.Character {
			return offset + i, found
		}
		found.Character = next
	}
	return len(text), found
}

func units(text string) uint32 { return uint32(len(utf16.Encode([]rune(text)))) }

// A change replaces a range of a document, or all of it.
type change struct {
	Range *span
	Text  string
}

func (c change) apply(text string) string {
	if c.Range == nil {
		return c.Text
	}
	start, _ := locate(text, c.Range.Start)
	end, _ := locate(text, c.Range.End)
	return text[:min(start, end)] + c.Text + text[max(start, end):]
}
