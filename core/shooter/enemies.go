package shooter

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

type enemy struct {
	kind uint8
	// course is where it flies, and sway how far it is through its weaving.
	course, sway kit.Angle
	reloadMs     float32
	// spent marks one that was hit in this step.
	spent bool
}

const (
	leftward = kit.FullTurn / 2
	// outskirts is how far beyond the edges enemies and shots come and go.
	outskirts = 40

	droneSize, hunterSize, gunnerSize = 18, 17, 25
	// These are shares of a drone's speed.
	hunterPace, gunnerPace = 1.35, 0.6

	// Weaving and turning are in parts of kit.FullTurn: the most to either side, and a millisecond.
	droneWeave, gunnerWeave, swayPerMs = kit.FullTurn / 7, kit.FullTurn / 9, 2
	hunterVeer, hunterTurnPerMs        = kit.FullTurn / 6, 0.9

	minMeteorSize, slowestMeteor, fastestMeteor = 22, 90, 170

	firstBoltMs, boltReloadMs = 350, 1100
)

// sendEnemies brings new meteors and enemies in from the right.
func (g *game) sendEnemies(dtMs float32) {
	for g.owedMeteors += g.MeteorRate * dtMs / 1000; g.owedMeteors >= 1; g.owedMeteors-- {
		g.addMeteor(g.HalfWidth + outskirts)
	}
	if !g.inPlay() {
		return
	}
	for g.owedEnemies += g.EnemyRate * dtMs / 1000; g.owedEnemies >= 1; g.owedEnemies-- {
		kind := kindDrone
		if g.rand.Between(0, 1) < g.Hunters {
			kind = kindHunter
		} else if g.rand.Between(0, 1) < g.Gunners {
			kind = kindGunner
		}
		spread := float32(g.HalfHeight * 0.75)
		g.addEnemy(kind, g.HalfWidth+outskirts, g.rand.Between(-spread, spread))
	}
}

// scatterMeteors gives the right of a new field those that would have come in the last few seconds.
func (g *game) scatterMeteors() {
	const seconds = 4
	for range int(g.MeteorRate * seconds) {
		g.addMeteor(g.rand.Between(g.HalfWidth/3, g.HalfWidth))
	}
}

func (g *game) addMeteor(x float32) {
	size, y := g.rand.Between(minMeteorSize, outskirts), g.rand.Between(outskirts-g.HalfHeight, g.HalfHeight-outskirts)
	speed := g.rand.Between(slowestMeteor, fastestMeteor)
	kit.Launch(g.enemies, x, y, size, leftward, speed, enemy{kind: kindMeteor, course: leftward})
}

func (g *game) addEnemy(kind uint8, x, y float32) {
	size, speed := g.build(kind)
	data := enemy{kind: kind, course: leftward, sway: kit.Angle(g.rand.Below(kit.FullTurn)), reloadMs: firstBoltMs}
	kit.Launch(g.enemies, x, y, size, leftward, speed, data)
}

func (g *game) build(kind uint8) (size, speed float32) {
	switch kind {
	case kindHunter:
		return hunterSize, g.EnemySpeed * hunterPace
	case kindGunner:
		return gunnerSize, g.EnemySpeed * gunnerPace
	}
	return droneSize, g.EnemySpeed
}

func (g *game) moveEnemies(dtMs float32) {
	e := g.enemies
	asm.Advance(e.X, e.Y, e.VX, e.VY, dtMs)
	for i := e.Len() - 1; i >= 0; i-- {
		if e.Data[i].spent || e.X[i] < -g.HalfWidth-outskirts {
			e.Remove(i)
			continue
		}
		e.Y[i] = core.Clamp(e.Y[i], e.R[i]-g.HalfHeight, g.HalfHeight-e.R[i])
		if e.Data[i].kind != kindMeteor {
			g.steerEnemy(i, dtMs)
		}
	}
}

// steerEnemy never turns one so far that it stops crossing the field.
func (g *game) steerEnemy(i int, dtMs float32) {
	e, data := g.enemies, &g.enemies.Data[i]
	data.sway = data.sway.Plus(int32(dtMs * swayPerMs))
	weave, _ := data.sway.Vector()
	switch data.kind {
	case kindDrone:
		data.course = leftward + kit.Angle(weave*droneWeave)
	case kindHunter:
		goal := kit.Angle(leftward)
		if prey := g.nearestAhead(e.X[i], e.Y[i]); prey != nil {
			goal = goal.Toward(kit.AngleOf(prey.X-e.X[i], prey.Y-e.Y[i]), hunterVeer)
		}
		data.course = data.course.Toward(goal, int32(dtMs*hunterTurnPerMs))
	case kindGunner:
		data.course = leftward + kit.Angle(weave*gunnerWeave)
		g.manGun(i, dtMs)
	}
	_, speed := g.build(data.kind)
	kit.SetVelocity(e, i, data.course, speed)
}

func (g *game) manGun(i int, dtMs float32) {
	e, data := g.enemies, &g.enemies.Data[i]
	if data.reloadMs -= dtMs; data.reloadMs > 0 || !g.inPlay() {
		return
	}
	data.reloadMs = boltReloadMs
	if prey := g.nearestAhead(e.X[i], e.Y[i]); prey != nil {
		course := kit.AngleOf(prey.X-e.X[i], prey.Y-e.Y[i])
		kit.Launch(g.bolts, e.X[i], e.Y[i], boltSize, course, g.BoltSpeed, shot{course: course})
	}
}

// nearestAhead returns the nearest ship to the left of a place, or nil.
func (g *game) nearestAhead(x, y float32) (nearest *seat) {
	least := float32(math.MaxFloat32)
	for p := range g.players.All() {
		if gap := core.Length(p.X-x, p.Y-y); p.Alive && p.X < x && gap < least {
			nearest, least = p, gap
		}
	}
	return nearest
}
