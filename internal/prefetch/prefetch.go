// Package prefetch asks the CPU to bring memory into its caches, without waiting for it.
//
// A server's rooms take turns, so each finds its memory cold. Asking for it a little ahead
// lets many misses overlap with each other, and with system calls. It never changes a result.
package prefetch

import "unsafe"

// maxBytes bounds one request. The CPU's own prefetcher follows a longer run.
const maxBytes = 2048

// Of prefetches what p points to. It may be nil.
func Of[T any](p *T) { lines(unsafe.Pointer(p), min(unsafe.Sizeof(*p), maxBytes)) }

// Slice prefetches a slice's entries, or the first of many.
func Slice[T any](s []T) {
	if len(s) > 0 {
		lines(unsafe.Pointer(&s[0]), min(uintptr(len(s))*unsafe.Sizeof(s[0]), maxBytes))
	}
}

// Four prefetches the first line of four things, such as one entry of several columns.
func Four[A, B, C, D any](a *A, b *B, c *C, d *D) {
	four(unsafe.Pointer(a), unsafe.Pointer(b), unsafe.Pointer(c), unsafe.Pointer(d))
}

// Each prefetches the first line of the entries at some indices.
func Each[T any](s []T, indices []uint32) {
	if len(s) > 0 && len(indices) > 0 {
		each(unsafe.Pointer(&s[0]), unsafe.Sizeof(s[0]), &indices[0], len(indices))
	}
}

// Closure prefetches what a variable of a function type has captured.
func Closure[F any](f *F) { lines(*(*unsafe.Pointer)(unsafe.Pointer(f)), 1) }
