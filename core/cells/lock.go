package cells

import "github.com/morula-engine/morula/core"

// lineLock holds a player's cells to the line through its aim along a unit direction.
type lineLock struct {
	on         bool
	dirX, dirY float32
}

func (g *Game) toggleLock(p *player) {
	if p.lock.on || p.Len() != 1 {
		p.lock.on = false
		return
	}
	dx, dy := p.aimX-g.cells.X[p.Start()], p.aimY-g.cells.Y[p.Start()]
	if distance := core.Length(dx, dy); distance > 0 {
		p.lock = lineLock{true, dx / distance, dy / distance}
	}
}

// unlockAtWall ends a line lock when a cell touches a wall. It must run right after cells are clamped to the walls.
func (g *Game) unlockAtWall(p *player) {
	x, y, r := g.circlesOf(&p.Block)
	for i := range x {
		if max(x[i], -x[i]) >= g.motion.HalfWidth-r[i] || max(y[i], -y[i]) >= g.motion.HalfHeight-r[i] {
			p.lock.on = false
		}
	}
}

func (g *Game) projectOnLine(p *player) {
	x, y, _ := g.circlesOf(&p.Block)
	for i := range x {
		aside := core.Dot(x[i]-p.aimX, y[i]-p.aimY, -p.lock.dirY, p.lock.dirX)
		x[i] += float32(aside * p.lock.dirY)
		y[i] -= float32(aside * p.lock.dirX)
	}
}
