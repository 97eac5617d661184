package cells

import (
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/quadtree"
)

// A person is expected to have twice the limit of cells, counting what they eject, within these bounds. A bot has fewer.
const minExpectedCells, maxExpectedCells = 64, 256

// room is how much a world's lists have room for.
type room struct {
	cells, players int
	// ownCells is for one player.
	ownCells, ranges              int
	bodies, treeBodies, treeNodes int
}

// growTo raises each count to at least another room's, and reports whether any rose.
func (r *room) growTo(o room) bool {
	was := *r
	*r = room{
		max(r.cells, o.cells), max(r.players, o.players), max(r.ownCells, o.ownCells), max(r.ranges, o.ranges),
		max(r.bodies, o.bodies), max(r.treeBodies, o.treeBodies), max(r.treeNodes, o.treeNodes),
	}
	return *r != was
}

// reserve keeps room for what the world's players can be expected to bring, and doubles it when
// the world comes near it. Every list grows by itself if it must, but then at each new peak.
// This makes them all grow at once, rarely, and mostly when players join.
func (g *Game) reserve() {
	r, own, moving := &g.reserved, min(2*g.MaxCells, maxExpectedCells), g.movingCells()
	players := g.people + g.Bots + g.minions
	cells := g.people*max(own, minExpectedCells) + (g.Bots+g.minions)*own*3/4 + g.VirusCount + g.MotherCount
	if moving+moving/8 > r.cells {
		cells = max(cells, 2*moving)
	}
	if cells = min(cells, g.ids.Slots()); cells <= r.cells && players <= r.players {
		return
	}
	if cells > r.cells {
		r.cells = min(max(cells, r.cells+r.cells/2), g.ids.Slots())
	}
	if players > r.players {
		r.players = max(players, r.players+r.players/2)
	}
	g.reserveStorage(r.cells, r.players)
	cells, players = r.cells, halves*r.players
	r.ownCells, r.bodies = min(g.MaxCells, maxExpectedCells), players+2*(g.VirusCount+g.MotherCount)+cells/16
	if r.ranges = cells; g.Teams > 0 {
		r.ranges *= 2 // A cell may have a range against each teammate.
	}
	if !g.isBig() {
		r.treeBodies, r.treeNodes = r.bodies, quadtree.UsualNodes(r.bodies, g.LeafSize)
	}
	g.playing, g.acting, g.waiting = kernel.WithCapacity(g.playing, players), kernel.WithCapacity(g.acting, players), kernel.WithCapacity(g.waiting, players)
	g.shown, g.noted, g.pops = kernel.WithCapacity(g.shown, players), kernel.WithCapacity(g.noted, players), kernel.WithCapacity(g.pops, players)
	g.threads.chunks = kernel.WithCapacity(g.threads.chunks, players/maxChunkPlayers+cells/minChunkCells+1)
	g.strips = kernel.WithCapacity(g.strips, 2+cells/cellsPerStrip)
	g.spawned.Reserve(r.players + min(g.VirusCount, g.SpawnsPerTick))
}

// reserveStorage is for the world itself, and not what a step works with.
func (g *Game) reserveStorage(cells, players int) {
	g.reserveSeats(1 + players)
	g.cells.Reserve(cells, halves*players+firstPlayerGroup)
	g.ids.Reserve(cells)
	g.pellets.bySlot = kernel.WithCapacity(g.pellets.bySlot, min(g.PelletCount+cells, g.ids.Slots()))
}

// movingCells counts all that has an id, but the pellets.
func (g *Game) movingCells() int { return g.ids.Slots() - g.ids.Free() - g.pellets.grid.Len() }
