package asm

const hasCgo = false
