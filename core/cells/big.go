package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/pool"
)

const (
	// MaxNarrowSeats is the highest MAX_PLAYERS that does not make a big world, of more than pool.NarrowSlots cells.
	MaxNarrowSeats = 4000
	// MaxNarrowPellets is the same for PELLET_COUNT.
	MaxNarrowPellets = 60000

	// botFillSteps is in about how many steps a big world's bots join. Elsewhere one joins in each step.
	botFillSteps = 40
)

// slots returns the most cells that the world can hold.
func (s *settings) slots() int {
	if s.BigWorld || s.Seats > MaxNarrowSeats || s.PelletCount > MaxNarrowPellets {
		return pool.MaxSlots
	}
	return pool.NarrowSlots
}

// isBig reports whether the world takes the paths that scale. They give results in another order, so smaller worlds keep to theirs.
func (g *Game) isBig() bool { return g.ids.Slots() > pool.NarrowSlots }

// botsDue returns how many bots join in this step.
func (g *Game) botsDue() int {
	if g.isBig() {
		return min(g.Bots-g.bots, 1+g.Bots/botFillSteps)
	}
	return min(g.Bots-g.bots, 1)
}

// indexForHunters must come before a step's calls of lookAround.
func (g *Game) indexForHunters() {
	if g.isBig() && g.Hunters > 0 {
		g.listPlayers()
		g.listBodies()
	}
}

// lookAround is Look for every kind. In a big world it finds the players through the index, and not by trying every seat.
func (g *Game) lookAround(list []Cell, box asm.Box) []Cell {
	if !g.isBig() {
		return g.Look(list, box, everyKind)
	}
	s := g.ownScratch()
	s.near.Truncate(0)
	g.findBodies(&s.near, box)
	for _, tag := range s.near.Tag {
		if group := groupOf(tag); group >= firstPlayerGroup {
			p := g.playing[group-firstPlayerGroup]
			x, y, r := g.circlesOf(&p.Block)
			s.found.Truncate(0)
			s.found.Select(0, x, y, r, box)
			list = appendCells(list, &s.found, p.kind(), p.seat.id)
		}
	}
	return g.Look(list, box, everyKind&^(1<<KindPlayer|1<<KindTwin))
}
