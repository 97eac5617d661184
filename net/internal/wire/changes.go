package wire

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/kernel"
)

// Track is an entity in a frame. Its lengths are whole multiples of the game's core.Spec.Quantum.
type Track = track

// Slot returns its slot, in a world of at most pool.NarrowSlots.
func (t *track) Slot() uint16 { return uint16(t.id) }

// Kind returns the game's own kind.
func (t *track) Kind() uint8 { return uint8(t.look % core.MaxKinds) }

// Owner returns its player, or 0.
func (t *track) Owner() core.PlayerID { return core.PlayerID(t.look >> kindBits) }

// Place returns its centre and its size.
func (t *track) Place() (x, y, size int32) { return t.x, t.y, t.size }

// Extra returns the game's own bits.
func (t *track) Extra() uint32 { return t.extra }

// Changes is how a view differs from its baseline, for a protocol with its own encoding. It reads
// the frame itself, and lasts until its encoder's next call.
type Changes struct {
	// Fresh says that every entity from before is gone, though Gone lists none.
	Fresh bool
	View  asm.Box
	// Own is the game's own bytes for this viewer.
	Own []byte
	// Gone comes before Added: a slot may be in both.
	Gone []Departure

	tracks []track
	kept   []uint32
	added  []uint32
	fixed  []track
	// An entity that has rested for fewer frames than this has changed.
	unseen uint32
}

// KeptCount returns how many moving entities the viewer knew and still sees.
func (c *Changes) KeptCount() int { return len(c.kept) }

// Kept returns one of those.
func (c *Changes) Kept(i int) *Track { return &c.tracks[c.kept[i]] }

// Moved reports whether a kept entity may differ from the last time. It holds once more after an entity stops.
func (c *Changes) Moved(t *Track) bool { return uint32(t.rest) < c.unseen }

// AddedCount returns how many entities came into view.
func (c *Changes) AddedCount() int { return len(c.added) + len(c.fixed) }

// Added returns one of those. The moving ones are first.
func (c *Changes) Added(i int) *Track {
	if i < len(c.added) {
		return &c.tracks[c.added[i]]
	}
	return &c.fixed[i-len(c.added)]
}

// Compare is Encode without the encoding, for a world of at most pool.NarrowSlots. It advances base, which must not be Lossy.
func (e *Encoder) Compare(f *Frame, base *Baseline, viewer core.PlayerID, view *core.View) *Changes {
	fresh, age, visible := e.begin(f, base, viewer, view.Box)
	base.header.timeMs = f.timeMs
	e.keepVisible(base.indices, e.codesSince(&f.moving, base, age))
	base.drop(e.left)
	kept := len(base.indices)
	e.diffFixed(f, base, view.Box, fresh)

	c := &e.changes
	c.Gone = kernel.WithCapacity(c.Gone[:0], cap(e.left)+cap(e.departed))
	depart := func(slot uint32, eater int32) {
		c.Gone = append(c.Gone, Departure{uint16(slot), uint16(max(eater, 0)), eater != noEater})
	}
	for _, was := range e.left {
		depart(was.slot, f.moving.eaterSince(was, uint32(f.number), age))
	}
	for i, l := range e.departed {
		depart(l.slot(), int32(l.extra)|-int32(bit(i >= e.removed)))
	}
	e.admit(f, base, visible)
	c.Fresh, c.View, c.Own, c.tracks, c.kept, c.added, c.fixed = fresh, view.Box, view.Own, f.moving.tracks, base.indices[:kept], e.added, e.arrived
	// What moved during a skip, and has stopped since, is repeated too.
	if c.unseen = age; base.skipped {
		c.unseen = MaxAge + 1
	}
	base.skipped = age > 1 && !fresh
	return c
}

// keepVisible is putCodes without the bits.
func (e *Encoder) keepVisible(known []uint32, codes []code) {
	unsent, left, kept := e.unsent, e.left[:0], 0
	for i, before := range known {
		if at := codes[before].index(); unsent[at] != 0 {
			unsent[at], known[kept] = 0, at
			kept++
		} else {
			left = append(left, leaver{before, uint32(i)})
		}
	}
	e.left = left
}
