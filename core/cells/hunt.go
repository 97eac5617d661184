package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

const (
	// A hunter looks this often, and waits this long for a split to land.
	huntEveryMs, strikeMs = 200, 800
	// A hunter sees this many split distances beyond its rim.
	huntSight = 2
	// It splits at prey within this share of a split's distance, and of at least this share of its radius.
	strikeReach, strikeSize = 0.85, 0.2
	strikeMaxCells          = 2

	// How much a thing pulls or repels, against food of the same radius.
	preyPull, virusRepulsion, threatRepulsion = 60, 100, 150
	// huntInertia is the weight of the last course, which keeps a hunter from dithering between equal pulls.
	huntInertia = 0.7
)

// hunter holds a hunting bot's assessment of the cells around its biggest one.
type hunter struct {
	Cell
	pullX, pullY float32
	endangered   bool
	target       Cell
}

// hunt steers a bot toward food and prey and away from danger, and splits it to kill.
func (g *Game) hunt(s *seat) (waitMs float64) {
	p := &s.players[0]
	if p.Len() == 0 {
		g.respawn(p)
		return huntEveryMs
	}
	i := g.biggestCell(p)
	h := hunter{Cell: Cell{X: g.cells.X[i], Y: g.cells.Y[i], R: g.cells.R[i]}}
	sight := h.R + float32(huntSight*max(g.SplitBoost, h.R))
	g.seen = g.lookAround(g.seen[:0], asm.BoxAround(h.X, h.Y, sight, sight))
	for i := range g.seen {
		if cell := &g.seen[i]; cell.Kind > KindTwin || !g.allied(p, &g.seats[cell.Player].players[cell.Kind]) {
			g.consider(&h, cell, p.Len() < g.MaxCells)
		}
	}
	if h.target.R > 0 && !h.endangered && p.Len() <= strikeMaxCells && p.Len() < g.MaxCells {
		p.aimX, p.aimY, p.splits = h.target.X, h.target.Y, 1
		return strikeMs
	}
	if pull := core.Length(h.pullX, h.pullY); pull > 0 {
		wasX, wasY := g.heading(p, p.Start())
		p.aimX = h.X + float32(sight*(h.pullX/pull+float32(huntInertia*wasX)))
		p.aimY = h.Y + float32(sight*(h.pullY/pull+float32(huntInertia*wasY)))
	} else {
		p.aimX, p.aimY = g.randomPlace(&s.random, g.area, h.R)
	}
	return huntEveryMs
}

func (g *Game) consider(h *hunter, cell *Cell, canPop bool) {
	dx, dy := cell.X-h.X, cell.Y-h.Y
	distance := max(core.Length(dx, dy), 1)
	gap := max(distance-h.R-cell.R, g.PelletSize)
	edible, half := h.R > cell.R*g.EatRatio, h.R*(math.Sqrt2/2)
	var weight float32
	switch isPlayer := cell.Kind <= KindTwin; {
	case cell.Kind == KindVirus || cell.Kind == KindMother:
		if gap < h.R && (edible && canPop || cell.Kind == KindMother && cell.R > h.R*g.EatRatio) {
			weight = -virusRepulsion
		}
	case isPlayer && cell.R > h.R*g.EatRatio:
		weight, h.endangered = -threatRepulsion, true
	case isPlayer:
		h.endangered = h.endangered || cell.R > half*g.EatRatio
		weight = float32(preyPull * boolToInt(edible))
		if half > cell.R*g.EatRatio && cell.R > max(h.target.R, strikeSize*h.R) && distance < float32(strikeReach*g.SplitBoost)+float32(half) {
			h.target = *cell
		}
	case edible && !g.isCornered(cell, h.R):
		weight = 1
	}
	weight = weight * cell.R / (gap * gap * distance)
	h.pullX, h.pullY = h.pullX+float32(weight*dx), h.pullY+float32(weight*dy)
}

// isCornered reports whether food may lie too deep in a corner for a cell of radius r.
func (g *Game) isCornered(food *Cell, r float32) bool {
	x, y := g.motion.HalfWidth-r, g.motion.HalfHeight-r
	return (food.X > x || -food.X > x) && (food.Y > y || -food.Y > y)
}
