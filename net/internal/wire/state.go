package wire

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// State is what a client knows of the world. The zero value accepts only a fresh
// state, which is one that is not a difference. Callers read its fields and must not change them.
type State struct {
	// Frame counts the room's sends, and TimeMs is the room's clock.
	Frame  uint32
	TimeMs int64
	Ack    Ack
	// Fresh says that the last message started from nothing.
	Fresh bool
	// View is rounded to quanta, as entities are.
	View asm.Box
	Own  []byte
	// Moving and Fixed hold exactly the entities that touch the view, in no particular order.
	Moving, Fixed []Entity
	// Gone and Effects are those of the last message. Gone is empty if it was Fresh.
	Gone    []Departure
	Effects []core.Event

	header  header
	quantum float32 // zero until a fresh message
	// known has a bit for each Slot in either list, and fixedSlots has the world's slots of Fixed, for a quick search.
	known      []uint64
	fixedSlots []uint32
}

// Entity is an entity as a viewer knows it.
type Entity struct {
	// Slot is the world's own, if that fits. Otherwise it is one that no other known entity has.
	Slot       uint16
	Kind       uint8
	Owner      core.PlayerID
	X, Y, Size float32
	Extra      uint32

	x, y, size, stepX, stepY int32 // in quanta
	worldSlot                uint32
}

// Departure is an entity that left the view or the world.
type Departure struct {
	Slot uint16
	// Eater is the slot that swallowed it, if Eaten. The viewer may not know that slot.
	Eater uint16
	Eaten bool
}

// CopyFrom makes s know what other does, reusing s's memory.
func (s *State) CopyFrom(other *State) {
	old := *s
	*s = *other
	s.Own, s.Moving, s.Fixed = append(old.Own[:0], s.Own...), append(old.Moving[:0], s.Moving...), append(old.Fixed[:0], s.Fixed...)
	s.Gone, s.Effects = append(old.Gone[:0], s.Gone...), append(old.Effects[:0], s.Effects...)
	s.known, s.fixedSlots = append(old.known[:0], s.known...), append(old.fixedSlots[:0], s.fixedSlots...)
}

// Reset forgets everything, and keeps the memory.
func (s *State) Reset() { s.CopyFrom(&State{}) }

// Decode applies a state message. After an error s knows nothing, and needs a fresh one.
func (s *State) Decode(msg []byte) error {
	d := decoder{State: s}
	err := d.decode(msg)
	if err != nil {
		s.Reset()
	}
	return err
}

// decoder holds what lasts for one message.
type decoder struct {
	*State
	bitReader
	slotBits uint
	wide     bool
	last     body
	// lastEater is a slot of the world.
	lastEater uint32
}

func (d *decoder) knows(slot uint16) bool { return d.known[slot/64]>>(slot%64)&1 != 0 }
func (d *decoder) flip(slot uint16)       { d.known[slot/64] ^= 1 << (slot % 64) }

func (d *decoder) decode(msg []byte) error {
	if err := d.readHeader(msg); err != nil {
		return err
	}
	d.readChanges()
	if err := d.readFixedRemoves(); err != nil {
		return err
	}
	if err := d.readAdds(&d.Moving, true); err != nil {
		return err
	}
	if err := d.readAdds(&d.Fixed, false); err != nil {
		return err
	}
	for len(d.Effects) < MaxEffects+1 && d.more() {
		d.Effects = append(d.Effects, core.Event{
			Kind: core.EventKind(d.take(8)), Player: core.PlayerID(d.take(16)), Other: core.PlayerID(d.take(16)),
			X: d.float(), Y: d.float(), Value: d.float(),
		})
	}
	switch {
	case len(d.Effects) > MaxEffects:
		return malformed("a state has more than %d effects", MaxEffects)
	case (d.at+7)/8 != uint(len(msg)):
		return malformed("a state of %d bytes ends after %d bits", len(msg), d.at)
	}
	return nil
}

func (d *decoder) float() float32        { return math.Float32frombits(d.take(32)) }
func (d *decoder) units(q int32) float32 { return float32(float64(q) * float64(d.quantum)) }

func (d *decoder) readHeader(msg []byte) error {
	d.wide = OpOf(msg) == OpWideState
	if !IsState(msg) || len(msg) < 2 || len(msg) < 2+int(msg[1]) {
		return malformed("%d bytes with opcode %d are no state", len(msg), OpOf(msg))
	}
	own := msg[2 : 2+int(msg[1])]
	d.bitReader = bitReader{msg, 8 * uint(2+len(own))}
	flags := d.take(flagBits)
	d.slotBits = 1 + uint(d.take(slotWidthBits+uint(bit(d.wide))))
	h := &d.header
	if flags&flagFresh != 0 {
		d.Reset()
		d.quantum = d.float()
		h.timeMs = int64(d.number()) << 32
	} else if base := uint16(d.take(baseFrameBits)); base != uint16(h.frame) {
		return malformed("a state follows frame %d, not %d", base, uint16(h.frame))
	}
	if !(d.quantum > 0 && isFinite(d.quantum)) {
		return malformed("a state has no quantum, or follows none")
	}
	if d.slotBits > maxSlotBits {
		return malformed("a state has slots of %d bits", d.slotBits)
	}
	for 64*len(d.known) < min(1<<d.slotBits, pool.NarrowSlots) || d.wide && 64*len(d.known) < pool.NarrowSlots {
		d.known = append(d.known, 0)
	}
	h.frame += d.number()
	h.timeMs += int64(d.number())
	h.sequence += d.number()
	d.shift(&h.minX, &h.minY)
	d.shift(&h.maxX, &h.maxY)

	d.Frame, d.TimeMs, d.Ack, d.Fresh = h.frame, h.timeMs, Ack{h.sequence, flags&flagRefused != 0}, flags&flagFresh != 0
	d.View = asm.Box{MinX: d.units(h.minX), MinY: d.units(h.minY), MaxX: d.units(h.maxX), MaxY: d.units(h.maxY)}
	d.Own, d.Gone, d.Effects = append(d.Own[:0], own...), d.Gone[:0], d.Effects[:0]
	d.last, d.lastEater = body{x: h.minX, y: h.minY}, 0
	return nil
}

func (d *decoder) shift(x, y *int32) {
	dx, dy := d.pair()
	*x += dx
	*y += dy
}
