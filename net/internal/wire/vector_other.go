//go:build !amd64 && !arm64

package wire

const vectorName = "none"

func followVector(*followJob)                           { panic("unreachable") }
func (*Encoder) putCodesFast([]knownEntity, []code) int { panic("unreachable") }
