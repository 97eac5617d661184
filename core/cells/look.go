package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

const everyKind = 1<<core.MaxKinds - 1

// Look appends the cells whose boxes touch box, and whose kinds have their bit
// set in kinds. They have no Age, and only players' cells have a Player.
// It changes nothing that a step depends on, but is for one goroutine at a time.
func (g *Game) Look(list []Cell, box asm.Box, kinds uint16) []Cell {
	found := &g.ownScratch().found
	take := func(b *solver.Block, kind uint8, owner core.PlayerID) {
		if b.Len() > 0 && kinds>>kind&1 != 0 && (kind > KindTwin || g.seats[owner].players[kind].box.Touches(box)) {
			x, y, r := g.circlesOf(b)
			found.Truncate(0)
			found.Select(0, x, y, r, box)
			list = appendCells(list, found, kind, owner)
		}
	}
	if kinds&(1<<KindPlayer|1<<KindTwin) != 0 {
		g.eachPlayerBlock(take)
	}
	g.eachCommonBlock(take)
	if kinds>>KindPellet&1 != 0 {
		found.Truncate(0)
		g.pellets.grid.Query(found, box)
		list = appendCells(list, found, KindPellet, 0)
	}
	return list
}

// appendCells sets each field in place, which is several times quicker than appending a Cell.
func appendCells(list []Cell, from *asm.Circles, kind uint8, owner core.PlayerID) []Cell {
	list = growTo(list, len(list)+from.Len())
	added := list[len(list)-from.Len():]
	x, y, r := from.X[:len(added)], from.Y[:len(added)], from.R[:len(added)]
	for i := range added {
		c := &added[i]
		c.Kind, c.Player, c.X, c.Y, c.R, c.Age = kind, owner, x[i], y[i], r[i], 0
	}
	return list
}
