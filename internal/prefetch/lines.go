//go:build amd64 || arm64

package prefetch

import "unsafe"

//go:noescape
func lines(p unsafe.Pointer, bytes uintptr)

//go:noescape
func four(a, b, c, d unsafe.Pointer)

//go:noescape
func each(p unsafe.Pointer, size uintptr, indices *uint32, count int)
