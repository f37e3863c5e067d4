package encoder

import (
	"encoding/binary"
	"math/bits"
)

// A Short is a form of up to 15 bytes, or 15 letters of an alphabet like Cyrillic, as two numbers,
// which a cache can hash and compare without a call or a second load. Any other is the zero Short.
type Short struct{ head, tail uint64 }

// Shorten returns equal Shorts only for equal forms, and for those that do not fit.
func Shorten(form string) Short {
	le, b, n := binary.LittleEndian, []byte(form), len(form)
	length := uint64(n+1) << 56
	switch {
	case n > 15:
		return halve(form)
	case n >= 8:
		return Short{le.Uint64(b), le.Uint64(b[n-8:])>>8 | length}
	case n >= 4:
		return Short{uint64(le.Uint32(b)) | uint64(le.Uint32(b[n-4:]))<<32, length}
	case n > 0:
		return Short{uint64(b[0]) | uint64(b[n/2])<<8 | uint64(b[n-1])<<16, length}
	}
	return Short{0, length}
}

// halve packs a form whose characters take two bytes each, and lie in one block of 256.
func halve(form string) Short {
	var packed [16]byte
	n, lead := len(form)/2, form[0]&^3
	if n >= len(packed) || len(form)%2 != 0 || lead&0xe0 != 0xc0 {
		return Short{}
	}
	for i := range n {
		first, second := form[2*i], form[2*i+1]
		if first&^3 != lead || second&0xc0 != 0x80 {
			return Short{}
		}
		packed[i] = first<<6 | second&0x3f
	}
	packed[len(packed)-1] = 0x80 | lead<<2 | byte(n) // no length of a plain Short is so high
	return Short{binary.LittleEndian.Uint64(packed[:]), binary.LittleEndian.Uint64(packed[8:])}
}

// Fits reports whether s stands for one form.
func (s Short) Fits() bool { return s.tail != 0 }

// Place hashes s, together with a number, to so many bits.
func (s Short) Place(with int32, size uint) int {
	high, low := bits.Mul64(s.head^0x9e3779b97f4a7c15, s.tail^0xc2b2ae3d27d4eb4f)
	return int((high ^ low + uint64(with)) * 0x9e3779b97f4a7c15 >> (64 - size))
}
