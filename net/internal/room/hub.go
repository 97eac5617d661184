package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/pprof"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/morula-engine/morula/net/internal/control"
)

// Options are what a hub's rooms have in common. All may be left out.
type Options struct {
	// Threads is the most that one room uses at once.
	Threads int
	// Seed starts every world, unless it is 0: then each gets a random one.
	Seed uint64
	// Skins are the names that a profile may have.
	Skins []string
	// Filter holds phrases that no chat line, name or title may have.
	Filter []string
	// RecordDir gets an input log for each world.
	RecordDir string
	// Report hears of each outcome, on the room's goroutine, and must not block.
	Report func(Outcome)
	// Listing, where it returns one, replaces the hub's own directory in the waiting room. It
	// must not block, and returns the same one until there is a change.
	Listing func() *control.Directory
	Logger  *slog.Logger
	Metrics prometheus.Registerer
}

// Hub holds a server's rooms, and finds each client a seat.
type Hub struct {
	options Options
	epoch   time.Time
	plans   []*plan
	lounge  *plan
	// edition rises whenever the directory changes.
	edition atomic.Uint64
	running sync.WaitGroup
	// numbered counts the people and bots there have been, in all rooms.
	numbered   atomic.Uint64
	applicants atomic.Int32
	draining   atomic.Bool
	filter     filter
	mutes      mutes
	// tuning lets one change of settings through at a time.
	tuning sync.Mutex

	mu      sync.Mutex
	life    context.Context
	stop    context.CancelFunc
	waiting *Room
	rooms   []*Room // In order of opening.
	opened  uint64
}

// NewHub checks the configs. It starts nothing.
func NewHub(configs []Config, options Options) (*Hub, error) {
	if len(configs) == 0 || len(configs) > maxRooms {
		return nil, fmt.Errorf("there are %d rooms: a server has from 1 to %d", len(configs), maxRooms)
	}
	options.Logger = cmp.Or(options.Logger, slog.Default())
	h := &Hub{options: options, epoch: time.Now(), filter: newFilter(options.Filter)}
	metersOf := newMeters(options.Metrics)
	for _, config := range configs {
		p, err := newPlan(config)
		if slices.ContainsFunc(h.plans, func(other *plan) bool { return other.Name == config.Name }) {
			err = errors.New("another room has the same name")
		}
		if err != nil {
			return nil, fmt.Errorf("room %q: %w", config.Name, err)
		}
		p.meters = metersOf(p.Name)
		h.plans = append(h.plans, p)
	}
	var err error
	if h.lounge, err = resolve(Config{Name: waitingRoomName}); err != nil {
		return nil, err
	}
	h.lounge.meters = metersOf(waitingRoomName)
	return h, nil
}

// waitingRoomName is not a name that an operator can give.
const waitingRoomName = "(waiting)"

// Open opens the operator's rooms and the waiting room. It comes before any Join.
func (h *Hub) Open() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.life, h.stop = context.WithCancel(context.Background())
	h.waiting = h.open(h.lounge, identity{name: waitingRoomName, permanent: true})
	for _, p := range h.plans {
		h.open(p, identity{name: p.Name, permanent: true})
	}
}

// Close says goodbye to everyone, and waits for the rooms to end and their logs to be written.
func (h *Hub) Close() {
	h.mu.Lock()
	h.stop()
	h.mu.Unlock()
	h.running.Wait()
}

func (h *Hub) now() time.Duration { return time.Since(h.epoch) }

// open starts a room. The caller holds mu, and has seen that the hub is alive.
func (h *Hub) open(p *plan, id identity) *Room {
	h.opened++
	id.serial, id.title = h.opened, cmp.Or(id.title, id.name)
	r := &Room{
		hub: h, plan: p, rules: p.rules(), identity: id, log: h.options.Logger.With("room", id.name),
		commands: make(chan func(), commandQueue), talk: newTalk(), chores: newBeat(choresEvery, phaseOf(id.serial), h.now()),
	}
	if match := p.Game.Match; match != nil {
		r.lobby = &lobby{Match: *match, phase: waitingForPlayers}
		r.phase.Store(int32(waitingForPlayers))
	}
	r.paused.Store(p.paused.Load())
	r.life, r.end = context.WithCancelCause(h.life)
	h.rooms = append(h.rooms, r)
	h.edition.Add(1)
	p.meters.rooms.Inc()

	h.running.Add(1)
	retire := sync.OnceFunc(func() {
		h.retire(r)
		h.running.Done()
	})
	r.watchdog.start(r.reportStuck, func() {
		r.fail("a tick never ended")
		retire() // Its goroutine cannot be stopped, so nothing waits for it any more.
	})
	go pprof.Do(context.Background(), pprof.Labels(roomLabel, id.name, "game", p.Game.Name), func(context.Context) {
		defer retire()
		r.supervise()
	})
	return r
}

func (h *Hub) retire(r *Room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.rooms = slices.DeleteFunc(h.rooms, func(other *Room) bool { return other == r })
	h.edition.Add(1)
	r.plan.meters.rooms.Dec()
	r.plan.meters.players.Sub(float64(r.occupied.Swap(0)))
}

// find lists the living rooms that match. The caller holds mu.
func (h *Hub) find(matches func(*Room) bool) []*Room {
	var found []*Room
	for _, r := range h.rooms {
		if matches(r) && r.life.Err() == nil {
			found = append(found, r)
		}
	}
	return found
}
