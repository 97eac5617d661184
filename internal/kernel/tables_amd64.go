package kernel

// SetLanes lists, for each 8-bit mask, the lanes that are set, lowest first.
// The kernels use it to pack hits together without a branch.
func SetLanes() (table [1 << Lanes][Lanes]uint8) {
	for mask := range table {
		n := 0
		for lane := range uint8(Lanes) {
			if mask>>lane&1 != 0 {
				table[mask][n] = lane
				n++
			}
		}
	}
	return table
}
