package train

import "sync"

// A feed is a growing list that readers follow at their own pace.
type feed[T any] struct {
	mu      sync.Mutex
	items   []T
	closed  bool
	changed chan struct{} // closed at the next change, if a reader waits
}

func (f *feed[T]) add(items ...T) { f.change(func() { f.items = append(f.items, items...) }) }

func (f *feed[T]) close() { f.change(func() { f.closed = true }) }

func (f *feed[T]) change(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	do()
	if f.changed != nil {
		close(f.changed)
		f.changed = nil
	}
}

// since returns the items from the given one on, and a channel to wait on for more,
// which is nil once the feed is closed.
func (f *feed[T]) since(from int) ([]T, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.changed == nil && !f.closed {
		f.changed = make(chan struct{})
	}
	return f.items[from:], f.changed
}

func (f *feed[T]) all(yield func(T) bool) {
	for next := 0; ; {
		items, more := f.since(next)
		for _, item := range items {
			if !yield(item) {
				return
			}
		}
		if next += len(items); more == nil {
			return
		}
		<-more
	}
}
