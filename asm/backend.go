// Package asm tests and moves many circles in one call. Its functions, called
// kernels, take plain slices with one value for each circle: one slice of x, one
// of y, and so on. Those slices are called columns.
//
// Each kernel has several back ends: AVX2 or NEON assembly, plain Go, and C behind
// the build tag cgokernels. The fastest is chosen at start-up. All give the same
// bits (any NaN counts as any other): they use only float32 add, subtract,
// multiply, divide and square root, never fused, and sum in one fixed order.
//
// The first column of a call sets its length, and a shorter column panics.
package asm

import (
	"fmt"
	"strings"

	"github.com/morula-engine/morula/internal/kernel"
)

// avx512 is the back end avx2, but for the kernels of the server's encoder that have an AVX-512 form.
const avx512 = "avx512"

// Backends names the back ends that this build can run on this CPU.
func Backends() (names []string) {
	for _, b := range kernel.Available() {
		if names = append(names, b.String()); b == kernel.Vector && kernel.HasAVX512() {
			names = append(names, avx512)
		}
	}
	return names
}

// Active names the back end in use.
func Active() string {
	if kernel.Active == kernel.Vector && kernel.AVX512 {
		return avx512
	}
	return kernel.Active.String()
}

// Use selects a back end by name, or the fastest for "auto". It holds for the
// cell game's solver and the server's encoder too. No kernel may be running.
func Use(name string) error {
	if name == "auto" || name == avx512 && kernel.HasAVX512() {
		kernel.Active, kernel.AVX512 = kernel.Fastest(), kernel.HasAVX512()
		return nil
	}
	for _, b := range kernel.Available() {
		if b.String() == name {
			kernel.Active, kernel.AVX512 = b, false
			return nil
		}
	}
	hint := ""
	if name == kernel.C.String() {
		hint = " (cgo needs a build with -tags cgokernels, and on amd64 a CPU with AVX2)"
	}
	return fmt.Errorf("kernels %q cannot run here%s: choose auto, %s", name, hint, strings.Join(Backends(), ", "))
}
