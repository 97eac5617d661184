//go:build unix

package kerneltest

import (
	"testing"

	"golang.org/x/sys/unix"
)

// guarded returns at least size bytes between two pages that fault when touched.
func guarded(t testing.TB, size int) []byte {
	page := unix.Getpagesize()
	size = (size + page - 1) / page * page
	all, err := unix.Mmap(-1, 0, size+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(all) })
	inner := all[page:][:size:size]
	if err := unix.Mprotect(inner, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inner
}
