package wire

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/core"
)

// restatedStep marks an entity whose details are still to be read. No step is this long.
const restatedStep = math.MinInt32

func (d *decoder) readChanges() {
	kept, restated := 0, false
	for i := range d.Moving {
		e := &d.Moving[i]
		switch kind, turnX, turnY, growth := d.change(); kind {
		case changeGone:
			d.Gone = append(d.Gone, Departure{Slot: e.Slot})
			d.flip(e.Slot)
			continue
		case changeRestated:
			e.stepX, restated = restatedStep, true
		case changeMoved:
			e.stepX, e.stepY = e.stepX+turnX, e.stepY+turnY
			e.x, e.y, e.size = e.x+e.stepX, e.y+e.stepY, e.size+growth
			e.X, e.Y, e.Size = d.units(e.x), d.units(e.y), d.units(e.size)
		}
		if kept < i {
			d.Moving[kept] = *e
		}
		kept++
	}
	d.Moving = d.Moving[:kept]
	for i := 0; restated && i < kept; i++ {
		if e := &d.Moving[i]; e.stepX == restatedStep {
			d.readPlace(e)
			e.stepX, e.stepY = d.pair()
		}
	}
	for i := range d.Gone {
		d.readEater(&d.Gone[i])
	}
}

func (d *decoder) readFixedGoings() error {
	for d.more() {
		gone := Departure{Slot: d.slot()}
		i, last := slices.Index(d.fixedSlots, gone.Slot), len(d.Fixed)-1
		if i < 0 {
			return malformed("a state removes slot %d, which holds no fixed entity", gone.Slot)
		}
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
			d.lastEater = d.slot()
		}
		gone.Eater = d.lastEater
	}
}

func (d *decoder) readComings(list *[]Entity, moving bool) error {
	for d.more() {
		e := Entity{Slot: d.slot()}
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
			d.fixedSlots = append(d.fixedSlots, e.Slot)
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
