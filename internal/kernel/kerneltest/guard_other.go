//go:build !unix

package kerneltest

import "testing"

// guarded has no guard pages here. The same kernels meet them on unix.
func guarded(_ testing.TB, size int) []byte { return make([]byte, size) }
