package encoder

import (
	"unicode"
	"unicode/utf8"

	"example.com/arcline/internal/runes"
)

const (
	prefixes = 3
	suffixes = 4
	// SpellingFeatures is how many hashed features describe a word's spelling.
	SpellingFeatures = prefixes + suffixes + 1
)

// A Hash is a running FNV-1a hash of runes. Models store embeddings by it, so it must
// never change.
type Hash uint32

// NewHash starts the hash of the feature with the given number.
func NewHash(feature int) Hash { return Hash(2166136261).With(rune(feature)) }

// With adds one rune.
func (h Hash) With(r rune) Hash { return (h ^ Hash(r)) * 16777619 }

// Bucket maps the hash to one of n rows.
func (h Hash) Bucket(n int) int32 {
	h = (h ^ h>>15) * 0x2c1b3c6d
	return int32(uint64(h) * uint64(n) >> 32)
}

// Spelling returns the rows, among buckets, of a folded form's lower-case prefixes and
// suffixes and of its shape. key is the form in lower case.
func Spelling(form, key string, buckets int) (rows [SpellingFeatures]int32) {
	h, rest := NewHash(0), key
	for i := range prefixes {
		r, size := utf8.DecodeRuneInString(rest)
		h, rest = h.With(r), rest[size:]
		rows[i] = h.Bucket(buckets)
	}
	h, rest = NewHash(1), key
	for i := range suffixes {
		r, size := utf8.DecodeLastRuneInString(rest)
		h, rest = h.With(r), rest[:len(rest)-size]
		rows[prefixes+i] = h.Bucket(buckets)
	}
	rows[prefixes+suffixes] = shape(form).Bucket(buckets)
	return rows
}

// shape hashes the classes of a form's characters, with runs cut short: "McCoy-2024"
// is "XxXxx-dddd".
func shape(form string) Hash {
	const maxLength = 10
	h, last, run, length := NewHash(2), rune(0), 0, 0
	for _, r := range form {
		longest := 2
		switch traits := runes.Of(r); {
		case traits&runes.Lower != 0:
			r = 'x'
		case traits&runes.Upper != 0:
			r = 'X'
		case traits&runes.Letter != 0:
			r, longest = 'l', 4
		case unicode.IsDigit(r):
			r, longest = 'd', 4
		case r < utf8.RuneSelf:
		case unicode.IsMark(r) || unicode.Is(unicode.Cf, r):
			continue
		case unicode.Is(unicode.Sc, r):
			r = '$'
		case unicode.IsSymbol(r):
			r, longest = 's', 1
		}
		if run++; r != last {
			last, run = r, 1
		}
		if run <= longest {
			h = h.With(r)
			if length++; length == maxLength {
				break
			}
		}
	}
	return h
}
