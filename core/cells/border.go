package cells

import "github.com/morula-engine/morula/core/cells/internal/solver"

// sweepShare is how far the border moves before the cells that it has passed are removed again.
const sweepShare = 0.005

// walls returns the half-extents of the part of the map that is in play.
func (g *Game) walls() (halfWidth, halfHeight float32) {
	return float32(g.HalfWidth * g.round.Border), float32(g.HalfHeight * g.round.Border)
}

// within returns the part of a count for the whole map that falls within the walls.
func (g *Game) within(count int) int {
	return int(float64(count) * float64(g.round.Border) * float64(g.round.Border))
}

// shrinkBorder moves the walls in. They push players' cells along, and remove any other cell that they pass.
func (g *Game) shrinkBorder() {
	r := &g.round
	if r.Border = 1; g.ShrinkSeconds > 0 {
		done := min((g.nowMs-r.phaseMs)/1000/g.ShrinkSeconds, 1)
		r.Border = float32(1 - float64(done*(1-g.LeastBorder)))
	}
	if r.swept = max(r.swept, r.Border); r.Border > r.swept-sweepShare {
		return
	}
	r.swept = r.Border
	halfWidth, halfHeight := g.walls()
	passed := func(x, y, r float32) bool { return max(x, -x)+r > halfWidth || max(y, -y)+r > halfHeight }
	g.removePellets(passed)
	for _, b := range [...]*solver.Block{&g.viruses, &g.mothers} {
		for i := b.Start(); i < b.End(); i++ {
			if passed(g.cells.X[i], g.cells.Y[i], g.cells.R[i]) {
				g.remove(i)
			}
		}
		g.cells.DropGone(b)
	}
}
