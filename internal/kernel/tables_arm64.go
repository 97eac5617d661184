package kernel

// SetLanes lists, for each 4-bit mask, the bytes of the lanes that are set, lowest first.
// The kernels use it to pack hits together without a branch.
func SetLanes() (table [16][4]uint32) {
	for mask := range table {
		n := 0
		for lane := range uint32(4) {
			if mask>>lane&1 != 0 {
				table[mask][n] = 0x03020100 + lane*0x04040404
				n++
			}
		}
	}
	return table
}
