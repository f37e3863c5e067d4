package segmenter

import "iter"

const (
	// windowAtoms is the most atoms that one window decides on. The windows of a long
	// block run side by side, which is much faster than one long sequence.
	windowAtoms = 128
	// margin is how many more atoms a window sees on each side.
	margin = 10
)

// A window shows the network the atoms from..to, to decide on first..end.
type window struct{ from, first, end, to int }

// windows yields windows of about equal size that decide on each of the atoms from..to once.
func windows(from, to int) iter.Seq[window] {
	return func(yield func(window) bool) {
		for first, left := from, (to-from+windowAtoms-1)/windowAtoms; left > 0; left-- {
			end := first + (to-first)/left
			if !yield(window{max(from, first-margin), first, end, min(to, end+margin)}) {
				return
			}
			first = end
		}
	}
}
