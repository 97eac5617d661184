// Package asm holds batch kernels over plain slices, in AVX2 and NEON assembly,
// in Go, and in C behind the build tag cgokernels.
//
// Every back end gives the same bits (any NaN counts as any other): they use
// only float32 add, subtract, multiply, divide and square root, never fused,
// and sum in one fixed order. The first column of a call sets its length, and
// a shorter column panics.
package asm

import (
	"fmt"
	"strings"
)

type backend uint8

const (
	pureGo backend = iota
	vector         // AVX2 or NEON, whichever this architecture has
	cgo
)

// active is written only by Use, before any kernel runs.
var active = fastest()

func fastest() backend {
	if hasVector() {
		return vector
	}
	return pureGo
}

func (b backend) String() string { return [...]string{"go", vectorName, "cgo"}[b] }

func available() []backend {
	backends := []backend{pureGo}
	if hasVector() {
		backends = append(backends, vector)
	}
	if hasCgo() {
		backends = append(backends, cgo)
	}
	return backends
}

// Backends names the back ends that this build can run on this CPU.
func Backends() (names []string) {
	for _, b := range available() {
		names = append(names, b.String())
	}
	return names
}

// Active names the back end in use. At start-up it is the fastest.
func Active() string { return active.String() }

// Use selects a back end by name, or the fastest for "auto". No kernel may be running.
func Use(name string) error {
	if name == "auto" {
		active = fastest()
		return nil
	}
	for _, b := range available() {
		if b.String() == name {
			active = b
			return nil
		}
	}
	hint := ""
	if name == cgo.String() {
		hint = " (cgo needs a build with -tags cgokernels, and on amd64 a CPU with AVX2)"
	}
	return fmt.Errorf("kernels %q cannot run here%s: choose auto, %s", name, hint, strings.Join(Backends(), ", "))
}
