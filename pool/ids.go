// Package pool stores a world's entities as preallocated columns, and hands out
// their ids. Nothing here allocates after it is made, and a full pool says no.
package pool

// MaxSlots is the most entities that one world can hold.
const MaxSlots = 1 << 16

// ID names an entity: a 16-bit slot, and above it a generation that tells the
// slot's successive holders apart. No entity has the zero ID.
type ID uint32

// Slot returns the part of the id that no other living entity has.
func (id ID) Slot() uint16 { return uint16(id) }

// IDs hands out ids in O(1). The slot released last is reused first, so the
// order is fixed and slot numbers stay as low as the world's busiest moment.
type IDs struct {
	released []ID
	issued   int
}

// NewIDs returns a source of ids with slots below the given count, at most MaxSlots.
func NewIDs(slots int) *IDs { return &IDs{released: make([]ID, 0, min(slots, MaxSlots))} }

// Free returns how many more ids can be taken.
func (s *IDs) Free() int { return cap(s.released) - s.issued + len(s.released) }

// Take returns an unused id, or 0 if there is none.
func (s *IDs) Take() ID {
	if last := len(s.released) - 1; last >= 0 {
		id := s.released[last] + MaxSlots
		s.released = s.released[:last]
		if id < MaxSlots {
			id += MaxSlots
		}
		return id
	}
	if s.issued == cap(s.released) {
		return 0
	}
	s.issued++
	return ID(MaxSlots + s.issued - 1)
}

// Release gives back an id that was taken.
func (s *IDs) Release(id ID) { s.released = append(s.released, id) }
