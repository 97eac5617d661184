package hub

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
)

// ErrNoTemplate says that the server has no room like a snapshot's.
var ErrNoTemplate = errors.New("the server has no room of that name, game and mode")

// Suspended is a room that has stopped, and whose people wait for Room.End.
type Suspended struct {
	Room     *room.Room
	Snapshot *room.Snapshot
}

// Suspend stops each room for which wanted is true. It does not reopen. A room that does not answer is an error, beside the others.
func (h *Hub) Suspend(ctx context.Context, wanted func(room.Operator) bool) ([]Suspended, error) {
	return room.Visit(ctx, h.living(func(r *room.Room) bool { return !r.Suspended() }), func(o room.Operator) []Suspended {
		if ctx.Err() != nil || !wanted(o) {
			return nil
		}
		r, snapshot := o.Room(), o.Suspend()
		h.seats.note(snapshot, r)
		return []Suspended{{r, snapshot}}
	})
}

// KeepNumbers lets the people of this server's own snapshots keep the ids that commands know them by. It comes before any Restore or Join.
func (h *Hub) KeepNumbers(s *room.Snapshot) {
	h.shared.ReserveNumbers(s.Numbered)
	s.KeepNumbers = true
}

// Restore brings a room back, and returns its name. That is the snapshot's own, unless a room with people has it: then it is a copy's.
// With room.ErrWorldLost the room is back too.
func (h *Hub) Restore(s *room.Snapshot) (name string, _ error) {
	t := h.waitingTemplate
	if s.Template != room.WaitingRoomName {
		if t = h.templateOf(s); t == nil {
			return "", ErrNoTemplate
		}
	}
	if r := h.named(s.Template); s.Permanent && r != nil && !r.Suspended() {
		h.seats.note(s, r)
		if err := r.QueueRestore(s)(); !errors.Is(err, room.ErrOccupied) || !t.HasGame() {
			return r.Name, err
		}
	}
	h.mu.Lock()
	r, err := h.openRestored(t, s)
	if err != nil {
		h.mu.Unlock()
		return "", err
	}
	h.seats.note(s, r)
	await := r.QueueRestore(s) // Nobody else can find the room until mu is free.
	h.mu.Unlock()
	return r.Name, await()
}

func (h *Hub) templateOf(s *room.Snapshot) *room.Template {
	if t := h.template(s.Template); t != nil && t.Game.Name == s.Game && t.Mode == s.Mode {
		return t.Template
	}
	return nil
}

// CanRestore returns why Restore would fail or lose the world, and changes nothing.
func (h *Hub) CanRestore(s *room.Snapshot) error {
	t := h.templateOf(s)
	if t == nil {
		return ErrNoTemplate
	} else if len(h.living(hasGame)) >= MaxRooms {
		return fmt.Errorf("the server has %d rooms already", MaxRooms)
	}
	return t.CheckWorld(s)
}

// openRestored keeps a copy's name if it can, so that links to it still work. The caller holds mu.
func (h *Hub) openRestored(t *room.Template, s *room.Snapshot) (*room.Room, error) {
	switch {
	case h.life.Err() != nil:
		return nil, room.Stopping()
	case len(h.rooms) > MaxRooms:
		return nil, fmt.Errorf("the server has %d rooms already", MaxRooms)
	}
	d := room.Descriptor{Name: s.Name, Template: t, Owned: s.Owned, Private: s.Private, Maker: s.Maker, FirstCustom: s.Custom}
	if s.Title != s.Name {
		d.Title = s.Title
	}
	suffix, isCopy := strings.CutPrefix(s.Name, t.Name+"~")
	if !isCopy || strings.Contains(suffix, control.TokenMark) || h.find(func(r *room.Room) bool { return r.Name == s.Name }) != nil {
		d.Name = h.nameCopy(d)
	} else if number, err := strconv.ParseUint(suffix, 10, 32); err == nil && number > 0 {
		h.copies[t.Name] = max(h.copies[t.Name], number-1)
	}
	return h.open(d), nil
}

// seatIndex finds a seat that has been restored or suspended, whose token may name a room that has another name now, or is gone.
type seatIndex struct {
	mu    sync.Mutex
	rooms map[room.SeatHash]*room.Room
}

func (x *seatIndex) note(s *room.Snapshot, r *room.Room) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.rooms == nil {
		x.rooms = map[room.SeatHash]*room.Room{}
	}
	for _, seat := range s.Seats {
		x.rooms[seat.Hash] = r
	}
}

func (x *seatIndex) find(token string) *room.Room {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.rooms[room.HashSeat(token)]
}

// forget keeps a suspended room, whose goodbye says where its seats have gone.
func (x *seatIndex) forget(r *room.Room) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if !r.Suspended() {
		maps.DeleteFunc(x.rooms, func(_ room.SeatHash, other *room.Room) bool { return other == r })
	}
}

// Overrides is what commands have changed of one of the operator's rooms. Its JSON form is stored.
type Overrides struct {
	Name string `json:"name"`
	Game string `json:"game"`
	Mode string `json:"mode"`
	// Configured has every setting as the config had it, and Changed those that differ from that.
	Configured core.Values `json:"configured,omitempty"`
	Changed    core.Values `json:"changed,omitempty"`
	Paused     bool        `json:"paused,omitempty"`
}

// Overrides lists the operator's rooms that are paused, or whose settings are not the config's.
func (h *Hub) Overrides() (all []Overrides) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, t := range h.templates {
		o := Overrides{Name: t.Name, Game: t.Game.Name, Mode: t.Mode, Paused: t.Paused.Load()}
		if rules := t.Rules(); rules != t.configured {
			o.Configured, o.Changed = t.configured.Values, maps.Clone(rules.Values)
			maps.DeleteFunc(o.Changed, func(name string, value any) bool { return o.Configured[name] == value })
		}
		if o.Paused || len(o.Changed) > 0 {
			all = append(all, o)
		}
	}
	return all
}

// ApplyOverrides comes before Start. Where a room's config has changed since, that wins, as it does in a reload.
func (h *Hub) ApplyOverrides(all []Overrides) (err error) {
	for _, o := range all {
		t := h.template(o.Name)
		if t == nil || t.Game.Name != o.Game || t.Mode != o.Mode {
			continue
		}
		t.Paused.Store(o.Paused)
		values := maps.Clone(t.configured.Values)
		// A setting that only one release has is no change to the config.
		differs := func(name string) bool { return values[name] != nil && values[name] != o.Configured[name] }
		if len(o.Changed) == 0 || slices.ContainsFunc(slices.Collect(maps.Keys(o.Configured)), differs) {
			continue
		}
		for name, value := range o.Changed {
			if values[name] != nil {
				values[name] = value
			}
		}
		if rules, invalid := t.NewRules(values); invalid != nil {
			err = errors.Join(err, fmt.Errorf("room %s: %w", t.Name, invalid))
		} else {
			t.SetRules(rules)
		}
	}
	return err
}
