//go:build !amd64 && !arm64

package prefetch

import "unsafe"

func lines(unsafe.Pointer, uintptr) {}

func four(_, _, _, _ unsafe.Pointer) {}

func each(unsafe.Pointer, uintptr, *uint32, int) {}
