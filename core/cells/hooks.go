package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

// rulesStream is a random stream that no seat has.
const rulesStream = math.MaxUint64

// World is what a variant's Rules can read and change. Use it only during their Step.
type World struct {
	game    *Game
	variant Variant
	rules   Rules
	values  core.Values
	random  core.Rand

	// cells is the list that the rules edit, and sources says where each entry came from.
	cells   []Cell
	sources []cellSource
	listed  bool
	added   []Cell
	markers []core.Entity
}

type cellSource struct {
	index int32
	kind  uint8
	owner core.PlayerID
}

// DtMs returns the real time that this step covers.
func (w *World) DtMs() float64 { return w.game.dtMs }

// NowMs returns the world's age, in real time.
func (w *World) NowMs() float64 { return w.game.nowMs }

// Rand returns the rules' own random stream, which is part of the world's hash.
func (w *World) Rand() *core.Rand { return &w.random }

// Walls returns the part of the map that is in play.
func (w *World) Walls() asm.Box {
	halfWidth, halfHeight := w.game.walls()
	return asm.BoxAround(0, 0, halfWidth, halfHeight)
}

// Team returns a player's team, from 0. It is 0 in a world without teams.
func (w *World) Team(player core.PlayerID) int { return w.game.teamOfID(player) }

// Cells returns every cell but the pellets, the players' first. Change a cell's X, Y, R or
// Age in place, and the change takes effect when Step returns. An R of 0 or less removes the
// cell. A cell is kept within the walls, and a change that is not a number is ignored.
// The list must keep its order.
func (w *World) Cells() []Cell {
	if w.listed {
		return w.cells
	}
	w.listed = true
	g := w.game
	g.eachBlock(func(b *solver.Block, kind uint8, owner core.PlayerID) {
		for i := b.Start(); i < b.End(); i++ {
			if !isGone(g.cells.R[i]) {
				w.cells, w.sources = append(w.cells, g.cellAt(i, kind, owner)), append(w.sources, cellSource{int32(i), kind, owner})
			}
		}
	})
	return w.cells
}

// Look is Game.Look. It finds pellets too, and sees none of the changes that this Step has made.
func (w *World) Look(list []Cell, box asm.Box, kinds uint16) []Cell {
	return w.game.Look(list, box, kinds)
}

// Add puts a pellet, virus, mother cell, ejected cell or dead cell on the map at the end
// of the step. It is left out if the world is full, or if it is of another kind or has no size.
func (w *World) Add(cell Cell) {
	if cell.Kind >= KindPellet && cell.Kind <= KindMother && cell.R > 0 && cell.isNumber() && len(w.added) < w.game.spareSlots() {
		w.added = append(w.added, cell)
	}
}

// runRules calls the rules, and applies their changes to cells. settlePlayers comes next.
func (w *World) runRules() {
	w.cells, w.sources, w.listed = w.cells[:0], w.sources[:0], false
	w.rules.Step(w)
	g, c := w.game, w.game.cells
	for n, cell := range w.cells {
		source := w.sources[n]
		switch i := int(source.index); {
		case !cell.isNumber():
		case cell.R <= 0:
			g.remove(i)
			if source.kind <= KindTwin {
				s := g.seats[source.owner]
				s.players[source.kind].lostCells, s.life.killer = true, 0
			}
		case cell.X != c.X[i] || cell.Y != c.Y[i] || cell.R != c.R[i] || cell.Age != c.Age[i]:
			cell = w.withinLimits(cell)
			c.X[i], c.Y[i], c.R[i], c.Age[i] = cell.X, cell.Y, cell.R, cell.Age
		}
	}
	g.cells.DropGone(&g.viruses)
	g.cells.DropGone(&g.mothers)
}

// placeAdded comes after settlePlayers, which needs the ejected and dead cells in map order.
func (w *World) placeAdded() {
	for _, cell := range w.added {
		w.game.Place(w.withinLimits(cell))
	}
	w.added = w.added[:0]
}

func (w *World) withinLimits(c Cell) Cell {
	walls := w.Walls()
	c.X, c.Y = core.Clamp(c.X, walls.MinX, walls.MaxX), core.Clamp(c.Y, walls.MinY, walls.MaxY)
	c.R, c.Age = core.Clamp(c.R, 1, radiusOf(maxScore)), core.Clamp(c.Age, 0, mergeableAge)
	return c
}

func (c Cell) isNumber() bool { return c.X == c.X && c.Y == c.Y && c.R == c.R && c.Age == c.Age }

// cellAt describes cell i. An ejected cell's tag is the player who ejected it.
func (g *Game) cellAt(i int, kind uint8, owner core.PlayerID) Cell {
	c := g.cells
	if kind == KindEjected {
		owner = core.PlayerID(c.Tag[i])
	}
	return Cell{kind, owner, c.X[i], c.Y[i], c.R[i], c.Age[i]}
}

// playerCellAt describes cell i of a player.
func (g *Game) playerCellAt(p *player, i int) Cell {
	return g.cellAt(i, p.kind(), p.seat.id)
}

// foodAt describes what a query found: the cell at index i, or the pellet in slot i.
func (g *Game) foodAt(group, i int) Cell {
	switch {
	case group == pelletGroup:
		x, y, r := g.pellets.grid.At(g.pellets.bySlot[i].square(), int32(i))
		return Cell{Kind: KindPellet, X: x, Y: y, R: r}
	case group >= firstPlayerGroup:
		return g.playerCellAt(g.playing[group-firstPlayerGroup], i)
	}
	return g.cellAt(i, [...]uint8{virusGroup: KindVirus, motherGroup: KindMother, ejectedGroup: KindEjected, deadGroup: KindDead}[group], 0)
}

func (w *World) extendHash(h core.Hash) uint64 {
	h.Add(w.random.Peek())
	for _, m := range w.markers {
		h.Add(uint64(m.ID), uint64(m.Extra))
		h.AddFloats(m.X, m.Y, m.Size)
	}
	w.rules.Hash(&h)
	return uint64(h)
}
