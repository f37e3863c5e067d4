package segmenter

import "example.com/arcline/corpus"

// An example is a window of a training text, with the right outputs for each atom.
// A target of -1 is not learned from.
type example struct {
	forms      []string
	marks      []uint32
	ends       []int32 // endsNothing, endsToken or endsSentence
	multiwords []int32 // 0 for isOneWord, 1 for isMultiword
	tags       []int32
}

// appendExamples prints p, and appends the windows that Segment would make of that text.
func appendExamples(examples []example, p paragraph, z *atomizer, tags *corpus.Vocabulary) []example {
	text := p.text()
	atoms := z.appendAtoms(nil, text)
	all := example{marks: new(layout).appendMarks(nil, text, atoms)}
	at := 0
	for _, s := range p {
		for j, t := range s {
			at += len(t.form)
			// An atom that runs past the token's end belongs with the next token.
			for i := len(all.forms); i < len(atoms) && atoms[i].end <= at; i++ {
				end, multiword := int32(endsToken), int32(0)
				switch {
				case atoms[i].end < at:
					end, multiword = endsNothing, -1
				case j == len(s)-1:
					end = endsSentence
				}
				if end != endsNothing && t.multiword {
					multiword = 1
				}
				all.forms, all.tags = append(all.forms, atoms[i].form(text)), append(all.tags, tags.ID(t.tag))
				all.ends, all.multiwords = append(all.ends, end), append(all.multiwords, multiword)
			}
			at += len(t.gap)
		}
	}
	for w := range windows(0, len(atoms)) {
		e := example{
			forms:      all.forms[w.from:w.to],
			marks:      all.marks[w.from:w.to],
			ends:       make([]int32, w.to-w.from),
			multiwords: all.multiwords[w.from:w.to],
			tags:       all.tags[w.from:w.to],
		}
		for i := range e.ends {
			e.ends[i] = -1 // in the margins, where too little of the context shows
		}
		copy(e.ends[w.first-w.from:], all.ends[w.first:w.end])
		examples = append(examples, e)
	}
	return examples
}
