package main

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

const (
	stepMs             = 20
	stepSeconds        = stepMs / 1000.0
	shipSize, starSize = 26, 11
	// A ship keeps this share of its speed in each step.
	drag = 0.955
	// Above 1, ships part faster than they met.
	bounce   = 1.2
	maxSpeed = 1500
	// A bump counts toward a knockout for this long.
	creditMs      = 3000
	knockoutScore = 10
	botRespawnMs  = 2000
)

// Products are written as float32(a*b). That keeps Go from fusing them with
// an addition on some CPUs, which would round differently and give another world.

func (g *game) spawnShips() {
	for p := range g.All() {
		if p.SpawnDue(g.nowMs) {
			p.Spawn(g.randomPlace(0.6))
			p.Data = ship{id: g.ids.Take(), heading: kit.AngleOf(-p.X, -p.Y)}
		}
	}
}

// randomPlace returns a place within some share of the arena's radius.
func (g *game) randomPlace(share float32) (x, y float32) {
	sin, cos := core.SinCos(g.random.Between(0, 6.2832))
	distance := float32(share*g.Radius) * core.Sqrt(g.random.Between(0, 1))
	return cos * distance, sin * distance
}

func (g *game) dash(p *seat) {
	if !p.Alive || g.nowMs < p.Data.dashAtMs {
		return
	}
	x, y := p.Data.heading.Vector()
	p.Data.push(x, y, g.DashSpeed)
	p.Data.dashAtMs = g.nowMs + g.DashReload
	g.scene.Emit(core.Event{Kind: effectDash, Player: p.Player, X: p.X, Y: p.Y})
}

// push adds speed along a unit vector.
func (s *ship) push(x, y, speed float32) {
	s.vx = core.Clamp(s.vx+float32(x*speed), -maxSpeed, maxSpeed)
	s.vy = core.Clamp(s.vy+float32(y*speed), -maxSpeed, maxSpeed)
}

func (g *game) moveShips() {
	for p := range g.All() {
		if !p.Alive {
			continue
		}
		s := &p.Data
		if x, y := kit.Direction(s.held); x != 0 || y != 0 {
			s.push(x, y, g.Thrust*stepSeconds)
			s.heading = s.heading.Toward(kit.AngleOf(x, y), kit.FullTurn/16)
		}
		s.vx, s.vy = s.vx*drag, s.vy*drag
		p.X += float32(s.vx * stepSeconds)
		p.Y += float32(s.vy * stepSeconds)
	}
}

// bumpShips tests every pair, which is quick enough for a hundred ships. For thousands, see package quadtree.
func (g *game) bumpShips() {
	for a := range g.All() {
		for b := range g.All() {
			if a.Alive && b.Alive && a.Player < b.Player {
				g.bump(a, b)
			}
		}
	}
}

func (g *game) bump(a, b *seat) {
	distance := core.Length(b.X-a.X, b.Y-a.Y)
	if distance >= 2*shipSize || distance == 0 {
		return
	}
	x, y := (b.X-a.X)/distance, (b.Y-a.Y)/distance
	overlap := shipSize - float32(distance/2)
	dx, dy := float32(x*overlap), float32(y*overlap)
	a.X, a.Y, b.X, b.Y = a.X-dx, a.Y-dy, b.X+dx, b.Y+dy
	closing := core.Dot(a.Data.vx-b.Data.vx, a.Data.vy-b.Data.vy, x, y)
	if closing <= 0 {
		return
	}
	a.Data.push(x, y, -closing*bounce)
	b.Data.push(x, y, closing*bounce)
	a.Data.rival, a.Data.bumpedAtMs = b.Player, g.nowMs
	b.Data.rival, b.Data.bumpedAtMs = a.Player, g.nowMs
	g.scene.Emit(core.Event{Kind: effectBump, Player: a.Player, Other: b.Player, X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2, Value: closing})
}

func (g *game) collectStars() {
	for p := range g.All() {
		for i := range g.stars {
			if star := &g.stars[i]; p.Alive && core.Length(star.X-p.X, star.Y-p.Y) < shipSize+starSize {
				p.Score++
				g.scene.Emit(core.Event{Kind: effectStar, Player: p.Player, X: star.X, Y: star.Y, Value: 1})
				g.ids.Release(star.ID)
				g.placeStar(star)
			}
		}
	}
}

// placeStar gives the star a new id, so that clients do not slide the old one across the arena.
func (g *game) placeStar(star *core.Entity) {
	star.ID = g.ids.Take()
	star.X, star.Y = g.randomPlace(0.92)
}

// dropShips ends the life of each ship that has left the arena.
func (g *game) dropShips() {
	for p := range g.All() {
		if !p.Alive || core.Length(p.X, p.Y) <= g.Radius {
			continue
		}
		fall := core.Event{Kind: effectFall, Other: p.Player, X: p.X, Y: p.Y}
		if rival := g.Living(p.Data.rival); rival != nil && g.nowMs-p.Data.bumpedAtMs < creditMs {
			rival.Score += knockoutScore
			fall.Player, fall.Value = rival.Player, knockoutScore
		}
		g.scene.Emit(fall)
		if g.die(p, fall.Player); p.Bot {
			p.RespawnAt(g.nowMs + botRespawnMs)
		}
	}
}

func (g *game) die(p *seat, killer core.PlayerID) {
	g.ids.Release(p.Data.id)
	p.Data = ship{rival: killer, lastScore: p.Score}
	p.Die(g.scene, killer)
}
