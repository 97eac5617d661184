package train

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/pool"
)

// seenWorld is the cellSource of a live room: what its last state showed.
type seenWorld struct {
	viewer
	own        ownState
	settings   core.Values
	hasMothers bool
	tickMs     float64

	// A cell's tag is its index. The players' come first, in the order of cells.Players.
	cells []seenCell
	// before has the moving cells of the state before, by slot.
	before map[pool.ID]seenCell
	timeMs int64
}

type seenCell struct {
	client.Entity
	history
}

func (s *seenWorld) update(world *client.World, settings map[string]any) {
	teams, _ := settings["TEAMS"].(float64)
	mothers, _ := settings["MOTHER_COUNT"].(float64)
	timeScale, _ := settings["TIME_SCALE"].(float64)
	view, elapsedMs := world.View(), float32(world.TimeMs()-s.timeMs)
	s.id, s.halfWidth, s.halfHeight, s.teams = world.Self, world.Spec.HalfWidth, world.Spec.HalfHeight, int(teams)
	s.settings, s.hasMothers, s.tickMs, s.timeMs = maps.Clone(settings), mothers > 0, world.Spec.SendMs, world.TimeMs()
	s.setView(&view)
	s.own = readOwn(view.Own)
	rank, _ := world.Rank()
	s.own.rank = int32(rank)

	s.cells = s.cells[:0]
	for e := range world.Moving() {
		c := seenCell{Entity: e}
		// A player's own cells are in view from their birth, so this is their age.
		if was, known := s.before[pool.ID(e.Slot)]; known && was.Kind == e.Kind && was.Owner == e.Owner && elapsedMs > 0 {
			c.history = history{(e.X - was.X) * 1000 / elapsedMs, (e.Y - was.Y) * 1000 / elapsedMs, was.ageMs + elapsedMs*float32(timeScale)}
		}
		if s.cells = append(s.cells, c); e.Kind <= cells.KindTwin && e.Owner == s.id {
			s.own.mass += e.Size * e.Size / 100
		}
	}
	if s.before == nil {
		s.before = map[pool.ID]seenCell{}
	}
	clear(s.before)
	for _, c := range s.cells {
		s.before[pool.ID(c.Slot)] = c
	}
	s.sortCells()
	for e := range world.Fixed() {
		s.cells = append(s.cells, seenCell{Entity: e})
	}
}

func (s *seenWorld) sortCells() {
	slices.SortStableFunc(s.cells, func(a, b seenCell) int { return cmp.Compare(s.order(&a), s.order(&b)) })
}

func (s *seenWorld) order(c *seenCell) int {
	if c.Kind > cells.KindTwin || c.Owner == 0 {
		return math.MaxInt
	}
	return int(c.Owner-1)%max(s.teams, 1)<<17 | int(c.Owner)<<1 | int(c.Kind)
}

func (s *seenWorld) ListPlayers(list *cells.Players) {
	last := s.id
	for i := range s.cells {
		last = max(last, s.cells[i].Owner)
	}
	list.Truncate(0)
	list.Spans = slices.Grow(list.Spans[:0], int(last)+1)[:int(last)+1]
	take := func(id int, kind uint8) int {
		for i := list.Len(); i < len(s.cells) && int(s.cells[i].Owner) == id && s.cells[i].Kind == kind; i++ {
			list.Append(s.cells[i].X, s.cells[i].Y, s.cells[i].Size, int32(i))
		}
		return list.Len()
	}
	teams := max(s.teams, 1)
	for team := range teams {
		for id := 1 + team; id <= int(last); id += teams {
			from := list.Len()
			twin, to := take(id, cells.KindPlayer), take(id, cells.KindTwin)
			list.Spans[id] = cells.Span{From: from, Twin: twin, To: to, Box: asm.Bounds(list.X[from:], list.Y[from:], list.R[from:])}
		}
	}
}

func (s *seenWorld) Find(found *asm.Circles, box asm.Box, kinds uint16) {
	for i := range s.cells {
		if c := &s.cells[i]; c.Kind > cells.KindTwin && kinds>>c.Kind&1 != 0 && asm.BoxAround(c.X, c.Y, c.Size, c.Size).Touches(box) {
			found.Append(c.X, c.Y, c.Size, int32(i))
		}
	}
}

func (s *seenWorld) Walls() asm.Box {
	return asm.BoxAround(0, 0, s.halfWidth*s.own.border, s.halfHeight*s.own.border)
}

func (s *seenWorld) history(tag int32, _, _ float32) history { return s.cells[tag].history }

// ownState is what a state says of the agent and the round. kills and killer are those of its last life, once that is over.
type ownState struct {
	mass, border   float32
	rank, kills    int32
	phase          cells.RoundPhase
	killer, winner core.PlayerID
}

// readOwn reads a viewer's own state, whose layout is in docs/cells.md. What is cut off counts as 0.
func readOwn(data []byte) ownState {
	part := func(present bool, size int) (bytes [16]byte) {
		if present {
			data = data[copy(bytes[:size], data):]
		}
		return bytes
	}
	le, flags := binary.LittleEndian, part(true, 1)[0]
	part(flags&(cells.OwnAlive|cells.OwnSpectating) != 0, 6)
	part(flags&cells.OwnSpectating != 0, 2)
	part(flags&cells.OwnLocked != 0, 8)
	life := part(flags&cells.OwnStatistics != 0, 16)
	more := part(flags&cells.OwnMore != 0, 1)[0]
	round := part(more&cells.OwnMoreRound != 0, 7)
	border := part(more&cells.OwnMoreBorder != 0, 4)
	return ownState{
		kills: int32(le.Uint16(life[8:])), killer: core.PlayerID(le.Uint16(life[10:])),
		phase: cells.RoundPhase(round[0]), winner: core.PlayerID(le.Uint16(round[3:])),
		border: cmp.Or(math.Float32frombits(le.Uint32(border[:])), 1),
	}
}
