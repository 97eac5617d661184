//go:build amd64 || arm64

package asm

import "github.com/morula-engine/morula/internal/kernel"

//nolint:unused // Only the assembly reads it.
var setLanes = kernel.SetLanes()
