package asm

import "github.com/klauspost/cpuid/v2"

const vectorName = "avx2"

func hasVector() bool { return cpuid.CPU.Supports(cpuid.AVX2, cpuid.POPCNT, cpuid.BMI1, cpuid.BMI2) }
