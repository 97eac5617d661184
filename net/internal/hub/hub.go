// Package hub holds a server's rooms. It lists them, finds each client a seat, opens
// copies of those that are full, restarts those that fail, and passes on operators' commands.
package hub

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
)

// Options may all be left out.
type Options struct {
	room.Options
	// LoadPlayer returns the data that a game keeps for the player with this room.Identity.Key.
	LoadPlayer func(ctx context.Context, game, key string) ([]byte, error)
	// Listing, where it returns one, replaces the hub's own directory in the waiting room. It
	// must not block, and returns the same one until there is a change.
	Listing func() *control.Directory
}

// Hub may be used from any goroutine.
type Hub struct {
	options Options
	shared  *room.Shared
	running sync.WaitGroup
	joining atomic.Int32
	// warned is set once people have been told of a drain.
	warned atomic.Bool
	// configuring lets one change to the templates or their settings through at a time.
	configuring sync.Mutex

	waitingTemplate *room.Template
	waiting         *room.Room
	listing         listing
	seats           seatIndex
	guesses         *guard.Rate[netip.Prefix]

	mu        sync.Mutex
	life      context.Context // Nil until Start.
	stop      context.CancelFunc
	templates []*template
	rooms     []*room.Room // In order of opening.
	opened    uint64
	// copies counts the rooms that have been opened under each template's name.
	copies map[string]uint64
}

// template is one of the operator's rooms. The hub's lock guards its counts.
type template struct {
	*room.Template
	// configured has the rules of the config, which commands may since have changed.
	configured *room.Rules
	// reopenDelay is how long the room stayed closed after it last failed, and hung counts its ticks that never ended.
	reopenDelay time.Duration
	hung        int
}

// New checks the configs. It starts nothing.
func New(configs []room.Config, options Options) (*Hub, error) {
	if len(configs) == 0 || len(configs) > MaxRooms {
		return nil, fmt.Errorf("there are %d rooms: a server has from 1 to %d", len(configs), MaxRooms)
	}
	h := &Hub{options: options, shared: room.NewShared(options.Options), copies: map[string]uint64{}, guesses: guard.NewRate[netip.Prefix](wrongPasswordsPerMinute)}
	for _, config := range configs {
		if err := h.OpenRoom(config); err != nil {
			return nil, err
		}
	}
	var err error
	h.waitingTemplate, err = h.shared.NewWaitingRoom()
	return h, err
}

// Start opens the operator's rooms and the waiting room. It comes before any Join.
func (h *Hub) Start() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.life, h.stop = context.WithCancel(context.Background())
	h.waiting = h.open(room.Descriptor{Name: room.WaitingRoomName, Template: h.waitingTemplate, Permanent: true, Directory: h.listingMessage})
	for _, t := range h.templates {
		h.openPermanent(t)
	}
}

// Close says goodbye to everyone, and waits for the rooms to end and their logs to be written.
func (h *Hub) Close() {
	h.mu.Lock()
	h.stop()
	h.mu.Unlock()
	h.running.Wait()
	h.shared.Wait()
}

// OpenRoom adds one of the operator's rooms.
func (h *Hub) OpenRoom(config room.Config) error {
	h.configuring.Lock()
	defer h.configuring.Unlock()
	err := errors.New("another room has the same name")
	if h.template(config.Name) == nil {
		err = h.addTemplate(config)
	}
	if err != nil {
		return fmt.Errorf("room %q: %w", config.Name, err)
	}
	return nil
}

func (h *Hub) addTemplate(config room.Config) error {
	checked, err := h.shared.NewTemplate(config)
	if err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.life != nil && h.life.Err() != nil:
		err = room.Stopping()
	case max(len(h.templates), len(h.rooms)-1) >= MaxRooms:
		err = fmt.Errorf("the server has %d rooms already", MaxRooms)
	}
	if err != nil {
		checked.Close()
		return err
	}
	t := &template{Template: checked, configured: checked.Rules()}
	if h.templates = append(h.templates, t); h.life != nil {
		h.openPermanent(t)
	}
	return nil
}

// CloseRoom closes one of the operator's rooms with all its copies, or one copy. Scores count as if everyone had left.
func (h *Hub) CloseRoom(name string) error {
	h.configuring.Lock()
	defer h.configuring.Unlock()
	return h.closeRoom(name)
}

func (h *Hub) closeRoom(name string) error {
	t := h.template(name)
	h.mu.Lock()
	defer h.mu.Unlock()
	rooms := h.find(func(r *room.Room) bool { return r != h.waiting && isNamed(r, name) })
	if t == nil && rooms == nil {
		return noSuchRoom(name)
	}
	if t != nil {
		h.templates = slices.DeleteFunc(h.templates, func(other *template) bool { return other == t })
		t.Close()
	}
	for _, r := range rooms {
		r.End(room.Closed())
	}
	return nil
}

// Games lists the games of the operator's rooms, each once.
func (h *Hub) Games() (games []core.Definition) {
	for _, t := range h.allTemplates() {
		if !slices.ContainsFunc(games, func(game core.Definition) bool { return game.Name == t.Game.Name }) {
			games = append(games, t.Game)
		}
	}
	return games
}

func (h *Hub) allTemplates() []*template {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.templates)
}

func (h *Hub) template(name string) *template {
	h.mu.Lock()
	defer h.mu.Unlock()
	if i := slices.IndexFunc(h.templates, func(t *template) bool { return t.Name == name }); i >= 0 {
		return h.templates[i]
	}
	return nil
}

// find lists the living rooms that match. The caller holds mu.
func (h *Hub) find(matches func(*room.Room) bool) (found []*room.Room) {
	for _, r := range h.rooms {
		if matches(r) && !r.Ended() {
			found = append(found, r)
		}
	}
	return found
}

func (h *Hub) living(matches func(*room.Room) bool) []*room.Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.find(matches)
}

func (h *Hub) named(name string) *room.Room {
	if found := h.living(func(r *room.Room) bool { return r.Name == name }); found != nil {
		return found[0]
	}
	return nil
}

func hasGame(r *room.Room) bool { return r.Template.HasGame() }

// isNamed reports whether name is that of the room, or of the operator's room that it is a copy of.
func isNamed(r *room.Room, name string) bool { return r.Name == name || r.Template.Name == name }

func noSuchRoom(name string) *control.Problem {
	return control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "there is no room %.64q", name)
}
