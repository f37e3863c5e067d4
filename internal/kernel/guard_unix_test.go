//go:build unix

package kernel

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

type pages struct{ mapped [][]byte }

// guarded returns n > 0 elements, any access past which is a fault.
func guarded[T any](t *testing.T, p *pages, n int) []T {
	size := n * int(unsafe.Sizeof(*new(T)))
	end := roundUp(size, os.Getpagesize())
	b, err := unix.Mmap(-1, 0, end+os.Getpagesize(), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	p.mapped = append(p.mapped, b)
	if err := unix.Mprotect(b[end:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&b[end-size])), n)
}

func (p *pages) release(t *testing.T) {
	for _, b := range p.mapped {
		if err := unix.Munmap(b); err != nil {
			t.Error(err)
		}
	}
}
