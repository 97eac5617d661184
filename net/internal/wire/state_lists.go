package wire

import (
	"math"
	"math/bits"
	"slices"

	"github.com/morula-engine/morula/core"
)

// absoluteStep marks an entity whose details are still to be read. No step is this long.
const absoluteStep = math.MinInt32

func (d *decoder) readChanges() {
	kept, absolute := 0, false
	for i := range d.Moving {
		e := &d.Moving[i]
		switch kind, accelX, accelY, growth := d.change(); kind {
		case changeGone:
			d.Gone = append(d.Gone, Departure{Slot: e.Slot})
			d.flip(e.Slot)
			continue
		case changeAbsolute:
			e.stepX, absolute = absoluteStep, true
		case changeMoved:
			e.stepX, e.stepY = e.stepX+accelX, e.stepY+accelY
			e.x, e.y, e.size = e.x+e.stepX, e.y+e.stepY, e.size+growth
			e.X, e.Y, e.Size = d.units(e.x), d.units(e.y), d.units(e.size)
		}
		if kept < i {
			d.Moving[kept] = *e
		}
		kept++
	}
	d.Moving = d.Moving[:kept]
	for i := 0; absolute && i < kept; i++ {
		if e := &d.Moving[i]; e.stepX == absoluteStep {
			d.readPlace(e)
			e.stepX, e.stepY = d.pair()
		}
	}
	for i := range d.Gone {
		d.readEater(&d.Gone[i])
	}
}

func (d *decoder) readFixedRemoves() error {
	for d.more() {
		slot := d.take(d.slotBits)
		i, last := slices.Index(d.fixedSlots, slot), len(d.Fixed)-1
		if i < 0 {
			return malformed("a state removes slot %d, which holds no fixed entity", slot)
		}
		gone := Departure{Slot: d.Fixed[i].Slot}
		d.Fixed[i], d.fixedSlots[i] = d.Fixed[last], d.fixedSlots[last]
		d.Fixed, d.fixedSlots = d.Fixed[:last], d.fixedSlots[:last]
		d.flip(gone.Slot)
		d.readEater(&gone)
		d.Gone = append(d.Gone, gone)
	}
	return nil
}

func (d *decoder) readEater(gone *Departure) {
	if gone.Eaten = d.flag(); gone.Eaten {
		if d.flag() {
			d.lastEater = d.take(d.slotBits)
		}
		gone.Eater = d.slotFor(d.lastEater)
	}
}

// slotFor returns the Slot that an entity of the world has, or would get if it came now.
func (d *decoder) slotFor(worldSlot uint32) uint16 {
	if !d.wide {
		return uint16(worldSlot)
	}
	for i := range d.Moving {
		if d.Moving[i].worldSlot == worldSlot {
			return d.Moving[i].Slot
		}
	}
	if i := slices.Index(d.fixedSlots, worldSlot); i >= 0 {
		return d.Fixed[i].Slot
	}
	return d.freeSlot(uint16(worldSlot))
}

// freeSlot returns the first Slot from this one on that no entity has, or this one if all are taken.
func (d *decoder) freeSlot(slot uint16) uint16 {
	for at, words := slot, 0; words <= len(d.known); at, words = (at|63)+1, words+1 {
		if free := ^d.known[at/64] >> (at % 64); free != 0 {
			return at + uint16(bits.TrailingZeros64(free))
		}
	}
	return slot
}

func (d *decoder) readAdds(list *[]Entity, moving bool) error {
	for d.more() {
		e := Entity{worldSlot: d.take(d.slotBits)}
		if e.Slot = uint16(e.worldSlot); d.wide {
			e.Slot = d.freeSlot(e.Slot)
		}
		if d.knows(e.Slot) {
			return malformed("a state adds slot %d, which is taken", e.Slot)
		}
		d.flip(e.Slot)
		if d.flag() {
			d.last.look = d.take(lookBits)
		}
		e.Kind, e.Owner = uint8(d.last.look%core.MaxKinds), core.PlayerID(d.last.look>>kindBits)
		d.readPlace(&e)
		if moving {
			e.stepX, e.stepY = d.pair()
		} else {
			d.fixedSlots = append(d.fixedSlots, e.worldSlot)
		}
		*list = append(*list, e)
	}
	return nil
}

func (d *decoder) readPlace(e *Entity) {
	last := &d.last
	d.shift(&last.x, &last.y)
	resized, hasExtra := d.flag(), d.flag()
	if resized {
		last.size = int32(d.number())
	}
	if hasExtra {
		last.extra = d.number()
	}
	e.x, e.y, e.size, e.Extra = last.x, last.y, last.size, last.extra
	e.X, e.Y, e.Size = d.units(e.x), d.units(e.y), d.units(e.size)
}
