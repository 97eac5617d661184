package shooter

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
)

type shot struct {
	// owner is 0 for an enemy's.
	owner  core.PlayerID
	course kit.Angle
}

const laserSize, boltSize = 4, 6

// findTargets lists all that can be hit. Each test is of a whole path against a whole path, so no shot is too fast to hit.
func (g *game) findTargets(dtMs float32) {
	g.targets.Truncate(0)
	g.ships = g.ships[:0]
	for p := range g.players.All() {
		if p.Alive {
			x, y, reach := pathOf(p).BoundingCircle(shipSize)
			g.targets.Append(x, y, reach, 0)
			g.ships = append(g.ships, p)
		}
	}
	for i, size := range g.enemies.R {
		x, y, reach := kit.PathOf(g.enemies, i, dtMs).BoundingCircle(size)
		g.targets.Append(x, y, reach, 0)
	}
}

// firstOn returns the first of so many targets that a circle on a path meets, and when. Ships of its own side and shielded ones let it pass.
func (g *game) firstOn(path kit.Path, size, dtMs float32, owner core.PlayerID, targets int) (first int, soonest float32) {
	t := &g.targets
	x, y, reach := path.BoundingCircle(size)
	soonest = kit.Miss
	for _, hit := range g.hits[:asm.Overlap(g.hits, 0, t.X[:targets], t.Y, t.R, x, y, reach)] {
		when := float32(kit.Miss)
		if i := int(hit) - len(g.ships); i >= 0 {
			// What has yet to come on to the field cannot be hit.
			if !g.enemies.Data[i].spent && g.enemies.X[i] < g.HalfWidth {
				when = path.HitsCircle(kit.PathOf(g.enemies, i, dtMs), size+g.enemies.R[i])
			}
		} else if p := g.ships[hit]; p.Alive && !g.players.Allied(p.Player, owner) && !g.shielded(p) {
			when = path.HitsCircle(pathOf(p), size+shipSize)
		}
		if when < soonest {
			first, soonest = int(hit), when
		}
	}
	return first, soonest
}

func (g *game) strikeWithLasers(dtMs float32) {
	for i := g.lasers.Len() - 1; i >= 0 && g.inPlay(); i-- {
		path, shooter := kit.PathOf(g.lasers, i, dtMs), g.players.Get(g.lasers.Data[i].owner)
		target, when := g.firstOn(path, laserSize, dtMs, shooter.Player, g.targets.Len())
		if when == kit.Miss {
			continue
		}
		g.lasers.Remove(i)
		if i := target - len(g.ships); i >= 0 && g.enemies.Data[i].kind == kindMeteor {
			x, y := path.At(when)
			g.scene.Emit(core.Event{Kind: effectSpark, Player: shooter.Player, X: x, Y: y})
			continue
		}
		if target < len(g.ships) {
			victim := g.ships[target]
			victim.Score--
			victim.Data.shieldUntilMs = g.nowMs + g.ShieldMs
			g.scene.Emit(core.Event{Kind: effectRivalHit, Player: shooter.Player, Other: victim.Player, X: victim.X, Y: victim.Y})
		} else {
			g.destroy(target-len(g.ships), shooter.Player)
		}
		if shooter.Score++; g.players.TeamScore(shooter) >= float32(g.WinScore) {
			g.winner = shooter.Player
			g.end.Decide()
		}
	}
}

// strikeShips wrecks the ships that bolts hit, or enemies and meteors ram. That costs time, but no points.
func (g *game) strikeShips(dtMs float32) {
	for i := g.bolts.Len() - 1; i >= 0; i-- {
		if g.wrecks(kit.PathOf(g.bolts, i, dtMs), boltSize) {
			g.bolts.Remove(i)
		}
	}
	for i, data := range g.enemies.Data {
		if !data.spent && g.wrecks(kit.PathOf(g.enemies, i, dtMs), g.enemies.R[i]) && data.kind != kindMeteor {
			g.destroy(i, 0)
		}
	}
}

func (g *game) wrecks(path kit.Path, size float32) bool {
	target, when := g.firstOn(path, size, 0, 0, len(g.ships))
	if when == kit.Miss {
		return false
	}
	p := g.ships[target]
	g.scene.Emit(core.Event{Kind: effectWreck, Player: p.Player, X: p.X, Y: p.Y})
	g.withdraw(p)
	return true
}

func (g *game) destroy(i int, by core.PlayerID) {
	e := g.enemies
	e.Data[i].spent = true
	g.scene.Emit(core.Event{Kind: effectEnemyHit, Player: by, X: e.X[i], Y: e.Y[i], Value: float32(e.Data[i].kind)})
}

func (g *game) moveShots(s *pool.Bodies[shot], dtMs float32) {
	asm.Advance(s.X, s.Y, s.VX, s.VY, dtMs)
	field := g.field()
	for i := s.Len() - 1; i >= 0; i-- {
		if !field.Touches(asm.BoxAround(s.X[i], s.Y[i], 0, 0)) {
			s.Remove(i)
		}
	}
}

func (g *game) field() asm.Box {
	return asm.BoxAround(0, 0, g.HalfWidth+outskirts, g.HalfHeight+outskirts)
}
