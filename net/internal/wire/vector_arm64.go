package wire

// The bit stream and the search of the bins need no assembly here, where Go has registers enough, plain shifts and quick comparisons.
const hasAVX2Forms = false

func (e *Encoder) putCodesFast(known []uint32, codes []code) { e.putCodes(known, codes) }

func (*Encoder) putEntitiesFast([]track, []uint32, int, uint32) { panic("unreachable") }
func findAVX2(*uint32, *strip, int) int                         { panic("unreachable") }
func compareAVX2(*compareJob)                                   { panic("unreachable") }
