package train

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/arcline/corpus"
	"example.com/arcline/syntax"
)

// maxGraftWords keeps a sentence near its length.
const maxGraftWords = 20

// A branch is a word with all that hangs from it, which is s.Words[from:to].
type branch struct {
	s             *syntax.Sentence
	from, to, top int // top is an ID
}

// eachBranch calls use for the arguments, modifiers and conjuncts of s that are unbroken and cut
// no name, in the order of their top words. A part includes the function words that link one.
func eachBranch(s *syntax.Sentence, use func(b branch, part []byte)) {
	if !hasTree(s) {
		return
	}
	type extent struct {
		branch
		size  int
		links string
	}
	extents := make([]extent, len(s.Words)+1)
	for i := range s.Words {
		w := &s.Words[i]
		if slices.Contains([]string{"case", "mark", "cc", "punct"}, relation(w)) && extents[w.Head].size <= maxGraftWords {
			extents[w.Head].links += corpus.Key(w.Form)
		}
		// Whatever is further up than that is too large already.
		for id, up := i+1, 0; id != syntax.Root && up <= maxGraftWords; id, up = s.Words[id-1].Head, up+1 {
			e := &extents[id]
			if e.size == 0 {
				e.branch = branch{s: s, from: i, top: id}
			}
			e.to, e.size = i+1, e.size+1
		}
	}
	var part []byte
	hasNER := s.HasNER()
	for i, e := range extents[1:] {
		w := &s.Words[i]
		if w.Head == syntax.Root || e.size > maxGraftWords || e.to-e.from != e.size || continuesName(s, e.from) || continuesName(s, e.to) {
			continue
		}
		switch relation(w) {
		case "nsubj", "obj", "iobj", "obl", "nmod", "advcl", "acl", "ccomp", "xcomp", "conj", "appos", "parataxis":
			part = append(append(append(part[:0], w.Deprel...), w.UPOS...), w.Feats...)
			part = append(append(part, s.Words[w.Head-1].UPOS...), e.links...)
			part = strconv.AppendBool(strconv.AppendBool(strconv.AppendBool(part, e.top < w.Head), e.from == 0), hasNER)
			use(e.branch, part)
		}
	}
}

// graft returns the sentences, which must be among the donors, with about that share of their
// branches replaced by others.
func graft(sentences, donors []*syntax.Sentence, share float32, rng *rand.Rand) []*syntax.Sentence {
	branches := stock[branch]{}
	for _, s := range donors {
		eachBranch(s, func(b branch, part []byte) { branches.add(part, b) })
	}
	result := slices.Clone(sentences)
	for i, s := range sentences {
		var cuts, scions []branch
		eachBranch(s, func(b branch, part []byte) {
			if rng.Float32() < share && (len(cuts) == 0 || cuts[len(cuts)-1].to <= b.from) {
				cuts, scions = append(cuts, b), append(scions, branches.draw(part, rng))
			}
		})
		for j, cut := range slices.Backward(cuts) { // which leaves the earlier ones in their places
			cut.s = result[i]
			result[i] = cut.replacedBy(scions[j])
		}
	}
	return result
}

// replacedBy returns a copy of b's sentence with scion in the place of b.
func (b branch) replacedBy(scion branch) *syntax.Sentence {
	words := slices.Concat(b.s.Words[:b.from], scion.s.Words[scion.from:scion.to], b.s.Words[b.to:])
	shift, end := b.from-scion.from, b.from+scion.to-scion.from
	for i := range words {
		w := &words[i]
		if i+1 == scion.top+shift {
			w.Head = b.s.Words[b.top-1].Head
		} else if b.from <= i && i < end {
			w.Head += shift
			continue
		}
		if w.Head > b.to {
			w.Head += end - b.to
		}
	}
	return &syntax.Sentence{Words: words}
}
