package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/pool"
)

const (
	boostSpentPerMs = 0.0025
	decayPerMs      = 1e-6
	decayPerScore   = 5e-5
	speedAtSizeOne  = 1.76
	speedPower      = -0.4396754
)

func (g *Game) advanceClock(dtMs float64) {
	g.dtMs = dtMs
	g.nowMs += dtMs
	// In float32, 50 × 1.2 is above 60, and delays would end a tick early.
	dt := float32(dtMs * g.TimeScale)
	g.motion = asm.TickRules{Dt: dt, Spend: dt * boostSpentPerMs, DecayAbove: math.MaxFloat32}
	g.motion.HalfWidth, g.motion.HalfHeight = g.walls()
}

// moveAndPush ticks and moves every cell, and lets each player's own cells push and merge.
func (g *Game) moveAndPush() {
	g.listPlayers()
	g.tick(&g.viruses, &g.motion)
	g.tick(&g.dead.Block, &g.motion)
	g.formTeams()
	g.forTeams((*Game).moveTeam, (*Game).moveEjected)
	s := g.ownScratch()
	for i, p := range g.playing {
		switch {
		case p.doomed:
			g.abandonCells(p)
		case p.interrupted:
			g.burst(p)
			p.interrupted = false
			g.resolveOwn(g.playing[i:i+1], s)
		}
	}
	g.sortCrowd(&g.dead, g.DeadMs, s)
}

func (g *Game) tick(b *pool.Block, rules *asm.TickRules) {
	asm.Tick(&g.cells.Flight, b.Start(), vectorEnd(b), rules)
}

// vectorEnd lets a kernel run over a block's padding, where that is quicker than stopping short.
func vectorEnd(b *pool.Block) int {
	if b.Len() == 1 {
		return b.End()
	}
	return b.PaddedEnd()
}

func (g *Game) moveEjected(s *scratch) {
	g.tick(&g.ejected.Block, &g.motion)
	lifeMs := g.FeedLifeMs
	if lifeMs == 0 {
		lifeMs = math.MaxFloat32
	}
	g.sortCrowd(&g.ejected, lifeMs, s)
}

func (g *Game) moveTeam(team []*player, s *scratch) {
	for _, p := range team {
		g.movePlayer(p)
	}
	g.resolveOwn(team, s)
}

func (g *Game) movePlayer(p *player) {
	p.turn = turn{}
	rules := g.motion
	haste := max(1, (p.score-massOf(g.DecayAbove))*decayPerScore*g.DynamicDecay)
	rules.Decay, rules.DecayAbove = min(haste*g.StaticDecay*rules.Dt*decayPerMs, maxDecay), max(g.DecayAbove, leastDecaying)
	g.tick(&p.Block, &rules)
	if p.lock.on {
		g.unlockAtWall(p)
	}
	c, from, to := g.cells, p.Start(), vectorEnd(&p.Block)
	asm.Steer(c.X[from:to], c.Y[from:to], c.R[from:to], p.aimX, p.aimY, speedAtSizeOne*g.Speed*rules.Dt, speedPower)
	p.interrupted = p.doomed || g.BurstSize > 0 && g.markOutgrown(p)
}

// abandonCells turns a player's cells into dead cells.
func (g *Game) abandonCells(p *player) {
	c := g.cells
	for place := range p.Len() {
		i := p.Start() + place
		x, y, r, dirX, dirY, boost := c.X[i], c.Y[i], c.R[i], c.DirX[i], c.DirY[i], c.Boost[i]
		c.Release(i) // First, so that even a full pool has the slot.
		i = c.Add(&g.dead.Block, x, y, r)
		c.DirX[i], c.DirY[i], c.Boost[i] = dirX, dirY, boost
	}
	c.Clear(&p.Block)
	p.turn = turn{}
}
