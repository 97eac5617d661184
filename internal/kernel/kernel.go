// Package kernel holds what package asm and its users share: the choice of back end,
// scalar operations that round as the vector units do, and room for columns.
package kernel

import (
	"runtime"

	"github.com/klauspost/cpuid/v2"
)

// Lanes is the step of every back end's loops. A kernel that writes its columns
// takes whole steps, and leaves the rest to its Go twin.
const Lanes = 8

// Backend is one implementation of all the kernels.
type Backend uint8

// The back ends. Vector is AVX2 or NEON assembly, whichever this architecture has.
const (
	Go Backend = iota
	Vector
	C
)

// Active is the back end in use. It may be changed only while no kernel is running.
var Active = Fastest()

// AVX512 says that, while Vector is active, the kernels that have an AVX-512 form use it. It is changed as Active is.
var AVX512 = HasAVX512()

// HasAVX512 reports whether this CPU can run those forms. VBMI2 also leaves out the early CPUs that AVX-512 slows down.
func HasAVX512() bool {
	return hasVector() && cpuid.CPU.Supports(cpuid.AVX512F, cpuid.AVX512BW, cpuid.AVX512CD, cpuid.AVX512DQ, cpuid.AVX512VL, cpuid.AVX512VBMI, cpuid.AVX512VBMI2)
}

// Fastest returns the default back end for this CPU.
func Fastest() Backend {
	if hasVector() {
		return Vector
	}
	return Go
}

// Available lists the back ends that this build can run on this CPU.
func Available() []Backend {
	backends := []Backend{Go}
	if hasVector() {
		backends = append(backends, Vector)
	}
	if builtWithC && (runtime.GOARCH != "amd64" || hasVector()) { // On amd64 the C is compiled for AVX2.
		backends = append(backends, C)
	}
	return backends
}

func (b Backend) String() string {
	if b == Vector && runtime.GOARCH == "arm64" {
		return "neon"
	}
	return [...]string{"go", "avx2", "cgo"}[b]
}

func hasVector() bool {
	if runtime.GOARCH == "amd64" {
		return cpuid.CPU.Supports(cpuid.AVX2, cpuid.POPCNT, cpuid.BMI1, cpuid.BMI2, cpuid.LZCNT)
	}
	return runtime.GOARCH == "arm64" // Go itself needs NEON there.
}
