//go:build cgokernels

package kernel

const builtWithC = true
