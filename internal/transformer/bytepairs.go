package transformer

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// A merge joins two subwords. Older files write it as one string with a space.
type merge [2]string

// UnmarshalJSON reads either spelling.
func (m *merge) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[2]string)(m))
	}
	var both string
	err := json.Unmarshal(data, &both)
	m[0], m[1], _ = strings.Cut(both, " ")
	return err
}

// bytePairs is the byte-level byte-pair encoding of GPT-2 and RoBERTa.
type bytePairs struct {
	pieces *regexp.Regexp // no merge crosses from one match to the next
	bytes  [256]int32
	merges map[[2]int32]merged
}

type merged struct{ rank, id int32 }

func newBytePairs(merges []merge, id func(string) int32) *bytePairs {
	b := &bytePairs{
		pieces: regexp.MustCompile(`'(?:[stmd]|re|ve|ll)| ?(?:\pL+|\pN+|[^ \pL\pN]+)`),
		merges: make(map[[2]int32]merged, len(merges)),
	}
	// The vocabulary spells a byte that is visible in Latin-1 as itself, and the others,
	// in order, as the characters from U+0100.
	standIn := rune(0x100)
	for i := range b.bytes {
		r := rune(i)
		if r <= ' ' || 0x7f <= r && r <= 0xa0 || r == 0xad {
			r = standIn
			standIn++
		}
		b.bytes[i] = id(string(r))
	}
	for rank, m := range merges {
		b.merges[[2]int32{id(m[0]), id(m[1])}] = merged{int32(rank), id(m[0] + m[1])}
	}
	return b
}

// split reads the word, and each part of one with spaces in it, as if after one space.
func (b *bytePairs) split(word string) (ids []int32) {
	for part := range strings.FieldsSeq(word) {
		for _, piece := range b.pieces.FindAllString(" "+part, -1) {
			ids = append(ids, b.merge(piece)...)
		}
	}
	return ids
}

func (b *bytePairs) merge(piece string) []int32 {
	ids := make([]int32, len(piece))
	for i := range ids {
		ids[i] = b.bytes[piece[i]]
	}
	for {
		at, best := -1, merged{}
		for i := range len(ids) - 1 {
			if m, found := b.merges[[2]int32(ids[i:])]; found && (at < 0 || m.rank < best.rank) {
				at, best = i, m
			}
		}
		if at < 0 {
			return ids
		}
		ids = slices.Replace(ids, at, at+2, best.id)
	}
}
