//go:build !amd64 && !arm64

package wire

const vectorName, hasEntitiesAssembly = "none", false

func followVector(*followJob)                                   { panic("unreachable") }
func boundVector(*boundJob)                                     { panic("unreachable") }
func markVector(*markJob)                                       { panic("unreachable") }
func sweepVector(*sweepJob)                                     { panic("unreachable") }
func (*Encoder) putCodesFast([]uint32, []code)                  { panic("unreachable") }
func (*Encoder) putEntitiesFast([]track, []uint32, int, uint32) { panic("unreachable") }
