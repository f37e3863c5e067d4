//go:build !unix

package kernel

import "testing"

// Without mmap, the tests see stray writes only in margins and between rows.
type pages struct{}

func guarded[T any](_ *testing.T, _ *pages, n int) []T { return make([]T, n) }

func (*pages) release(*testing.T) {}
