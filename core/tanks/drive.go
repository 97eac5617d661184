package tanks

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

const (
	// tankSize is the radius. No setting lets one input move a tank this far, so none gets through anything.
	tankSize = 22
	// skin is left between a tank and what it slides along, so that rounding never makes them overlap.
	skin = 1.0 / 16
	// hullTurn is in parts of kit.FullTurn an input.
	hullTurn = 96
	// grip is the share of the way to the wanted speed that one input goes, and below minSpeed a tank stops.
	grip, minSpeed = 0.125, 1.0 / 16
)

// engine holds what one input does: the distance at full speed, with and without a boost, and the change in its fuel.
type engine struct{ stride, boostStride, drain, refill float32 }

func (g *game) engine() engine {
	stride := float32(g.Speed * (inputMs / 1000.0))
	return engine{stride, float32(stride * g.Boost), inputMs / g.BoostMs, inputMs / g.BoostRefillMs}
}

// drive moves a tank by one input. The client's motion.ts does the same, to the same bits.
func (g *game) drive(p *seat, held uint8) {
	d, e := &p.Data, g.engine()
	goal, steered := courseOf(held)
	d.boosting = held&kit.KeyBoost != 0 && steered && d.fuel > 0
	if d.boosting {
		d.fuel = max(d.fuel-e.drain, 0)
	} else if held&kit.KeyBoost == 0 {
		d.fuel = min(d.fuel+e.refill, 1)
	}

	var wanted float32
	if steered {
		d.heading = d.heading.Toward(goal, hullTurn)
		if off := d.heading.To(goal); max(off, -off) < kit.FullTurn/4 { // Otherwise it turns on the spot.
			if wanted = e.stride; d.boosting {
				wanted = e.boostStride
			}
		}
	}
	if d.speed += float32((wanted - d.speed) * grip); wanted == 0 && d.speed < minSpeed {
		d.speed = 0
		return
	}
	x, y := d.heading.Vector()
	g.slide(p, p.X+float32(x*d.speed), p.Y+float32(y*d.speed))
}

// courseOf returns the direction that the keys ask for, if any.
func courseOf(held uint8) (kit.Angle, bool) {
	x, y := kit.Axis(held, kit.KeyLeft, kit.KeyRight), kit.Axis(held, kit.KeyUp, kit.KeyDown)
	eighths := [...]kit.Angle{5, 6, 7, 4, 0, 0, 3, 2, 1}
	return eighths[3*y+x+4] * (kit.FullTurn / 8), x != 0 || y != 0
}

// slide takes a tank to a place, or round what is in the way. One that is wedged stays where it was.
func (g *game) slide(p *seat, x, y float32) {
	x, y = g.clearOfWalls(x, y)
	if other := g.tankTouching(p, x, y); other != nil {
		x, y = g.clearOfWalls(pushOut(x, y, other.X, other.Y, 2*tankSize))
		if _, _, inWall := g.wallTouching(x, y, tankSize); inWall || g.tankTouching(p, x, y) != nil {
			return
		}
	}
	p.X, p.Y = x, y
	g.drift = max(g.drift, core.Length(x-p.Data.indexedX, y-p.Data.indexedY))
	g.layTrack(p)
}

func (g *game) clearOfWalls(x, y float32) (float32, float32) {
	if wallX, wallY, touches := g.wallTouching(x, y, tankSize); touches {
		x, y = pushOut(x, y, wallX, wallY, tankSize)
	}
	return core.Clamp(x, tankSize-g.HalfWidth, g.HalfWidth-tankSize), core.Clamp(y, tankSize-g.HalfHeight, g.HalfHeight-tankSize)
}

// pushOut moves a place straight away from a point, to just beyond a distance. One that is on the point stays there.
func pushOut(x, y, fromX, fromY, distance float32) (float32, float32) {
	scale := (distance + skin) / max(core.Length(x-fromX, y-fromY), skin)
	return fromX + float32((x-fromX)*scale), fromY + float32((y-fromY)*scale)
}

// tankTouching returns another tank that p would overlap at a place, or nil.
func (g *game) tankTouching(p *seat, x, y float32) *seat {
	for _, other := range g.tanksNear(x, y, tankSize) {
		if other != p {
			return other
		}
	}
	return nil
}

// tanksNear returns the living tanks that overlap a circle, where they are now. They last until the next query.
func (g *game) tanksNear(x, y, r float32) []*seat {
	f := &g.found
	f.Truncate(0)
	g.movers.Query(f, asm.BoxAround(x, y, r+g.drift+skin, r+g.drift+skin))
	g.near = g.near[:0]
	for _, tag := range f.Tag {
		if p := g.players.Living(core.PlayerID(max(tag, 0))); p != nil {
			n := len(g.near)
			f.X[n], f.Y[n], f.R[n], g.near = p.X, p.Y, tankSize, append(g.near, p)
		}
	}
	hits := g.hits[:asm.Overlap(g.hits, 0, f.X[:len(g.near)], f.Y, f.R, x, y, r)]
	for i, hit := range hits {
		g.near[i] = g.near[hit]
	}
	return g.near[:len(hits)]
}

func (g *game) indexMovers() {
	g.movers.Clear()
	for p := range g.players.All() {
		if p.Alive {
			p.Data.indexedX, p.Data.indexedY = p.X, p.Y
			g.movers.Add(p.X, p.Y, tankSize, int32(p.Player))
		}
	}
	for i, size := range g.bullets.R {
		g.movers.Add(g.bullets.X[i], g.bullets.Y[i], size, ^int32(i))
	}
	g.movers.Build()
	g.drift = 0
}
