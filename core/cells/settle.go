package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/pool"
)

// settlePlayers removes the cells that were eaten, and updates scores and views for the next step.
func (g *Game) settlePlayers() {
	g.cutStrips()
	g.forChunksBeside((*Game).settle, len(g.strips), (*Game).pushStrip)
	g.pushAcrossStrips()
	g.leader, g.topScore = nil, 0
	for i := range g.threads.chunks {
		c := &g.threads.chunks[i]
		for _, meal := range c.merged {
			g.scene.Eat(meal.Food, meal.Eater)
			g.cells.ReleaseLeftOut(meal.Food)
		}
		if c.leader != nil && (g.leader == nil || c.leader.score() > g.leader.score()) {
			g.leader = c.leader
		}
		g.topScore = max(g.topScore, c.topScore)
		for _, p := range c.noted {
			if g.endPlayer(p); p.seat.alive {
				g.updateView(p.seat)
			}
		}
	}
}

func (g *Game) findLeader() {
	g.leader = nil
	for _, s := range g.seats {
		if s.alive && s.role != minion && (g.leader == nil || s.score() > g.leader.score()) {
			g.leader = s
		}
	}
}

// settle notes the players who have lost their last cell.
func (g *Game) settle(c *chunk, s *scratch) {
	c.noted, c.leader, c.topScore = c.noted[:0], nil, 0
	firstMerged, leadingScore := len(s.merged), float32(0)
	for i, p := range c.players {
		g.prefetchAhead(c.players, i, (*solver.Cells).Prefetch)
		g.settlePlayer(p, s)
	}
	for i, p := range c.players {
		if p.Len() == 0 {
			c.noted = append(c.noted, p)
		}
		if p.score > c.topScore {
			c.topScore = p.score
		}
		seat := p.seat
		if i+1 < len(c.players) && c.players[i+1].seat == seat || seat.players[0].Len()+seat.players[1].Len() == 0 {
			continue
		}
		if len(c.noted) == 0 || c.noted[len(c.noted)-1].seat != seat {
			g.updateView(seat)
		}
		if seat.role != minion && (c.leader == nil || seat.score() > leadingScore) {
			c.leader, leadingScore = seat, seat.score()
		}
	}
	c.merged = s.merged[firstMerged:]
}

func (g *Game) settlePlayer(p *player, s *scratch) {
	c := g.cells
	if p.lostCells {
		ids, tags := c.ID[p.Start():p.End()], c.Tag[p.Start():p.End()]
		for i, r := range c.R[p.Start():p.End()] {
			if isGone(r) && ids[i] != 0 {
				s.merged, ids[i] = append(s.merged, core.Meal{Food: ids[i], Eater: pool.ID(tags[i])}), 0
			}
		}
		c.DropGone(&p.Block)
	}
	if p.contained {
		for i := p.Start(); i < p.End(); i++ {
			c.Tag[i] &^= tagContained
		}
	}
	if p.lock.on {
		g.projectOnLine(p)
	}
	if p.lostCells || p.piled || len(p.meals) > 0 || p.lock.on || g.hooks != nil {
		g.measure(p)
	} else {
		g.weigh(p) // The box from after the pushes still holds.
	}
}

func (g *Game) measure(p *player) {
	g.weigh(p)
	p.box = asm.Bounds(g.circlesOf(&p.Block))
}

func (g *Game) weigh(p *player) {
	weight, momentX, momentY := solver.Moments(g.circlesOf(&p.Block))
	p.score, p.momentX, p.momentY = weight/100, momentX/100, momentY/100
}

// endPlayer takes away a player's cells, if any are left. With its last player, a seat's life ends.
func (g *Game) endPlayer(p *player) {
	s, eaten := p.seat, p.lostCells && p.Len() == 0
	if s.life.forfeitedMs != g.nowMs { // The other half may have gone long before.
		s.life.forfeited, s.life.forfeitedMs = 0, g.nowMs
	}
	s.life.forfeited += p.score
	g.cells.Clear(&p.Block)
	*p = player{seat: s, wantsSpawn: p.wantsSpawn, changedMs: g.nowMs}
	if !s.alive {
		return
	}
	for half := range s.players {
		if s.players[half].Len() > 0 {
			s.active = half
			return
		}
	}
	if !eaten || s.life.killer == s.id {
		s.life.killer = 0
	} else if s.life.killer != 0 {
		g.seats[s.life.killer].life.kills++
	}
	s.alive, s.active, s.life.endMs = false, 0, g.nowMs
	g.scene.Emit(core.Event{Kind: core.EventDied, Player: s.id, Other: s.life.killer, X: s.centreX, Y: s.centreY, Value: s.life.recorded})
	if s.left {
		g.freeSeat(s)
	}
}
