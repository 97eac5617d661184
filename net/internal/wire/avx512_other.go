//go:build !amd64

package wire

func followAVX512(*followJob)                      { panic("unreachable") }
func markAVX512(*markJob, *boxes, int, int)        { panic("unreachable") }
func listAddsAVX512(*uint32, *uint8, *int32, int)  { panic("unreachable") }
func (*Encoder) putCodesAndDrop(*Baseline, []code) { panic("unreachable") }
