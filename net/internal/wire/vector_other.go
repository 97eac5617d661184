//go:build !amd64 && !arm64

package wire

const hasAVX2Forms = false

func followVector(*followJob)                                   { panic("unreachable") }
func boundVector(*boundJob)                                     { panic("unreachable") }
func markVector(*markJob)                                       { panic("unreachable") }
func sweepVector(*sweepJob)                                     { panic("unreachable") }
func (*Encoder) putCodesFast([]uint32, []code)                  { panic("unreachable") }
func (*Encoder) putEntitiesFast([]track, []uint32, int, uint32) { panic("unreachable") }
func findAVX2(*uint32, *strip, int) int                         { panic("unreachable") }
func compareAVX2(*compareJob)                                   { panic("unreachable") }
