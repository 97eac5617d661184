// Package ckernels holds package asm's kernels in C, behind the build tag cgokernels.
// It stands apart because one package cannot mix cgo and Go assembly.
//
// Package asm states what each computes, and checks all lengths first. On amd64 they need AVX2.
package ckernels
