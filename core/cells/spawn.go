package cells

import (
	"slices"

	"github.com/morula-engine/morula/core/cells/internal/solver"
)

// maxCompanionTries is how many seats a spawn looks at for a companion, in a big world with more people than that.
const maxCompanionTries = 64

func (g *Game) spawn() {
	for range min(g.within(g.PelletCount)-g.pellets.grid.Len()+g.pellets.shed, g.SpawnsPerTick, g.spareSlots()) {
		x, y := g.randomPlace(&g.random, g.area, g.PelletSize)
		g.addPellet(x, y, g.PelletSize)
	}
	indexed, open := false, g.allowsSpawns()
	g.refill(&g.viruses, g.VirusCount, g.VirusSize, &indexed)
	g.refill(&g.mothers, g.MotherCount, g.MotherSize, &indexed)
	if len(g.waiting) == 0 {
		return
	}
	g.waiting = slices.DeleteFunc(g.waiting, func(p *player) bool { return !g.hasWaited(p) || !open && p.seat.role != minion })
	free := g.ids.Free()
	for _, p := range g.waiting {
		if g.ids.Free() > 0 {
			g.indexOnce(&indexed)
			g.spawnPlayer(p, g.triesPerSpawn(len(g.waiting)))
		}
	}
	if g.ids.Free() < free {
		g.listPlayers()
	}
}

// triesPerSpawn shares a step's search among so many spawns, so that a map with no room costs a bounded time.
func (g *Game) triesPerSpawn(spawns int) int {
	return min(g.SpawnTries, max(spawnTriesPerStep/spawns, 1))
}

// refill places the viruses or the mother cells that are missing.
func (g *Game) refill(b *solver.Block, count int, r float32, indexed *bool) {
	missing := min(g.within(count)-b.Len(), g.SpawnsPerTick, g.spareSlots())
	for range missing {
		g.indexOnce(indexed)
		clearance := r * g.VirusClearance
		x, y, ok := g.freePlace(&g.random, nil, max(clearance, r), clearance, g.triesPerSpawn(missing))
		if !ok {
			return
		}
		g.cells.Add(b, x, y, r)
		if g.IgnoreType >= virusBlocksFrom {
			g.spawned.Append(x, y, r, 0)
		}
	}
}

// spareSlots is how many more pellets, viruses and ejected cells the world can hold.
func (g *Game) spareSlots() int { return g.ids.Free() - slotsKeptForSplits }

func (g *Game) indexOnce(done *bool) {
	if !*done {
		g.listBodies()
		g.spawned.Truncate(0)
		*done = true
	}
}

func (g *Game) spawnPlayer(p *player, tries int) {
	s := p.seat
	r, near := g.BotSize, (*seat)(nil)
	switch {
	case s.role == minion:
		r, near = g.MinionSize, g.seats[s.owner]
	case s.role == person && g.LastStanding:
		r, near = g.SpawnSize, g.livingPartyMate(s)
	case s.role == person:
		r, near = g.SpawnSize, g.spawnCompanion(s)
	}
	x, y, ok := g.freePlace(&s.random, near, r, r*g.SpawnClearance, tries)
	if !ok {
		if p.searchedMs += g.dtMs; p.searchedMs < maxSpawnSearchMs {
			return
		}
		x, y = g.leastCrowdedPlace(&s.random, r, tries)
	}
	g.addPlayerCell(p, x, y, r)
	g.beginLife(p)
	p.fresh = true
	g.spawned.Append(x, y, r, 0)
}

// spawnCompanion picks whom a person spawns near: their other half, else one of their party, else a random living person, else nobody.
func (g *Game) spawnCompanion(s *seat) (chosen *seat) {
	if s.alive {
		return s
	}
	if mate := g.livingPartyMate(s); mate != nil {
		return mate
	}
	if g.isBig() && g.people > maxCompanionTries {
		for range maxCompanionTries {
			if other := g.seats[s.random.Below(len(g.seats))]; other.alive && other.role == person {
				return other
			}
		}
		return nil
	}
	seen := 0
	for _, other := range g.seats {
		if other.alive && other.role == person {
			if seen++; s.random.Below(seen) == 0 {
				chosen = other
			}
		}
	}
	return chosen
}

func (g *Game) livingPartyMate(s *seat) *seat {
	if party := g.parties.Of(s.id); party != 0 {
		for _, other := range g.seats {
			if other.alive && g.parties.Of(other.id) == party {
				return other
			}
		}
	}
	return nil
}

// beginLife resets the state of a player that has just got its first cell.
func (g *Game) beginLife(p *player) {
	s, first := p.seat, p.Start()
	*p = player{
		Block: p.Block, seat: s, births: p.births, changedMs: g.nowMs, fresh: true,
		aimX: g.cells.X[first], aimY: g.cells.Y[first], poppedMs: -g.NoFeedAfterPopMs - 1,
	}
	if !s.alive {
		s.life = life{startMs: g.nowMs}
	}
	s.alive, s.spectating, s.active = true, false, 0
	if p == &s.players[1] {
		s.active = 1
	}
	g.measure(p)
	g.updateView(s)
}
