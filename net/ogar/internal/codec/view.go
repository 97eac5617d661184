package codec

import (
	"math"
	"math/bits"

	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/protocol"
	"github.com/morula-engine/morula/pool"
)

// lastSlot is never shown, so that a slot plus one, and any count of cells, fits 16 bits.
// A world uses it only when it has no other.
const lastSlot = pool.NarrowSlots - 1

// Slots is a set of slots.
type Slots [pool.NarrowSlots / 64]uint64

// Has reports whether the set holds a slot.
func (s *Slots) Has(slot uint16) bool { return s[slot/64]>>(slot%64)&1 != 0 }

// Flip adds a slot, or takes it out.
func (s *Slots) Flip(slot uint16) { s[slot/64] ^= 1 << (slot % 64) }

// View is what one viewer sees, and what changed since the last Look. It reads the room's frame
// through the same view query as every other client. The cell game's quantum is 1.
type View struct {
	*protocol.Changes
	// Gone comes before Added: a slot may be in both. The client knows every eater.
	Gone []protocol.Departure
	Own  Own

	viewer protocol.Viewer
	known  Slots
}

// Knows reports whether a slot is in view.
func (s *View) Knows(slot uint16) bool { return s.known.Has(slot) }

// Shows is false for a variant's markers, which these clients cannot draw.
func Shows(e *protocol.Entity) bool { return e.Slot() != lastSlot && e.Kind() != cells.KindMarker }

// Radius stops at the most that its field holds.
func Radius(size int32) uint16 { return uint16(min(max(size, 1), math.MaxUint16)) }

// Look brings the view up to date. The changes that it finds must be sent to the client.
func (s *View) Look(snapshot *protocol.Snapshot, teams int) {
	s.Changes = s.viewer.Changes(snapshot)
	s.Own = readOwn(s.Changes.Own, teams)
	s.findGone()
	for i := range s.AddedCount() {
		e := s.Added(i)
		if Shows(e) {
			s.known.Flip(e.Slot())
		}
	}
}

// Leaderboard returns the best players and the client's rank.
func (s *View) Leaderboard(snapshot *protocol.Snapshot) *protocol.Leaderboard {
	return s.viewer.Leaderboard(snapshot)
}

// Minimap returns the players on the minimap.
func (s *View) Minimap(snapshot *protocol.Snapshot) []protocol.Dot { return s.viewer.Minimap(snapshot) }

func (s *View) findGone() {
	s.Gone = s.Gone[:0]
	if s.Fresh {
		for word, slots := range &s.known {
			for ; slots != 0; slots &= slots - 1 {
				s.Gone = append(s.Gone, protocol.Departure{Slot: uint16(word*64 + bits.TrailingZeros64(slots))})
			}
		}
	}
	for _, gone := range s.Changes.Gone {
		if s.known.Has(gone.Slot) {
			gone.Eaten = gone.Eaten && gone.Eater != gone.Slot && s.known.Has(gone.Eater)
			s.Gone = append(s.Gone, gone)
		}
	}
	for _, gone := range s.Gone {
		s.known.Flip(gone.Slot)
	}
}
