// Package pool hands out entity ids, and stores moving circles as one slice for
// each field, which is the layout that package asm works on. A pool has a fixed
// limit: adding to a full one fails.
package pool

import "github.com/morula-engine/morula/internal/kernel"

const (
	// MaxSlots is the most entities that one world can hold.
	MaxSlots = 1 << 20
	// NarrowSlots is the most entities of a world whose ids have a 16-bit slot. A bigger world's have a 20-bit slot.
	NarrowSlots = 1 << 16

	// firstReleased is how many released ids a new source has room for.
	firstReleased = 1024
)

// ID names an entity. It packs a slot, which is a number from 0 up that no other living entity
// has, and above it a generation that tells the slot's successive holders apart. No entity has the zero ID.
type ID uint32

// SlotMask returns the bits of an ID that hold its slot, in a world with so many slots.
func SlotMask(slots int) ID {
	if slots <= NarrowSlots {
		return NarrowSlots - 1
	}
	return MaxSlots - 1
}

// Slot returns the slot of an id in a world of at most NarrowSlots. For any world, use SlotMask or IDs.Slot.
func (id ID) Slot() int { return int(id % NarrowSlots) }

// IDs hands out ids in O(1). The slot released last is reused first, so the
// order is fixed and slot numbers stay as low as the world's busiest moment.
type IDs struct {
	released      []ID
	issued, slots int
	mask          ID
}

// NewIDs returns a source of ids with slots below the given count, at most MaxSlots.
func NewIDs(slots int) *IDs {
	return &IDs{released: make([]ID, 0, min(slots, firstReleased)), slots: min(slots, MaxSlots), mask: SlotMask(slots)}
}

// Reserve makes sure that nothing allocates while the ids in use are at most n fewer than at their peak.
func (s *IDs) Reserve(n int) {
	s.released = kernel.WithCapacity(s.released, min(n, s.slots))
}

// Slot returns the slot of one of this source's ids.
func (s *IDs) Slot(id ID) int { return int(id & s.mask) }

// Free returns how many more ids can be taken.
func (s *IDs) Free() int { return s.slots - s.issued + len(s.released) }

// Take returns an unused id, or 0 if there is none.
func (s *IDs) Take() ID {
	generation := s.mask + 1
	if last := len(s.released) - 1; last >= 0 {
		id := s.released[last] + generation
		s.released = s.released[:last]
		if id < generation {
			id += generation
		}
		return id
	}
	if s.issued == s.slots {
		return 0
	}
	s.issued++
	return generation + ID(s.issued-1)
}

// Release gives back an id that was taken.
func (s *IDs) Release(id ID) { s.released = append(s.released, id) }

// CopyFrom makes s hand out what another source would.
func (s *IDs) CopyFrom(other *IDs) {
	s.released, s.issued, s.slots, s.mask = append(s.released[:0], other.released...), other.issued, other.slots, other.mask
}

// Slots returns the most ids that can be in use at once.
func (s *IDs) Slots() int { return s.slots }

// State returns how many slots have ever been used, and the released ids from the earliest on. It is for saving.
func (s *IDs) State() (issued int, released []ID) { return s.issued, s.released }

// Restore sets the counts that State gave, and returns the list of released ids for the caller to fill.
func (s *IDs) Restore(issued, released int) []ID {
	s.Reserve(released)
	s.issued, s.released = issued, s.released[:released]
	return s.released
}
