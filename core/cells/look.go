package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// Look appends the cells whose boxes touch box, with no Age, and with a Player
// only for players' cells. It changes nothing that a step depends on, but only
// one goroutine at a time may call it.
func (g *Game) Look(list []Cell, box asm.Box) []Cell {
	found := &g.ownScratch().found
	take := func(kind uint8, owner core.PlayerID) {
		for i, x := range found.X {
			list = append(list, Cell{Kind: kind, Player: owner, X: x, Y: found.Y[i], R: found.R[i]})
		}
		found.Truncate(0)
	}
	found.Truncate(0)
	g.eachBlock(func(b *pool.Block, kind uint8, owner core.PlayerID) {
		if kind > KindTwin || g.seats[owner].players[kind].box.Touches(box) {
			x, y, r := g.run(b)
			found.Select(0, x, y, r, box)
			take(kind, owner)
		}
	})
	g.pellets.grid.Query(found, box)
	take(KindPellet, 0)
	return list
}
