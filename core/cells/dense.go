package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

// A player's cells are dense if there are enough of them, and densePairs in a sample
// of their pairs push. Testing every pair is then quicker than listing each range's candidates.
const (
	minDenseCells = 32
	sampledPairs  = 32
	densePairs    = 4
)

func isDense(buffer *asm.Circles, at solver.Group) bool {
	n := uint32(at.To - at.From)
	if n < minDenseCells || n > solver.MaxAllPairs {
		return false
	}
	x, y, reach := buffer.X[at.From:at.To], buffer.Y[at.From:at.To], buffer.R[at.From:at.To]
	pushing := 0
	for i := range uint32(sampledPairs) {
		// These steps, from the plastic number, spread the sample evenly over all pairs.
		a, b := i*0xc140&0xffff*n>>16, i*0x91e1&0xffff*n>>16
		ra, rb := math.Float32bits(reach[a]), math.Float32bits(reach[b])
		dx, dy, touch := x[b]-x[a], y[b]-y[a], math.Float32frombits(ra<<1>>1)+math.Float32frombits(rb<<1>>1)
		pushing += boolToInt(core.Dot(dx, dy, dx, dy) < touch*touch) & boolToInt(a != b) &^ int(ra&rb>>31)
	}
	return pushing >= densePairs
}

// separateDense resolves all of a dense group's contacts. Each cell pushes the later ones, and then the
// earlier ones of its own size. A cell's contacts of the second kind follow all its others, so they can wait until the end.
func separateDense(s *scratch, at solver.Group) int {
	x, y, reach := s.buffer.X, s.buffer.Y, s.buffer.R
	// The runs of one size are found first, since a cell that is contained loses its size.
	s.order = s.order[:0]
	for from, to := at.From, at.From; from < at.SelvesTo; from = to {
		for to++; to < at.SelvesTo && sameSize(reach[to], reach[from]); {
			to++
		}
		if to-from > 1 {
			s.order = append(s.order, from, to)
		}
	}
	contacts := solver.SeparateAllPairs(x[at.From:at.To], y[at.From:at.To], reach[at.From:at.To])
	for i := 0; i < len(s.order); i += 2 {
		from, to := s.order[i], s.order[i+1]
		contacts += solver.SeparateAllPairs(x[from:to], y[from:to], reach[from:to])
	}
	return contacts
}
