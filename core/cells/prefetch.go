package cells

import (
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/internal/prefetch"
)

const (
	// A world with more player cells than this does not stay in the caches from one phase to the next.
	maxCachedCells             = 16384
	maxCachedSeats, seatsAhead = 2048, 16
	// Prefetch is for a world that fits the second-level cache.
	maxPrefetchedCells, maxPrefetchedSeats = 4096, 128
)

func (g *Game) isOutOfCache() bool { return g.playerCells > maxCachedCells }

// prefetchAhead is for a loop over players that has come to index i. It asks for the cells of a later
// one, and for a still later player itself.
func (g *Game) prefetchAhead(players []*player, i int, columns func(*solver.Cells, *solver.Block)) {
	if g.isOutOfCache() {
		g.prefetchLater(players[i:], columns)
	}
}

func (g *Game) prefetchLater(players []*player, columns func(*solver.Cells, *solver.Block)) {
	const cellsAhead, playerAhead = 2, 5
	if len(players) > playerAhead {
		prefetch.Of(players[playerAhead])
	}
	if len(players) > cellsAhead {
		columns(g.cells, &players[cellsAhead].Block)
	}
}

// prefetchSeatAhead is for a loop over the seats that reads little of each.
func (g *Game) prefetchSeatAhead(id int) {
	if len(g.seats) > maxCachedSeats {
		g.prefetchSeat(id + seatsAhead)
	}
}

func (g *Game) prefetchSeat(id int) {
	if id < len(g.seats) {
		s := g.seats[id]
		prefetch.Of(&s.players[0].Block)
		prefetch.Of(&s.players[1].Block)
	}
}

func (g *Game) prefetchFood(p *player) {
	if p.Len() > 0 {
		g.pellets.grid.Prefetch(p.box)
	}
}

func (g *Game) prefetchShown(b shownBlock) {
	c, from, to := g.cells, b.start, b.start+b.count
	prefetch.Slice(c.X[from:to])
	prefetch.Slice(c.Y[from:to])
	prefetch.Slice(c.R[from:to])
	prefetch.Slice(c.ID[from:to])
}

// Prefetch starts to load what the next step will read. A host whose small worlds take
// turns calls it a little before a step, since each finds the caches cold.
func (g *Game) Prefetch() {
	prefetch.Of(g)
	if len(g.seats) > maxPrefetchedSeats || g.playerCells > maxPrefetchedCells {
		return
	}
	prefetch.Of(g.cells)
	prefetch.Of(g.ids)
	prefetch.Of(g.pellets.grid)
	prefetch.Slice(g.playing)
	for _, s := range g.seats {
		prefetch.Of(s)
	}
	g.pellets.grid.PrefetchSquares()
	for _, b := range g.commonBlocks() {
		g.cells.PrefetchAll(b)
	}
	for _, p := range g.playing {
		g.cells.PrefetchAll(&p.Block)
		g.prefetchFood(p)
	}
}
