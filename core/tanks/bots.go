package tanks

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// A bot holds the keys that a person would. It looks around a few times a second,
// cannot see through walls, swings its turret no faster than a hand and aims a little off.
const (
	quickestLookMs, slowestLookMs = 220, 480
	// These are in parts of kit.FullTurn.
	turretTurn, aimError, fireWithin = 36, kit.FullTurn / 40, kit.FullTurn / 60

	// It closes in to fightRange and then circles. It looks feeler ahead for walls, and nose round it for tracks.
	sight, fightRange, feeler, nose = 480, 260, 90, 90
	// It boosts aside from a bullet that will hit within alarmMs, this often.
	alarmMs, alertness = 400, 0.5
	// Below this share of its health it runs.
	frailty = 0.3
	// With no foe in sight it follows tracks up to scentMs old, and turns inward within outskirts of the map's edge.
	scentMs, outskirts = 2500, 200
)

type botState struct {
	course, aim      kit.Angle
	firing, boosting bool
	// side is the way round that it circles and avoids walls.
	side     int32
	lookAtMs float64
}

// botKeys swings a bot's turret, and returns what it holds for its next input. A person who sends no input holds no keys.
func botKeys(p *seat) uint8 {
	if !p.Bot {
		return 0
	}
	d, m := &p.Data, &p.Data.botState
	d.turret = d.turret.Toward(m.aim, turretTurn)
	x, y := m.course.Vector()
	held := kit.KeysToward(x, y, 0.38) // The sine of a sixteenth of a turn gives the nearest of eight ways.
	if off := d.turret.To(m.aim); m.firing && max(off, -off) < fireWithin {
		held |= kit.KeyFire
	}
	if m.boosting {
		held |= kit.KeyBoost
	}
	return held
}

// think runs straight after indexMovers, while its bullets' indices hold.
func (g *game) think() {
	for p := range g.players.All() {
		m := &p.Data.botState
		if !p.Bot || !p.Alive || g.nowMs < m.lookAtMs {
			continue
		}
		m.lookAtMs = g.nowMs + float64(p.Rand.Between(quickestLookMs, slowestLookMs))
		if m.side == 0 || p.Rand.Below(10) == 0 {
			m.side = int32(p.Rand.Below(2)*2 - 1)
		}
		if foe := g.nearestInSight(p); foe != nil {
			g.fight(p, foe)
		} else {
			g.patrol(p)
		}
		if p.Rand.Between(0, 1) < alertness {
			g.dodge(p)
		}
		g.avoidWalls(p)
	}
}

func (g *game) nearestInSight(p *seat) (nearest *seat) {
	least := float32(2 * sight)
	for _, other := range g.tanksNear(p.X, p.Y, sight) {
		line := kit.Path{X: p.X, Y: p.Y, DX: other.X - p.X, DY: other.Y - p.Y}
		gap := core.Length(line.DX, line.DY)
		if !g.players.Allied(other.Player, p.Player) && gap < least && g.nowMs >= other.Data.shieldUntilMs && g.firstWallOn(line) == kit.Miss {
			nearest, least = other, gap
		}
	}
	return nearest
}

func (g *game) fight(p, foe *seat) {
	m, dx, dy := &p.Data.botState, foe.X-p.X, foe.Y-p.Y
	x, y := foe.Data.heading.Vector()
	pace := float32(foe.Data.speed / inputMs * p.Rand.Between(0.2, 1))
	m.aim = kit.AimAhead(dx, dy, x*pace, y*pace, g.BulletSpeed/1000).Plus(int32(p.Rand.Below(2*aimError) - aimError))
	m.firing, m.boosting = m.firing || p.Rand.Below(2) == 0, p.Data.health < g.Health*frailty
	veer := int32(kit.FullTurn / 4)
	if m.boosting {
		veer = kit.FullTurn * 7 / 16
	} else if core.Length(dx, dy) > fightRange {
		veer = kit.FullTurn / 12
	}
	m.course = kit.AngleOf(dx, dy).Plus(m.side * veer)
}

// patrol follows the freshest track of another tank, or wanders.
func (g *game) patrol(p *seat) {
	m := &p.Data.botState
	m.course = m.course.Plus(int32(p.Rand.Below(kit.FullTurn/8) - kit.FullTurn/16))
	if max(p.X, -p.X) > g.HalfWidth-outskirts || max(p.Y, -p.Y) > g.HalfHeight-outskirts {
		m.course = m.course.Toward(kit.AngleOf(-p.X, -p.Y), kit.FullTurn/8)
	}
	freshestMs := g.nowMs - scentMs
	for _, place := range g.tracksNear(p.X, p.Y, nose) {
		if t := &g.tracks.ring[place]; t.owner != p.Player && t.laidMs > freshestMs {
			m.course, freshestMs = t.heading, t.laidMs
		}
	}
	m.aim, m.firing, m.boosting = m.course, false, false
}

func (g *game) dodge(p *seat) {
	g.found.Truncate(0)
	g.movers.Query(&g.found, asm.BoxAround(p.X, p.Y, fightRange, fightRange))
	for _, tag := range g.found.Tag {
		i := int(^tag)
		if i < 0 || g.bullets.Data[i].owner == p {
			continue
		}
		if m := &p.Data.botState; kit.PathOf(g.bullets, i, alarmMs).HitsCircle(kit.Path{X: p.X, Y: p.Y}, 2*tankSize) != kit.Miss {
			m.course, m.boosting = g.bullets.Data[i].course.Plus(m.side*kit.FullTurn/4), true
			return
		}
	}
}

func (g *game) avoidWalls(p *seat) {
	m := &p.Data.botState
	for range 7 {
		x, y := m.course.Vector()
		if g.firstWallOn(kit.Path{X: p.X, Y: p.Y, DX: float32(x * feeler), DY: float32(y * feeler)}) == kit.Miss {
			return
		}
		m.course = m.course.Plus(m.side * kit.FullTurn / 8)
	}
}
