// Package ckernels holds the kernels of packages asm and solver in C, behind the build tag cgokernels.
// It stands apart because one package cannot mix cgo and Go assembly.
//
// Those packages state what each computes, and check all lengths first. On amd64 they need AVX2.
package ckernels
