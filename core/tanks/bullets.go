package tanks

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

type bullet struct {
	owner  *seat
	course kit.Angle
	leftMs float32
}

const bulletSize = 4

// fire starts a bullet at the tank's centre, so that a barrel that pokes through a wall gains nothing.
func (g *game) fire(p *seat) {
	d := &p.Data
	data := bullet{owner: p, course: d.turret, leftMs: g.BulletRange / g.BulletSpeed * 1000}
	if kit.Launch(g.bullets, p.X, p.Y, bulletSize, d.turret, g.BulletSpeed, data) {
		d.ammo--
		d.shieldUntilMs = 0
	}
}

// flyBullets tests each bullet's whole path, so that none is too fast to hit.
func (g *game) flyBullets(dtMs float32) {
	b := g.bullets
	for i := b.Len() - 1; i >= 0; i-- {
		data := &b.Data[i]
		stopped := g.strike(kit.PathOf(b, i, min(dtMs, data.leftMs)), data.owner)
		if data.leftMs -= dtMs; stopped || data.leftMs <= 0 {
			b.Remove(i)
		}
	}
	asm.Advance(b.X, b.Y, b.VX, b.VY, dtMs)
}

// strike hits the first wall or tank on a bullet's path, and reports whether there was one.
func (g *game) strike(path kit.Path, owner *seat) bool {
	var victim *seat
	soonest := g.firstWallOn(path)
	for _, p := range g.tanksNear(path.BoundingCircle(bulletSize)) {
		if when := path.HitsCircle(kit.Path{X: p.X, Y: p.Y}, tankSize+bulletSize); !g.players.Allied(p.Player, owner.Player) && when < soonest {
			victim, soonest = p, when
		}
	}
	if soonest == kit.Miss {
		return false
	}
	x, y := path.At(soonest)
	if victim == nil || g.nowMs < victim.Data.shieldUntilMs {
		g.scene.Emit(core.Event{Kind: effectSpark, Player: owner.Player, X: x, Y: y})
		return true
	}
	victim.Data.health -= g.Damage
	victim.Data.repairAtMs = g.nowMs + repairDelayMs
	if victim.Data.health > 0 {
		g.scene.Emit(core.Event{Kind: effectHit, Player: owner.Player, Other: victim.Player, X: x, Y: y, Value: g.Damage})
		return true
	}
	owner.Score += float32(g.KillScore)
	g.scene.Emit(core.Event{Kind: effectKill, Player: owner.Player, Other: victim.Player, X: victim.X, Y: victim.Y, Value: float32(g.KillScore)})
	g.die(victim, owner.Player)
	return true
}
