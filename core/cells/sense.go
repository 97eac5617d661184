package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/pool"
)

// movingTag sets the tag of a cell, which is its index, apart from that of a pellet, which is its place in the grid.
const movingTag = 1 << 30

// Players holds all players' cells as columns: team by team, and within a team by id.
type Players struct {
	asm.Circles
	// Spans is indexed by player id.
	Spans []Span
}

// Span is the range of a player's cells. Those of the second half start at Twin.
type Span struct {
	From, Twin, To int
	// Box is around them all, if there are any.
	Box asm.Box
}

// ListPlayers fills a list, whose tags Trace takes until the world changes.
func (g *Game) ListPlayers(list *Players) {
	count := 0
	for _, s := range g.seats {
		count += s.players[0].Len() + s.players[1].Len()
	}
	list.Truncate(0)
	list.Reserve(count)
	list.Truncate(count)
	list.Spans = resize(list.Spans, len(g.seats))
	teams, at := max(g.Teams, 1), 0
	for team := range teams {
		for id := 1 + team; id < len(g.seats); id += teams {
			halves := &g.seats[id].players
			span := &list.Spans[id]
			span.From, span.Twin, span.To, span.Box = at, at+halves[0].Len(), at+halves[0].Len()+halves[1].Len(), halves[0].box
			g.copyBlock(&list.Circles, span.From, &halves[0].Block)
			if at = span.To; span.To > span.Twin {
				g.copyBlock(&list.Circles, span.Twin, &halves[1].Block)
				span.Box = asm.Bounds(list.X[span.From:at], list.Y[span.From:], list.R[span.From:])
			}
		}
	}
}

func (g *Game) copyBlock(to *asm.Circles, at int, b *solver.Block) {
	c, from, n := g.cells, b.Start(), b.Len()
	x, y, r := c.X[from:][:n], c.Y[from:][:n], c.R[from:][:n]
	toX, toY, toR, tags := to.X[at:][:n], to.Y[at:][:n], to.R[at:][:n], to.Tag[at:][:n]
	for i := range x {
		toX[i], toY[i], toR[i], tags[i] = x[i], y[i], r[i], int32(movingTag+from+i)
	}
}

// Find is Look for the cells that are no player's, as columns. Trace takes their tags until the world changes.
func (g *Game) Find(found *asm.Circles, box asm.Box, kinds uint16) {
	take := func(b *solver.Block, kind uint8) {
		if kinds>>kind&1 != 0 && b.Len() > 0 {
			x, y, r := g.circlesOf(b)
			found.Select(int32(movingTag+b.Start()), x, y, r, box)
		}
	}
	take(&g.ejected.Block, KindEjected)
	take(&g.dead.Block, KindDead)
	take(&g.viruses, KindVirus)
	take(&g.mothers, KindMother)
	if kinds>>KindPellet&1 != 0 {
		g.pellets.grid.QueryPlaces(found, box)
	}
}

// Trace returns the id of the cell with a tag from Find or ListPlayers, and its age in game ms. Both are 0 for a pellet.
func (g *Game) Trace(tag int32) (id pool.ID, ageMs float32) {
	if tag < movingTag {
		return 0, 0
	}
	return g.cells.ID[tag-movingTag], g.cells.Age[tag-movingTag]
}

// Masses returns, in the memory of list, every player's mass by id. A minion's counts as 0.
func (g *Game) Masses(list []float32) []float32 {
	list = resize(list, len(g.seats))
	for id, s := range g.seats {
		if list[id] = 0; s.role != minion {
			list[id] = s.score()
		}
	}
	return list
}

// Forfeited returns the mass that a player has just lost because the world restarted or they outgrew it.
// It is 0 for one who was eaten. Read it right after the step with their EventDied.
func (g *Game) Forfeited(id core.PlayerID) float32 { return g.seats[id].life.forfeited }

// Round returns how far the round has come and, in RoundWon, who won it.
func (g *Game) Round() (phase RoundPhase, winner core.PlayerID) { return g.round.Phase, g.round.Winner }

// Walls returns the part of the map that is in play.
func (g *Game) Walls() asm.Box {
	halfWidth, halfHeight := g.walls()
	return asm.BoxAround(0, 0, halfWidth, halfHeight)
}

// MergeWait returns the function that gives, under these settings, the age in
// game ms from which a cell of radius r may merge, if its half has this mass.
func MergeWait(values core.Values) func(mass, r float32) float32 {
	g := &Game{settings: core.Read[settings](values)}
	return func(mass, r float32) float32 {
		minimum, perRadius := g.mergeAge(&player{score: mass})
		return max(minimum, float32(perRadius*r)) + float32(g.MergeAddedMs*r)
	}
}

// CommandSpawn gives a dead player a life between two steps, if the round and PLAYER_SPAWN_DELAY allow one.
// It is for training. The definition does not declare it, so operators cannot give it, but a log can hold it.
const CommandSpawn = "spawn"

func (g *Game) spawnNow(s *seat) {
	p := &s.players[0]
	if s.alive || !g.allowsSpawns() || !g.hasWaited(p) || g.ids.Free() == 0 {
		return
	}
	p.searchedMs = maxSpawnSearchMs // There is no later step to search in.
	g.reserve()
	g.takeWorkspace()
	defer g.returnWorkspace()
	g.listPlayers()
	g.indexOnce(new(bool))
	g.spawnPlayer(p, g.triesPerSpawn(1))
}
