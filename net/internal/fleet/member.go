package fleet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/records"
)

// MemberConfig describes a game server to its fleet.
type MemberConfig struct {
	Access
	// Address is where players reach it, such as https://eu1.example.com.
	Address, Region string
	// Capacity is the most players that it takes.
	Capacity int
	// State is asked several times a second, from Start on.
	State func() State
	// OnBan hears of each ban and pardon that another server made.
	OnBan  func(records.Ban)
	Store  *records.Store
	Logger *slog.Logger
}

// Member is a game server's part in a fleet.
type Member struct {
	config     MemberConfig
	id, socket string
	bus        *bus
	store      *records.Store
	key        sharedKey
	turnstile  *turnstile
	// players is the count at the last look, plus those admitted since.
	players atomic.Int64
	// own is the latest status, and all is the fleet's rooms while the waiting room wants them.
	own, all      atomic.Pointer[snapshot]
	listingWanted atomic.Bool
	stop          context.CancelFunc
}

// NewMember checks a config and connects to NATS.
func NewMember(config MemberConfig) (*Member, error) {
	socket, err := socketOf(config.Address)
	if err := errors.Join(err, checkRegion(config.Region)); err != nil {
		return nil, err
	}
	if config.Capacity < 1 {
		return nil, fmt.Errorf("the capacity is %d: it must be at least 1", config.Capacity)
	}
	m := &Member{config: config, id: idOf(socket), socket: socket, store: config.Store, turnstile: newTurnstile()}
	if m.bus, err = dial(config.Access, "morula server "+m.id, config.Logger); err != nil {
		return nil, err
	}
	m.store.HoldUnsent()
	return m, nil
}

// Start announces the server, and keeps it in step with the fleet until Close.
func (m *Member) Start() {
	var ctx context.Context
	ctx, m.stop = context.WithCancel(context.Background())
	m.bus.log.Info("joining the fleet", "id", m.id, "address", m.config.Address, "region", m.config.Region)
	m.bus.jobs.Go(func() {
		if err := repeat(ctx, lookEvery, m.look); err != nil {
			m.bus.log.Error("this server's status cannot be written, so the fleet has an old one", "error", err)
		}
	})
	m.bus.keep(ctx, "hear of this server", m.announce)
	m.bus.keep(ctx, "take results", m.sendResults)
	m.bus.keep(ctx, "take bans", m.sendBans)
	m.bus.keep(ctx, "share bans", m.followBans)
	m.bus.keep(ctx, "list its rooms", m.followListing)
}

// Close takes the server off the list, and briefly tries to send the last results. What is left waits on disk.
func (m *Member) Close() {
	defer m.bus.conn.Close()
	if m.stop == nil {
		return
	}
	m.stop()
	m.bus.jobs.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	_ = m.bus.attempt(ctx, func(ctx context.Context) error {
		bucket, err := m.bus.rooms(ctx)
		if err == nil {
			err = bucket.Delete(ctx, serverPrefix+m.id)
		}
		return errors.Join(err, m.flushResults(ctx), m.flushBans(ctx))
	})
}

// look notes the server's status, whether or not NATS is there to be told.
func (m *Member) look() error {
	state := m.config.State()
	s := status{
		Instance: m.turnstile.instance, Socket: m.socket, Region: m.config.Region, Capacity: m.config.Capacity, Draining: state.Draining,
		Players: int(state.Waiting.GetPlayers()), Waiting: state.Waiting.GetPlayers(), WaitingSeats: state.Waiting.GetSeats(),
	}
	for _, game := range state.Directory.GetGames() {
		s.Players += int(game.GetPlayers())
	}
	for _, room := range state.Directory.GetRooms() {
		m.Rename(room)
	}
	m.players.Store(int64(s.Players))
	var err error
	if s.Directory, err = proto.Marshal(state.Directory); err != nil {
		return err
	}
	entry, err := pack(s)
	if last := m.own.Load(); err == nil && (last == nil || !bytes.Equal(last.data, entry)) {
		m.own.Store(&snapshot{entry, state.Directory})
	}
	return err
}

func (m *Member) announce(ctx context.Context) error {
	if err := m.agreeOnKey(ctx); err != nil {
		return err
	}
	bucket, err := m.bus.rooms(ctx)
	if err != nil {
		return err
	}
	var told *snapshot
	var toldAt time.Time
	return repeat(ctx, lookEvery, func() error {
		own := m.own.Load()
		if own == nil || own == told && time.Since(toldAt) < heartbeatEvery {
			return nil
		}
		told, toldAt = own, time.Now()
		_, err := bucket.Put(ctx, serverPrefix+m.id, own.data)
		return err
	})
}

// Admit redeems a hello's ticket, points the hello at the room that the ticket
// is for, and returns the guest's id. A resume needs no ticket, and returns no id.
func (m *Member) Admit(hello *control.Hello) (guest string, _ *control.Problem) {
	if to, resumes := hello.GetDestination().(*control.Hello_Resume); resumes {
		to.Resume, _ = split(to.Resume)
		return "", nil
	}
	if hello.GetSeatTicket() == "" {
		return "", control.Problemf(control.Reason_REASON_NOT_ALLOWED, "this server is one of a fleet: join through its gateway")
	}
	guest, to, err := m.turnstile.redeem(m.key.get(), hello.GetSeatTicket())
	if err != nil {
		return "", control.Problemf(control.Reason_REASON_BAD_TOKEN, "the seat ticket is no good: %+.200q", err)
	}
	if m.players.Add(1) > int64(m.config.Capacity) {
		return "", control.Problemf(control.Reason_REASON_NO_SERVER, "the server filled up as you came")
	}
	hello.Destination = to.GetDestination()
	return guest, nil
}

// Key returns the key of the fleet's guest tokens, or nil before NATS has been reached.
func (m *Member) Key() records.Key { return m.key.get() }

// Qualify adds the server's id to a room's name or a resume token, so that a gateway can find it.
func (m *Member) Qualify(local string) string { return local + serverMark + m.id }

// Rename gives one of the server's rooms the name and region that the fleet knows it by.
func (m *Member) Rename(room *control.RoomInfo) {
	room.Name, room.Region = m.Qualify(room.GetName()), m.config.Region
}
