package premise

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"example.com/arcline/premise/agda"
)

// words splits a name at hyphens, underscores, dots and capitals. Each symbol, subscript
// and superscript is a word of its own: +-identityʳ gives +, identity and ʳ.
func words(name string) (all []string) {
	start, previous := -1, ' '
	for i, r := range name + " " {
		letter := r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
		if start >= 0 && (!letter || unicode.IsUpper(r) && unicode.IsLower(previous)) {
			all, start = append(all, strings.ToLower(name[start:i])), -1
		}
		if letter && start < 0 {
			start = i
		} else if !letter && !strings.ContainsRune("-_. ", r) {
			all = append(all, string(r))
		}
		previous = r
	}
	if all == nil && name != "" {
		return []string{name}
	}
	return all
}

// A view is one way to describe a definition by terms.
type view uint8

const (
	byName view = iota
	byType
	byModule
	byTypeWords
	byShape
	byConclusion
	views
)

// baselineViews are those of the nearest-neighbour baseline: name, type and module.
const baselineViews = byModule + 1

// describe calls use with each term of a definition's name, type and module.
func describe(module string, d *agda.Definition, use func(view, string)) {
	for _, w := range words(d.Name()) {
		use(byName, w)
	}
	use(byModule, module)
	if d.Parent != "" {
		use(byModule, d.Parent)
	}
	for part := range strings.SplitSeq(module, ".") {
		use(byModule, part)
	}
	previous := ""
	for _, a := range d.Type {
		if a.Text == "(" || a.Text == ")" {
			continue
		}
		shape := a.Text
		if a.Ref != "" {
			use(byType, a.Ref)
			for _, w := range words(a.Text[strings.LastIndexByte(a.Text, '.')+1:]) {
				use(byTypeWords, w)
			}
		} else if use(byTypeWords, a.Text); strings.ContainsFunc(a.Text, unicode.IsLetter) {
			shape = "_"
		}
		use(byShape, previous+" "+shape)
		previous = shape
	}
	for _, a := range d.Type.Conclusion() {
		if a.Ref != "" {
			use(byConclusion, a.Ref)
		}
	}
}

func hash(s string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(s))
	return mix(h.Sum64())
}

// mix is SplitMix64's finaliser, which makes sums of hashes collide no more than chance.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func set(ids []int32) []int32 {
	slices.Sort(ids)
	return slices.Compact(ids)
}

func has(sorted []int32, id int32) bool {
	_, found := slices.BinarySearch(sorted, id)
	return found
}
