package tanks

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/internal/controls"
	"github.com/morula-engine/morula/core/internal/seats"
	"github.com/morula-engine/morula/core/internal/shape"
	"github.com/morula-engine/morula/pool"
)

type seat = seats.Seat[tank]

type tank struct {
	life
	// wantsIn asks for a spawn, which comes no sooner than spawnAtMs.
	wantsIn   bool
	spawnAtMs float64
	// screen is the Arg of the last actionResize, or 0.
	screen    uint16
	autopilot controls.Autopilot
}

// life is all that starts afresh with a spawn.
type life struct {
	id              pool.ID
	heading, turret shape.Angle
	// speed is in units an input, and fuel is the share of a boost that is left.
	speed, fuel  float32
	boosting     bool
	health, ammo float32
	killer       core.PlayerID

	shieldUntilMs, repairAtMs float64
	plantedX, plantedY        float32
	trackX, trackY            float32

	trigger controls.Trigger
	mind    mind
}

const (
	repairDelayMs = 4000
	spawnTries    = 12
	// spawnGap is the room from tanks and bullets that a new tank gets, if the map has it.
	spawnGap = 420
)

// operate applies one input's keys.
func (g *game) operate(p *seat, in core.Input) {
	d := &p.Data
	g.drive(p, in.Held)
	if d.ammo >= 1 && d.trigger.Pull(in, g.nowMs, g.ReloadMs) {
		g.fire(p)
	}
}

// runTanks refills and repairs, and makes the inputs of bots and of silent people.
func (g *game) runTanks(dtMs float64) {
	for p := range g.players.All() {
		if !p.Alive {
			continue
		}
		d := &p.Data
		d.ammo = min(d.ammo+float32(dtMs)/g.AmmoMs, float32(g.Ammo))
		if g.nowMs >= d.repairAtMs {
			d.health = min(d.health+g.Repair*float32(dtMs)/1000, g.Health)
		}
		for range d.autopilot.Due(dtMs, inputMs) {
			g.operate(p, core.Input{Held: botKeys(p)})
		}
	}
}

// spawnTanks brings in those who are due. One who finds no free place tries again in the next step.
func (g *game) spawnTanks() {
	g.arrivals.Truncate(0)
	for p := range g.players.All() {
		if !p.Data.wantsIn || g.nowMs < p.Data.spawnAtMs {
			continue
		}
		for left := spawnTries - 1; left >= 0; left-- {
			x := p.Rand.Between(tankSize-g.HalfWidth, g.HalfWidth-tankSize)
			y := p.Rand.Between(tankSize-g.HalfHeight, g.HalfHeight-tankSize)
			if g.isFree(x, y, float32(tankSize+1+spawnGap*left/spawnTries)) {
				g.spawn(p, x, y)
				break
			}
		}
	}
}

// isFree reports whether a tank fits at a place, with no other tank or bullet within reach of its centre.
func (g *game) isFree(x, y, reach float32) bool {
	if _, _, inWall := g.wallTouching(x, y, tankSize+1); inWall {
		return false
	}
	f, a := &g.found, &g.arrivals
	f.Truncate(0)
	g.movers.Query(f, asm.BoxAround(x, y, reach+g.drift, reach+g.drift))
	return asm.Overlap(g.hits, 0, f.X, f.Y, f.R, x, y, reach+g.drift) == 0 && asm.Overlap(g.hits, 0, a.X, a.Y, a.R, x, y, reach) == 0
}

func (g *game) spawn(p *seat, x, y float32) {
	heading := shape.AngleOf(-x, -y)
	p.Enter(x, y)
	p.Data.wantsIn = false
	p.Data.life = life{
		id: g.ids.Take(), heading: heading, turret: heading, fuel: 1, health: g.Health, ammo: float32(g.Ammo),
		shieldUntilMs: g.nowMs + g.ShieldMs, trackX: x, trackY: y, mind: mind{course: heading},
	}
	g.arrivals.Append(x, y, tankSize, 0)
}

// die ends a life. The player keeps their score.
func (g *game) die(p *seat, killer core.PlayerID) {
	d := &p.Data
	g.scene.Emit(core.Event{Kind: core.EventDied, Player: p.Player, Other: killer, X: p.X, Y: p.Y, Value: p.Score})
	g.ids.Release(d.id)
	p.Alive, d.killer, d.wantsIn, d.spawnAtMs = false, killer, true, g.nowMs+g.RespawnMs
}
