package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// settlePlayers removes what was eaten, and takes the scores and views that the next step starts from.
// Meanwhile the ejected and dead cells push each other.
func (g *Game) settlePlayers() {
	for _, p := range g.playing {
		if p.lostCells {
			g.releaseMerged(p)
		}
	}
	g.forTeams((*Game).settle, (*Game).pushCrowds)
	for _, p := range g.playing {
		if p.Len() == 0 {
			g.endPlayer(p)
		}
	}
	for _, s := range g.seats {
		if s.alive {
			g.frame(s)
		}
	}
	g.findLeader()
}

func (g *Game) findLeader() {
	g.leader = nil
	for _, s := range g.seats {
		if s.alive && s.role != minion && (g.leader == nil || s.score() > g.leader.score()) {
			g.leader = s
		}
	}
}

func (g *Game) releaseMerged(p *player) {
	c := g.cells
	for i := p.Start(); i < p.End(); i++ {
		if isGone(c.R[i]) && c.ID[i] != 0 {
			g.scene.Eat(c.ID[i], pool.ID(c.Tag[i]))
			c.Release(i)
		}
	}
}

func (g *Game) settle(team []*player, s *scratch) {
	for _, p := range team {
		if p.lostCells {
			g.dropGone(&p.Block, s)
		}
		if p.buried {
			for i := p.Start(); i < p.End(); i++ {
				g.cells.Tag[i] &^= tagBuried
			}
		}
		if p.lock.on {
			g.projectOnLine(p)
		}
		g.measure(p)
	}
}

func (g *Game) measure(p *player) {
	x, y, r := g.run(&p.Block)
	weight, momentX, momentY := asm.Weigh(x, y, r)
	p.score, p.momentX, p.momentY, p.box = weight/100, momentX/100, momentY/100, asm.Bounds(x, y, r)
}

// endPlayer takes away a player's cells, if any are left. With its last player, a seat's life ends.
func (g *Game) endPlayer(p *player) {
	s, eaten := p.seat, p.lostCells && p.Len() == 0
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
	g.scene.Emit(core.Event{Kind: core.EventDied, Player: s.id, Other: s.life.killer, X: s.centreX, Y: s.centreY, Value: s.life.peak})
	if s.left {
		s.id = 0
	}
}
