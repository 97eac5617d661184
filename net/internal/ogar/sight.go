package ogar

import (
	"math"
	"math/bits"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/pool"
)

// lastSlot is never shown, so that a slot plus one, and any count of cells, fits 16 bits.
// A world uses it only when it has no other.
const lastSlot = pool.MaxSlots - 1

// Slots is a set of slots.
type Slots [pool.MaxSlots / 64]uint64

// Has reports whether the set holds a slot.
func (s *Slots) Has(slot uint16) bool { return s[slot/64]>>(slot%64)&1 != 0 }

// Flip adds a slot, or takes it out.
func (s *Slots) Flip(slot uint16) { s[slot/64] ^= 1 << (slot % 64) }

// Cell is an entity in view.
type Cell struct {
	X, Y int32
	// Radius stops at the most that its field holds.
	Radius, Slot uint16
	Owner        core.PlayerID
	Kind         uint8
	// New says that the client does not know the cell yet.
	New bool
	// Rest counts the looks since it last moved or grew, up to MaxRest.
	Rest uint8
}

// MaxRest is the most that Cell.Rest counts.
const MaxRest = 2

// Sight is what changed for one viewer since the last look. It decodes our own
// protocol's state, so the view query and the difference are those of every client.
type Sight struct {
	// Cells holds all that can move, and then the new pellets.
	Cells []Cell
	// Gone comes before Cells: a slot may be in both. The client knows every eater.
	Gone []wire.Departure
	View asm.Box
	Own  Own

	baseline wire.Baseline
	state    wire.State
	known    Slots
	before   []Cell
	board    wire.Leaderboard
}

// Knows reports whether a slot is in view.
func (s *Sight) Knows(slot uint16) bool { return s.known.Has(slot) }

// Look brings the sight up to date. What it finds must be sent.
func (s *Sight) Look(update *room.Update, teams int) *control.Problem {
	if err := s.state.Decode(update.State(&s.baseline)); err != nil {
		return control.Problemf(control.Reason_REASON_ROOM_FAILED, "the world could not be shown: %v", err)
	}
	s.View, s.Own = s.state.View, readOwn(s.state.Own, teams)
	s.findGone()
	s.findCells()
	return nil
}

func (s *Sight) findGone() {
	s.Gone = s.Gone[:0]
	if s.state.Fresh {
		for word, slots := range &s.known {
			for ; slots != 0; slots &= slots - 1 {
				s.Gone = append(s.Gone, wire.Departure{Slot: uint16(word*64 + bits.TrailingZeros64(slots))})
			}
		}
	}
	for _, gone := range s.state.Gone {
		if gone.Slot != lastSlot {
			gone.Eaten = gone.Eaten && gone.Eater != gone.Slot && s.known.Has(gone.Eater)
			s.Gone = append(s.Gone, gone)
		}
	}
	for _, gone := range s.Gone {
		s.known.Flip(gone.Slot)
	}
}

func (s *Sight) findCells() {
	s.Cells, s.before = s.before[:0], s.Cells
	before := s.before // Those that stay keep their order.
	for i := range s.state.Moving {
		e := &s.state.Moving[i]
		if !s.known.Has(e.Slot) {
			s.add(e)
			continue
		}
		for len(before) > 0 && before[0].Slot != e.Slot {
			before = before[1:]
		}
		c := cellOf(e)
		if len(before) > 0 && before[0].X == c.X && before[0].Y == c.Y && before[0].Radius == c.Radius {
			c.Rest = min(before[0].Rest+1, MaxRest)
		}
		s.Cells = append(s.Cells, c)
	}
	for i := range s.state.Fixed {
		if e := &s.state.Fixed[i]; !s.known.Has(e.Slot) {
			s.add(e)
		}
	}
}

func (s *Sight) add(e *wire.Entity) {
	if e.Slot != lastSlot {
		c := cellOf(e)
		c.New = true
		s.known.Flip(e.Slot)
		s.Cells = append(s.Cells, c)
	}
}

func cellOf(e *wire.Entity) Cell {
	return Cell{X: int32(e.X), Y: int32(e.Y), Radius: uint16(min(max(int32(e.Size), 1), math.MaxUint16)), Slot: e.Slot, Owner: e.Owner, Kind: e.Kind}
}

// Leaderboard returns the best players and the viewer's rank, which last until the next call.
func (s *Sight) Leaderboard(update *room.Update, scratch []byte) *wire.Leaderboard {
	_ = s.board.Decode(update.AppendLeaderboard(scratch, update.Player)) // It was encoded just now.
	return &s.board
}
