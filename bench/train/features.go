package train

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/internal/kernel"
)

const (
	ownFeatures, cellFeatures = 6, 3

	nearestFood, nearestRivals, nearestSpikes, nearestOwn = 8, 8, 4, 4
	listedCells                                           = nearestFood + nearestRivals + nearestSpikes + nearestOwn

	// The optional parts follow in this order.
	velocityFeatures, timerFeatures, halfFeatures, lockFeatures = 2 * listedCells, nearestOwn + 1, 4, 1

	// A search starts a little beyond where the last one ended, and no nearer than a share of the view.
	searchGrowth, minSearch = 1.15, 1.0 / 64
)

func (s *Senses) featureCount() int {
	return ownFeatures + cellFeatures*listedCells + velocityFeatures*kernel.Bit(s.Velocities) + timerFeatures*kernel.Bit(s.MergeTimers) +
		halfFeatures*kernel.Bit(s.has(Switch)) + lockFeatures*kernel.Bit(s.has(Lock))
}

func unit(value float32) float32 { return core.Clamp(value, -1, 1) }

func (o *observer) describe(v *viewer, own *body, out []float32) {
	x, y, perReach, biggest := v.x, v.y, 1/v.reach, own.biggest
	out[0], out[1], out[2] = 1, unit(core.Sqrt(100*own.mass)*perReach), unit(biggest*perReach)
	out[3], out[4], out[5] = 1/float32(own.To-own.From), unit(x/v.halfWidth), unit(y/v.halfHeight)
	listed, extra := out[ownFeatures:], out[ownFeatures+cellFeatures*listedCells:]

	list := func(c *asm.Circles, found []int32, slots int) {
		describeCells(listed, c, found, x, y, perReach, biggest)
		if listed = listed[cellFeatures*slots:]; o.Velocities {
			for slot, i := range found {
				h := o.source.history(c.Tag[i], c.X[i], c.Y[i])
				extra[2*slot], extra[2*slot+1] = unit(h.speedX*perReach), unit(h.speedY*perReach)
			}
			extra = extra[2*slots:]
		}
	}
	s, players := &o.search, &o.players.Circles
	s.lookFrom(v)
	list(&o.near, o.searchOutward(v, &v.foodRadius, nearestFood, (*observer).findFood), nearestFood)
	list(&o.near, o.searchOutward(v, &v.rivalRadius, nearestRivals, (*observer).findRivals), nearestRivals)
	list(&o.spikes, s.nearest(&o.spikes, indexRange{0, o.spikes.Len()}, nearestSpikes), nearestSpikes)
	friends := s.nearest(players, own.friends, nearestOwn)
	list(players, friends, nearestOwn)

	if o.MergeTimers {
		o.describeTimers(own, friends, extra)
		extra = extra[timerFeatures:]
	}
	if o.showsHalves {
		mass, atX, atY := o.weigh(own.steered(v))
		extra[0], extra[1] = float32(kernel.Bit(v.flags&cells.OwnSecondHalf != 0)), unit(mass/own.mass)
		if mass > 0 {
			extra[2], extra[3] = unit((atX-x)*perReach), unit((atY-y)*perReach)
		}
		extra = extra[halfFeatures:]
	}
	if o.showsLock {
		extra[0] = float32(kernel.Bit(v.flags&cells.OwnLocked != 0))
	}
}

func describeCells(out []float32, c *asm.Circles, found []int32, x, y, perReach, biggest float32) {
	xs, ys, rs := c.X, c.Y[:len(c.X)], c.R[:len(c.X)]
	for _, i := range found {
		out[2], out[1], out[0] = rs[i]/(rs[i]+biggest), unit((ys[i]-y)*perReach), unit((xs[i]-x)*perReach)
		out = out[cellFeatures:]
	}
}

// searchOutward returns the places in o.near of the nearest cells that find gives. It widens
// its search from the middle, because the whole view holds many times as many as are needed.
func (o *observer) searchOutward(v *viewer, start *float32, count int, find func(*observer, *viewer, asm.Box)) []int32 {
	const margin = 1.001 // More than the search rounds distances by.
	for radius := kernel.Max(*start, minSearch*v.reach); ; {
		o.near.Truncate(0)
		find(o, v, asm.Box{
			MinX: kernel.Max(v.x-radius, v.view.MinX), MinY: kernel.Max(v.y-radius, v.view.MinY),
			MaxX: kernel.Min(v.x+radius, v.view.MaxX), MaxY: kernel.Min(v.y+radius, v.view.MaxY),
		})
		found, needed := o.search.nearest(&o.near, indexRange{0, o.near.Len()}, count), 2*radius
		if len(found) == count {
			last := found[count-1]
			needed = margin * core.Length(o.near.X[last]-v.x, o.near.Y[last]-v.y)
		}
		if needed <= radius || !(radius < margin*v.reach) {
			*start = kernel.Min(searchGrowth*needed, 2*v.reach)
			return found
		}
		radius = needed
	}
}

// weigh returns the mass of some of the players' cells, and its centre.
func (o *observer) weigh(cells indexRange) (mass, x, y float32) {
	p := &o.players
	for i := cells.from; i < cells.to; i++ {
		m := float32(p.R[i] * p.R[i] / 100)
		mass, x, y = mass+m, x+float32(m*p.X[i]), y+float32(m*p.Y[i])
	}
	return mass, x / mass, y / mass
}

// describeTimers gives the share of the wait to merge that is left: for each listed cell that is the agent's, and then for its slowest.
func (o *observer) describeTimers(own *body, listed []int32, out []float32) {
	p := &o.players
	for _, half := range [...]indexRange{{own.From, own.Twin}, {own.Twin, own.To}} {
		if half.to-half.from < 2 {
			continue
		}
		mass, _, _ := o.weigh(half)
		for i := half.from; i < half.to; i++ {
			wait, age := o.mergeWait(mass, p.R[i]), o.source.history(p.Tag[i], p.X[i], p.Y[i]).ageMs
			if age >= wait {
				continue
			}
			left := unit(1 - age/wait)
			out[nearestOwn] = max(out[nearestOwn], left)
			for slot, at := range listed {
				if int(at) == i {
					out[slot] = left
				}
			}
		}
	}
}
