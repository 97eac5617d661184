package train

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

const (
	ownFeatures, cellFeatures = 6, 3

	nearestFood, nearestRivals, nearestSpikes, nearestOwn = 8, 8, 4, 4

	// The search for food starts at this share of the view, and doubles until it has found enough.
	firstFoodSearch = 1.0 / 6
)

// nearest keeps the keys of the closest cells, closest first. A key is the
// square of a cell's distance, whose bits sort as it does, above its index.
type nearest [nearestFood]uint64

const noKey = math.MaxUint64

func nobody() nearest { return nearest{noKey, noKey, noKey, noKey, noKey, noKey, noKey, noKey} }

func keyOf(c *cells.Cell, index int, x, y float32) uint64 {
	return uint64(math.Float32bits(core.Dot(c.X-x, c.Y-y, c.X-x, c.Y-y)))<<32 | uint64(index)
}

// offer has no branch that depends on where the key belongs.
func (n *nearest) offer(key uint64) {
	if key < n[7] {
		n[7], n[6], n[5], n[4] = max(n[6], key), min(n[6], max(n[5], key)), min(n[5], max(n[4], key)), min(n[4], max(n[3], key))
		n[3], n[2], n[1], n[0] = min(n[3], max(n[2], key)), min(n[2], max(n[1], key)), min(n[1], max(n[0], key)), min(n[0], key)
	}
}

func (o *observer) describe(v *viewer, own body, out []float32) {
	x, y := v.centre()
	unit := func(value float32) float32 { return core.Clamp(value, -1, 1) }
	perReach := 1 / v.reach()
	out[0], out[1], out[2] = 1, unit(core.Sqrt(100*own.mass)*perReach), unit(own.biggest*perReach)
	out[3], out[4], out[5] = 1/float32(own.cells), unit(x/v.halfWidth), unit(y/v.halfHeight)
	out = out[ownFeatures:]

	rivals, spikes, friends := o.findOthers(v)
	list := func(keys []uint64, from []cells.Cell) {
		for _, key := range keys {
			if key != noKey {
				c := &from[uint32(key)]
				out[0], out[1], out[2] = unit((c.X-x)*perReach), unit((c.Y-y)*perReach), c.R/(c.R+own.biggest)
			}
			out = out[cellFeatures:]
		}
	}
	food := o.findFood(v)
	list(food[:nearestFood], o.food)
	list(rivals[:nearestRivals], o.others)
	list(spikes[:nearestSpikes], o.others)
	list(friends[:nearestOwn], o.others)
}

// findOthers passes over each run whose box is further off than all that have been found.
func (o *observer) findOthers(v *viewer) (rivals, spikes, friends nearest) {
	x, y := v.centre()
	rivals, spikes, friends = nobody(), nobody(), nobody()
	for i := range o.runs {
		r, group, last := &o.runs[i], &rivals, nearestRivals-1
		if r.owner == 0 {
			group, last = &spikes, nearestSpikes-1
		} else if v.isFriend(r.owner) {
			group, last = &friends, nearestOwn-1
		}
		closest := cells.Cell{X: core.Clamp(x, r.box.MinX, r.box.MaxX), Y: core.Clamp(y, r.box.MinY, r.box.MaxY)}
		if keyOf(&closest, 0, x, y) >= group[last] {
			continue
		}
		for at := r.from; at < r.to; at++ {
			if key := keyOf(&o.others[at], at, x, y); key < group[last] && v.sees(&o.others[at]) {
				group.offer(key)
			}
		}
	}
	return rivals, spikes, friends
}

// findFood spares looking at the whole view, which holds a hundred times the food that is wanted.
func (o *observer) findFood(v *viewer) nearest {
	x, y := v.centre()
	for radius := firstFoodSearch * v.reach(); ; radius *= 2 {
		food := nobody()
		o.food = o.world.Look(o.food[:0], asm.Box{
			MinX: max(x-radius, v.view.MinX), MinY: max(y-radius, v.view.MinY),
			MaxX: min(x+radius, v.view.MaxX), MaxY: min(y+radius, v.view.MaxY),
		}, foodKinds)
		for i := range o.food {
			food.offer(keyOf(&o.food[i], i, x, y))
		}
		if radius >= v.reach() || uint32(food[nearestFood-1]>>32) <= math.Float32bits(radius*radius) {
			return food
		}
	}
}
