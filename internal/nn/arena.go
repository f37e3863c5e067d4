package nn

import "example.com/arcline/internal/kernel"

// An arena lends slices until it is reset. What does not fit comes from the heap, and the
// next reset makes room for it.
type arena[T int32 | float32] struct {
	data []T
	used int
}

// take returns n elements with undefined contents, starting on a cache line.
func (a *arena[T]) take(n int) []T {
	const cacheLine = 16
	from := a.used
	a.used += (n + cacheLine - 1) / cacheLine * cacheLine
	if a.used >= len(a.data) {
		return kernel.New[T](1, max(n, 1)).Data[:n:n] // never nil, which marks a constant
	}
	return a.data[from : from+n : from+n]
}

func (a *arena[T]) reset() {
	if a.used >= len(a.data) {
		a.data = kernel.New[T](1, a.used+a.used/4+1).Data
	}
	a.used = 0
}
