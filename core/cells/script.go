package cells

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

// Cell is one cell, as a script or a variant places and reads it.
type Cell struct {
	Kind uint8
	// Player owns a cell of KindPlayer or KindTwin. A variant is also told who ejected one of KindEjected.
	Player       core.PlayerID
	X, Y, R, Age float32
}

// IsPlayer reports whether the cell is a person's, a bot's or a minion's.
func (c Cell) IsPlayer() bool { return c.Kind <= KindTwin }

// Mass returns the cell's mass, which is R²/100.
func (c Cell) Mass() float32 { return float32(massOf(c.R)) }

// SetMass sets R to the radius of a mass, or to 0 for a mass below 0.
func (c *Cell) SetMass(mass float32) { c.R = radiusOf(max(mass, 0)) }

// Place adds a cell of positive size whatever the rules say, and reports whether
// there was a slot for it. A dead player comes alive, aiming at the cell.
// It is meant for scripted games, and is not recorded in an input log.
func (g *Game) Place(cell Cell) bool {
	if g.ids.Free() == 0 {
		return false
	}
	var i int
	switch cell.Kind {
	case KindPellet:
		g.addPellet(cell.X, cell.Y, cell.R)
		return true
	case KindVirus:
		i = g.cells.Add(&g.viruses, cell.X, cell.Y, cell.R)
	case KindMother:
		i = g.cells.Add(&g.mothers, cell.X, cell.Y, cell.R)
	case KindEjected:
		i = g.cells.Add(&g.ejected.Block, cell.X, cell.Y, cell.R)
	case KindDead:
		i = g.cells.Add(&g.dead.Block, cell.X, cell.Y, cell.R)
	default:
		p := &g.seats[cell.Player].players[cell.Kind-KindPlayer]
		if p.Len() == maxOwnCells {
			return false
		}
		if i = g.addPlayerCell(p, cell.X, cell.Y, cell.R); p.Len() == 1 {
			g.beginLife(p)
		}
		g.measure(p)
		g.updateView(p.seat)
	}
	g.cells.Age[i] = cell.Age
	return true
}

// Cells appends every cell: the players' first and the pellets last.
func (g *Game) Cells(list []Cell) []Cell {
	c := g.cells
	g.eachBlock(func(b *solver.Block, kind uint8, owner core.PlayerID) {
		for i := b.Start(); i < b.End(); i++ {
			if c.ID[i] != 0 {
				list = append(list, Cell{kind, owner, c.X[i], c.Y[i], c.R[i], c.Age[i]})
			}
		}
	})
	g.pellets.each(func(_ int, x, y, r float32) { list = append(list, Cell{Kind: KindPellet, X: x, Y: y, R: r}) })
	return list
}

// Status is the state of the half that a person steers.
type Status struct {
	Alive bool
	// X and Y are the mass centre.
	X, Y, AimX, AimY float32
}

// Status returns the state of a seated person.
func (g *Game) Status(id core.PlayerID) Status {
	s := g.seats[id]
	p := &s.players[s.active]
	return Status{s.alive, s.centreX, s.centreY, p.aimX, p.aimY}
}

// Census counts what the world holds.
type Census struct {
	PlayerCells, Ejected int
	// Moving is every cell but the pellets.
	Moving int
	// Contacts is the pairs that pushed, or were near enough to eat, in the last step.
	Contacts int
}

// Census returns the world's counts.
func (g *Game) Census() Census {
	census := Census{Moving: g.movingCells(), Contacts: g.contacts}
	for _, s := range g.seats {
		census.PlayerCells += s.players[0].Len() + s.players[1].Len()
	}
	for _, id := range g.cells.ID[g.ejected.Start():g.ejected.End()] {
		census.Ejected += int(min(id, 1))
	}
	return census
}
