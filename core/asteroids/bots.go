package asteroids

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// A bot holds the keys that a person would. It looks around only a few times a
// second and aims a little off, so a thick field beats it.
const (
	quickestLookMs, slowestLookMs = 250, 600
	aimError                      = kit.FullTurn / 40
	// It fires, or thrusts, once it faces its goal this closely.
	fireWithin, thrustWithin = kit.FullTurn / 60, kit.FullTurn / 8

	sight, closeEnough = 480, 300
	// zeal is how often it fires at a rock that is no threat, which leaves points for people.
	zeal = 0.45
	// It flees a rock that will come within berth in the next alarmMs, and is too big to shoot away in time.
	alarmMs, berth = 900, 40
)

type botState struct {
	goal           kit.Angle
	firing, moving bool
	lookAtMs       float64
}

// botKeys returns what a bot holds for its next input. A person who sends no input holds no keys.
func (g *game) botKeys(p *seat) (held uint8) {
	if !p.Bot {
		return 0
	}
	m := &p.Data.botState
	if g.nowMs >= m.lookAtMs {
		g.look(p)
	}
	off := p.Data.heading.To(m.goal)
	held = kit.KeysToward(float32(off), 0, float32(hullOf(p.Data.hull).turn))
	if off = max(off, -off); m.firing && off < fireWithin {
		held |= kit.KeyFire
	}
	if m.moving && off < thrustWithin {
		held |= kit.KeyUp
	}
	return held
}

func (g *game) look(p *seat) {
	d, r := &p.Data, g.rocks
	lookAtMs := g.nowMs + float64(p.Rand.Between(quickestLookMs, slowestLookMs))
	way := kit.Path{X: p.X, Y: p.Y, DX: float32(d.vx * (alarmMs / inputMs)), DY: float32(d.vy * (alarmMs / inputMs))}
	target, nearest, threatens := -1, float32(2*sight), false
	for _, hit := range g.hits[:asm.Overlap(g.hits, 0, r.X, r.Y, r.R, p.X, p.Y, sight)] {
		i := int(hit)
		gap := core.Length(r.X[i]-p.X, r.Y[i]-p.Y) - r.R[i]
		threat := way.HitsCircle(kit.PathOf(r, i, alarmMs), r.R[i]+berth) != kit.Miss
		if threat && !threatens || threat == threatens && gap < nearest {
			target, nearest, threatens = i, gap, threat
		}
	}
	switch {
	case target < 0: // Back toward the middle, where the rocks are.
		x, y := p.Rand.Direction()
		d.botState = botState{goal: kit.AngleOf(float32(x*sight)-p.X, float32(y*sight)-p.Y), moving: true}
	case threatens && r.Data[target].breaks == 0:
		d.botState = botState{goal: kit.AngleOf(p.X-r.X[target], p.Y-r.Y[target]).Plus(kit.FullTurn / 8), moving: true}
	default:
		aim := kit.AimAhead(r.X[target]-p.X, r.Y[target]-p.Y, r.VX[target], r.VY[target], g.ShotSpeed/1000)
		aim = aim.Plus(int32(p.Rand.Below(2*aimError) - aimError))
		d.botState = botState{goal: aim, firing: threatens || p.Rand.Between(0, 1) < zeal, moving: nearest > closeEnough}
	}
	d.botState.lookAtMs = lookAtMs
}
