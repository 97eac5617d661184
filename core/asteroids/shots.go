package asteroids

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core/kit"
)

type shot struct {
	owner  *seat
	course kit.Angle
	leftMs float32
}

const (
	shotSize = 3
	// gunGap is the distance between twin guns.
	gunGap = 22
)

func (g *game) fire(p *seat, h hull) {
	course := p.Data.heading
	x, y := course.Vector()
	for gun := range h.guns {
		aside := float32((2*gun + 1 - h.guns) * gunGap / 2)
		data := shot{owner: p, course: course, leftMs: g.ShotRange / g.ShotSpeed * 1000}
		kit.Launch(g.shots, p.X-float32(y*aside), p.Y+float32(x*aside), shotSize, course, g.ShotSpeed, data)
	}
}

// flyShots tests each shot's whole path against the rocks, so that none is too fast to hit.
func (g *game) flyShots(dtMs float32) {
	s := g.shots
	for i := s.Len() - 1; i >= 0; i-- {
		data := &s.Data[i]
		if target := g.firstRockOn(i, min(dtMs, data.leftMs)); target >= 0 {
			data.owner.Score += float32(g.RockScore * (g.rocks.Data[target].breaks + 1))
			data.owner.Data.rocksShot++
			g.shatter(target, data.owner.Player)
			data.leftMs = 0
		}
		if data.leftMs -= dtMs; data.leftMs <= 0 {
			s.Remove(i)
		}
	}
	asm.Advance(s.X, s.Y, s.VX, s.VY, dtMs)
}

// firstRockOn returns the rock that a shot hits first in the next dtMs, or -1.
func (g *game) firstRockOn(shot int, dtMs float32) int {
	r, path := g.rocks, kit.PathOf(g.shots, shot, dtMs)
	x, y, reach := path.BoundingCircle(fastestRock * sliceMs / 1000)
	first, soonest := -1, float32(kit.Miss)
	for _, hit := range g.hits[:asm.Overlap(g.hits, 0, r.X, r.Y, r.R, x, y, reach)] {
		drift, relative := kit.PathOf(r, int(hit), dtMs), path
		relative.DX, relative.DY = path.DX-drift.DX, path.DY-drift.DY
		if when := relative.HitsPolygon(g.rockShape(int(hit))); when < soonest {
			first, soonest = int(hit), when
		}
	}
	return first
}
