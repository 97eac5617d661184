package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core/cells/internal/solver"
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
	g.motion = solver.MotionRules{Dt: dt, Spend: dt * boostSpentPerMs, DecayAbove: math.MaxFloat32}
	g.motion.HalfWidth, g.motion.HalfHeight = g.walls()
}

// moveAndPush ticks and moves every cell, and lets each player's own cells push and merge.
func (g *Game) moveAndPush() {
	g.integrate(&g.viruses, &g.motion)
	g.integrate(&g.dead.Block, &g.motion)
	g.forChunksBeside((*Game).moveChunk, boolToInt(g.ejected.Len() > 0), (*Game).moveEjected)
	s := g.ownScratch()
	for i := range g.threads.chunks {
		noted := g.threads.chunks[i].noted
		for n, p := range noted {
			if p.dying {
				g.abandonCells(p)
			} else {
				g.burst(p)
				g.resolveOwn(noted[n:n+1], s)
			}
		}
	}
	if g.dead.Len() > 0 {
		g.sortCrowd(&g.dead, g.DeadMs, s)
	}
}

func (g *Game) integrate(b *solver.Block, rules *solver.MotionRules) {
	solver.Integrate(&g.cells.Motion, b.Start(), vectorEnd(b), rules)
}

// vectorEnd lets a kernel run over a block's padding, where that is quicker than stopping short.
func vectorEnd(b *solver.Block) int {
	if b.Len() == 1 {
		return b.End()
	}
	return b.PaddedEnd()
}

func (g *Game) moveEjected(_ int, s *scratch) {
	g.integrate(&g.ejected.Block, &g.motion)
	lifeMs := g.FeedLifeMs
	if lifeMs == 0 {
		lifeMs = math.MaxFloat32
	}
	g.sortCrowd(&g.ejected, lifeMs, s)
}

// moveChunk notes the players who die or burst, and so need ids before their cells can push.
func (g *Game) moveChunk(c *chunk, s *scratch) {
	c.noted, s.bySize = c.noted[:0], s.bySize[:0]
	for i, p := range c.players {
		g.prefetchAhead(c.players, i, (*solver.Cells).PrefetchAll)
		g.movePlayer(p)
		switch {
		case p.dying || g.mayBurst(p) && g.markAutosplits(p):
			c.noted = append(c.noted, p)
		case p.Len() > 1:
			s.bySize = append(s.bySize, p)
		default:
			x, y, r := g.cells.X[p.Start()], g.cells.Y[p.Start()], g.cells.R[p.Start()]
			p.biggest, p.smallest, p.box = r, r, asm.BoxAround(x, y, r, r)
		}
	}
	g.resolveAll(s.bySize, s)
}

// mayBurst is false if all of a player's mass would not make one cell that big.
func (g *Game) mayBurst(p *player) bool {
	const roundingError = 1.01
	return g.BurstSize > 0 && p.score*roundingError >= massOf(g.BurstSize)
}

func (g *Game) movePlayer(p *player) {
	p.stepState = stepState{}
	rules := g.motion
	decayFactor := max(1, (p.score-massOf(g.DecayAbove))*decayPerScore*g.DynamicDecay)
	rules.Decay, rules.DecayAbove = min(decayFactor*g.StaticDecay*rules.Dt*decayPerMs, maxDecay), max(g.DecayAbove, minDecayRadius)
	g.integrate(&p.Block, &rules)
	if p.lock.on {
		g.unlockAtWall(p)
	}
	c, from, to := g.cells, p.Start(), vectorEnd(&p.Block)
	solver.Steer(c.X[from:to], c.Y[from:to], c.R[from:to], p.aimX, p.aimY, speedAtSizeOne*g.Speed*rules.Dt, speedPower)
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
	p.stepState = stepState{}
}
