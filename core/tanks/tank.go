package tanks

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
)

type seat = kit.Seat[tank]

type tank struct {
	life
	// searchedMs is for how long the player has been looking for a place.
	searchedMs float64
	// screen is the Arg of the last actionResize, or 0.
	screen    uint16
	autopilot kit.Autopilot
}

// life is all that starts afresh with a spawn.
type life struct {
	id              pool.ID
	heading, turret kit.Angle
	// speed is in units an input, and fuel is the share of a boost that is left.
	speed, fuel  float32
	boosting     bool
	health, ammo float32
	killer       core.PlayerID

	shieldUntilMs, repairAtMs float64
	indexedX, indexedY        float32
	trackX, trackY            float32

	trigger  kit.Trigger
	botState botState
}

const (
	repairDelayMs = 4000
	spawnTries    = 12
	// spawnGap is the room from tanks and bullets that a new tank gets, if the map has it.
	spawnGap = 420
	// partyReach is how far from a friend it may be.
	partyReach = 520
	// maxSpawnSearchMs is for how long a player looks for a free place, before taking the least crowded one.
	maxSpawnSearchMs = 1500
)

// applyInput applies one input's keys.
func (g *game) applyInput(p *seat, in core.Input) {
	d := &p.Data
	g.drive(p, in.Held)
	if d.ammo >= 1 && d.trigger.Pull(in, g.nowMs, g.ReloadMs) {
		g.fire(p)
	}
}

// runTanks refills and repairs, and makes the inputs of bots and of people who send no input.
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
			g.applyInput(p, core.Input{Held: botKeys(p)})
		}
	}
}

// spawnTanks brings in those who are due. One who finds no free place tries again in the next step.
func (g *game) spawnTanks(dtMs float64) {
	g.arrivals.Truncate(0)
	for p := range g.players.All() {
		if !p.SpawnDue(g.nowMs) {
			continue
		}
		x, y, ok := g.freePlace(p)
		if p.Data.searchedMs += dtMs; !ok && p.Data.searchedMs >= maxSpawnSearchMs {
			x, y, ok = g.leastCrowdedPlace(&p.Rand)
		}
		if ok {
			g.spawn(p, x, y)
		}
	}
}

// interior holds the places at which a tank is within the map.
func (g *game) interior() asm.Box {
	return asm.BoxAround(0, 0, g.HalfWidth-tankSize, g.HalfHeight-tankSize)
}

func randomPlace(rand *core.Rand, area asm.Box) (x, y float32) {
	return rand.Between(area.MinX, area.MaxX), rand.Between(area.MinY, area.MaxY)
}

// freePlace looks for a spawn position, and accepts less free space with each try.
func (g *game) freePlace(p *seat) (x, y float32, ok bool) {
	area := g.players.SpawnArea(p, g.parties, g.interior(), partyReach)
	for left := spawnTries - 1; left >= 0 && !ok; left-- {
		x, y = randomPlace(&p.Rand, area)
		ok = g.isFree(x, y, float32(tankSize+1+spawnGap*left/spawnTries))
	}
	return x, y, ok
}

// leastCrowdedPlace is for a map that is packed with tanks. It returns the place,
// among some that are clear of walls, at which a tank overlaps the others least.
func (g *game) leastCrowdedPlace(rand *core.Rand) (bestX, bestY float32, ok bool) {
	var least float32
	for range spawnTries {
		x, y := randomPlace(rand, g.interior())
		if _, _, inWall := g.wallTouching(x, y, tankSize+1); inWall {
			continue
		}
		var overlap float32
		for _, other := range g.tanksNear(x, y, tankSize) {
			overlap += 2*tankSize - core.Length(other.X-x, other.Y-y)
		}
		for i := range g.arrivals.X {
			overlap += max(2*tankSize-core.Length(g.arrivals.X[i]-x, g.arrivals.Y[i]-y), 0)
		}
		if !ok || overlap < least {
			bestX, bestY, least, ok = x, y, overlap, true
		}
	}
	return bestX, bestY, ok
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
	heading := kit.AngleOf(-x, -y)
	p.Spawn(x, y)
	p.Data.searchedMs = 0
	p.Data.life = life{
		id: g.ids.Take(), heading: heading, turret: heading, fuel: 1, health: g.Health, ammo: float32(g.Ammo),
		shieldUntilMs: g.nowMs + g.ShieldMs, trackX: x, trackY: y, botState: botState{course: heading},
	}
	g.arrivals.Append(x, y, tankSize, 0)
}

// die ends a life. The player keeps their score, but the next life starts counting from it.
func (g *game) die(p *seat, killer core.PlayerID) {
	p.DieKeepingScore(g.scene, killer)
	p.RespawnAt(g.nowMs + g.RespawnMs)
	g.ids.Release(p.Data.id)
	p.Data.killer = killer
}
