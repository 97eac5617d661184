package wire

const vectorName = "neon"

// The bit stream needs no assembly here, where Go has registers enough and plain shifts.
const hasEntitiesAssembly = false

func (e *Encoder) putCodesFast(known []uint32, codes []code) { e.putCodes(known, codes) }

func (*Encoder) putEntitiesFast([]track, []uint32, int, uint32) { panic("unreachable") }
