package wire

const vectorName = "neon"

//go:noescape
func followVector(job *followJob)

// putCodesFast needs no assembly here, where Go has registers enough and plain shifts.
func (e *Encoder) putCodesFast(known []knownEntity, codes []code) int {
	return e.putCodes(known, codes)
}
