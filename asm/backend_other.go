//go:build !amd64

package asm

const vectorName = "none"

func hasVector() bool { return false }
