package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// From these values of IGNORE_TYPE on, a kind blocks a place. They are OgarX's numbers for the kinds.
const (
	deadBlocksFrom  = 251
	virusBlocksFrom = 253
)

func (g *Game) spawn() {
	for range min(g.within(g.PelletCount)-g.pellets.grid.Len()+g.pellets.shed, g.SpawnsPerTick, g.spareSlots()) {
		x, y := g.randomPlace(&g.random, g.area, g.PelletSize)
		g.addPellet(x, y, g.PelletSize)
	}
	indexed, open := false, g.admits()
	g.refill(&g.viruses, g.VirusCount, g.VirusSize, &indexed)
	g.refill(&g.mothers, g.MotherCount, g.MotherSize, &indexed)
	g.waiting = g.waiting[:0]
	for _, s := range g.seats {
		for i := range s.players {
			if p := &s.players[i]; p.wantsSpawn && p.Len() == 0 && g.hasWaited(p) && (open || s.role == minion) {
				g.waiting = append(g.waiting, p)
			}
		}
	}
	for _, p := range g.waiting {
		if g.ids.Free() > 0 {
			g.indexOnce(&indexed)
			g.spawnPlayer(p, g.triesEach(len(g.waiting)))
		}
	}
}

// triesEach shares a step's search among so many spawns, so that a map with no room costs a bounded time.
func (g *Game) triesEach(spawns int) int { return min(g.SpawnTries, max(spawnTriesPerStep/spawns, 1)) }

// refill places the viruses or the mother cells that are missing.
func (g *Game) refill(b *pool.Block, count int, r float32, indexed *bool) {
	missing := min(g.within(count)-b.Len(), g.SpawnsPerTick, g.spareSlots())
	for range missing {
		g.indexOnce(indexed)
		clearance := r * g.VirusClearance
		x, y, ok := g.freePlace(&g.random, nil, max(clearance, r), clearance, g.triesEach(missing))
		if !ok {
			return
		}
		g.cells.Add(b, x, y, r)
		if g.IgnoreType >= virusBlocksFrom {
			g.spawned.Append(x, y, r, 0)
		}
	}
}

// spareSlots is how many more pellets, viruses and ejected cells there is room for.
func (g *Game) spareSlots() int { return g.ids.Free() - slotsKeptForSplits }

func (g *Game) indexOnce(done *bool) {
	if !*done {
		g.listPlayers()
		g.buildTree()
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
		r = g.SpawnSize
	case s.role == person:
		r, near = g.SpawnSize, g.company(s)
	}
	if x, y, ok := g.freePlace(&s.random, near, r, r*g.SpawnClearance, tries); ok {
		g.addPlayerCell(p, x, y, r)
		g.beginLife(p)
		g.spawned.Append(x, y, r, 0)
	}
}

// company picks whom a person spawns near: their other half, else a random living person, else nobody.
func (g *Game) company(s *seat) (chosen *seat) {
	if s.alive {
		return s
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

// beginLife starts afresh a player that has just got its first cell.
func (g *Game) beginLife(p *player) {
	s, first := p.seat, p.Start()
	*p = player{
		Block: p.Block, seat: s, births: p.births, changedMs: g.nowMs,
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
	g.frame(s)
}

// freePlace looks for a place at least inset from the walls, with nothing within clearance.
func (g *Game) freePlace(random *core.Rand, near *seat, inset, clearance float32, tries int) (x, y float32, ok bool) {
	for try := range tries {
		area := g.area
		if near != nil {
			area = g.surroundings(near, 1+float32(try)/float32(tries))
		}
		if x, y = g.randomPlace(random, area, inset); g.isFree(x, y, clearance) {
			return x, y, true
		}
	}
	return 0, 0, false
}

func (g *Game) surroundings(s *seat, widening float32) asm.Box {
	reach := func(extent float32) float32 { return float32(max(g.ViewMin/2, extent) * widening) }
	return asm.Box{
		MinX: s.centreX - reach(s.centreX-s.body.MinX), MaxX: s.centreX + reach(s.body.MaxX-s.centreX),
		MinY: s.centreY - reach(s.centreY-s.body.MinY), MaxY: s.centreY + reach(s.body.MaxY-s.centreY),
	}
}

func (g *Game) randomPlace(random *core.Rand, area asm.Box, inset float32) (x, y float32) {
	between := func(low, high, half float32) float32 {
		limit := max(half-inset, 0)
		return random.Between(core.Clamp(low, -limit, limit), core.Clamp(high, -limit, limit))
	}
	halfWidth, halfHeight := g.walls()
	x = between(area.MinX, area.MaxX, halfWidth)
	return x, between(area.MinY, area.MaxY, halfHeight)
}

func (g *Game) isFree(x, y, r float32) bool {
	s := g.ownScratch()
	blocked := func(xs, ys, rs []float32) bool {
		s.order = resize(s.order, len(xs)+asm.Slack)
		return asm.Overlap(s.order, 0, xs, ys, rs, x, y, r) > 0
	}
	near := &s.near
	near.Truncate(0)
	g.tree.Query(near, asm.BoxAround(x, y, r, r))
	for i, tag := range near.Tag {
		switch group := groupOf(tag); {
		case group >= firstPlayerGroup:
			if blocked(g.run(&g.playing[group-firstPlayerGroup].Block)) {
				return false
			}
		case group == motherGroup, group == virusGroup && g.IgnoreType >= virusBlocksFrom, group == deadGroup && g.IgnoreType >= deadBlocksFrom:
			if blocked(near.X[i:i+1], near.Y[i:], near.R[i:]) {
				return false
			}
		}
	}
	return !blocked(g.spawned.X, g.spawned.Y, g.spawned.R)
}
