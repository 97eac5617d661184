package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// A player's cells are dense if there are enough of them, and densePairs in a sample
// of their pairs push. Testing every pair is then quicker than listing each turn's candidates.
const (
	leastDense   = 32
	sampledPairs = 32
	densePairs   = 4
)

func isDense(stage *asm.Circles, at part) bool {
	n := uint32(at.to - at.from)
	if n < leastDense || n > asm.MaxJostled {
		return false
	}
	x, y, reach := stage.X[at.from:at.to], stage.Y[at.from:at.to], stage.R[at.from:at.to]
	pushing := 0
	for i := range uint32(sampledPairs) {
		// These steps, from the plastic number, spread the sample evenly over all pairs.
		a, b := i*0xc140&0xffff*n>>16, i*0x91e1&0xffff*n>>16
		ra, rb := math.Float32bits(reach[a]), math.Float32bits(reach[b])
		dx, dy, touch := x[b]-x[a], y[b]-y[a], math.Float32frombits(ra<<1>>1)+math.Float32frombits(rb<<1>>1)
		pushing += one(core.Dot(dx, dy, dx, dy) < touch*touch) & one(a != b) &^ int(ra&rb>>31)
	}
	return pushing >= densePairs
}

// jostle takes a dense part's turns. In each, a cell meets the later ones, and then the earlier ones of its size.
// For each cell, meetings of the second kind follow all its others, so they can wait until the end.
func jostle(s *scratch, at part) int {
	x, y, reach := s.stage.X, s.stage.Y, s.stage.R
	met := asm.Jostle(x[at.from:at.to], y[at.from:at.to], reach[at.from:at.to])
	for to := at.turnsTo; to > at.from; {
		from := int(s.turns[to-1].From)
		if to-from > 1 {
			met += asm.Jostle(x[from:to], y[from:to], reach[from:to])
		}
		to = from
	}
	return met
}
