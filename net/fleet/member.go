package fleet

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/sqlite"
	"github.com/morula-engine/morula/net/store"
)

const defaultCapacity = 1000

// Config describes a game server to its fleet.
type Config struct {
	NATS
	// Address is where players reach it, such as https://eu1.example.com.
	Address, Region string
	// Capacity is the most players that it takes: 1,000 if it is 0.
	Capacity int
	// Store is the one that the server has. It must be on disk, where results wait while NATS is away.
	Store  *sqlite.Store
	Logger *slog.Logger
}

// Member is a game server's part in a fleet. It is a server.Cluster and a server.Mover.
type Member struct {
	config     Config
	id, socket string
	bus        *bus
	store      *sqlite.Store
	key        sharedKey
	tickets    *ticketChecker
	bans       banSync
	// keyAsked is set once NATS has been asked for the key, whatever came of it.
	keyAsked atomic.Bool
	// These belong to the job that sends results. receiptsSeen is the saved form that it last read.
	receipts     []receipt
	receiptsSeen []byte
	// players is the count in the latest status, plus those admitted since.
	players atomic.Int64
	// arriving counts the players of rooms that are on their way here.
	arriving   atomic.Int64
	takers     takers
	take       func(context.Context, string, server.MovingRoom) error
	takesRooms bool
	// own is the latest status, and all is the fleet's rooms while the waiting room wants them.
	own, all      atomic.Pointer[snapshot]
	listingWanted atomic.Bool
	state         func() server.ClusterState
	stop          context.CancelFunc
}

// Join checks a config and connects to NATS.
func Join(config Config) (*Member, error) {
	socket, err := socketOf(config.Address)
	if err := errors.Join(err, checkRegion(config.Region)); err != nil {
		return nil, err
	}
	if config.Store == nil || !config.Store.Durable() {
		return nil, errors.New("a server in a fleet needs a data folder, where results wait while NATS is away")
	}
	config.Capacity, config.Logger = cmp.Or(config.Capacity, defaultCapacity), cmp.Or(config.Logger, slog.Default())
	if config.Capacity < 1 {
		return nil, fmt.Errorf("the capacity is %d: it must be at least 1", config.Capacity)
	}
	m := &Member{config: config, id: idOf(socket), socket: socket, store: config.Store, tickets: newTicketChecker(socket)}
	m.takers.offers = map[string]offered{}
	if m.bus, err = dial(config.NATS, "morula server "+m.id, config.Logger); err != nil {
		return nil, err
	}
	m.store.HoldUnsent()
	m.loadKey()
	return m, nil
}

// Start announces the server, and keeps it in step with the fleet until Close.
func (m *Member) Start(state func() server.ClusterState) {
	m.state = state
	var ctx context.Context
	ctx, m.stop = context.WithCancel(context.Background())
	m.bus.log.Info("joining the fleet", "id", m.id, "address", m.config.Address, "region", m.config.Region)
	if m.take != nil {
		m.startTaking(ctx)
	}
	m.bus.jobs.Go(func() {
		if err := repeat(ctx, pollEvery, m.refreshStatus); err != nil {
			m.bus.log.Error("this server's status cannot be written, so the fleet has an old one", "error", err)
		}
	})
	m.bus.supervise(ctx, "replicate streams", m.bus.replicate)
	m.bus.supervise(ctx, "fetch the key", m.followKey)
	m.bus.supervise(ctx, "send heartbeats", m.announce)
	m.bus.supervise(ctx, "send results", m.sendResults)
	m.bus.supervise(ctx, "send bans", m.sendBans)
	m.bus.supervise(ctx, "read bans", m.followBans)
	m.bus.supervise(ctx, "fetch the room list", m.followListing)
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
		return errors.Join(m.withdraw(ctx), m.flushBans(ctx), m.flushResults(ctx))
	})
}

// refreshStatus records the server's status, whether or not NATS is there to be told.
func (m *Member) refreshStatus() error {
	state := m.state()
	s := status{
		Instance: m.tickets.instance, Socket: m.socket, Region: m.config.Region, Capacity: m.config.Capacity, Draining: state.Draining,
		Players: int(state.Waiting.GetPlayers()), Waiting: state.Waiting.GetPlayers(), WaitingSeats: state.Waiting.GetSeats(),
		TakesRooms: m.takesRooms, Parties: map[string]int64{},
	}
	for party, joined := range state.Parties {
		s.Parties[party] = joined.UnixMilli()
	}
	for _, game := range state.Directory.GetGames() {
		s.Players += int(game.GetPlayers())
	}
	for _, room := range state.Directory.GetRooms() {
		m.rename(room)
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

// Admit redeems a hello's ticket, points the hello at the room that the ticket
// is for, and returns the guest. A resume needs no ticket, and returns no guest.
func (m *Member) Admit(hello *control.Hello) (guest store.GuestIdentity, _ *control.Problem) {
	if to, resumes := hello.GetDestination().(*control.Hello_Resume); resumes {
		to.Resume, _ = split(to.Resume)
		return guest, nil
	}
	if hello.GetSeatTicket() == "" {
		return guest, control.Problemf(control.Reason_REASON_NOT_ALLOWED, "this server is one of a fleet: join through its gateway")
	}
	guest, to, err := m.tickets.redeem(m.key.get(), hello.GetSeatTicket())
	if errors.Is(err, errEarlierRun) {
		return guest, control.Problemf(control.Reason_REASON_NO_SERVER, "the server has only just restarted")
	} else if err != nil {
		return guest, control.Problemf(control.Reason_REASON_BAD_TOKEN, "the seat ticket is no good: %+.200q", err)
	}
	if m.players.Add(1) > int64(m.config.Capacity) {
		return guest, control.Problemf(control.Reason_REASON_NO_SERVER, "the server filled up as you came")
	}
	hello.Destination = to.GetDestination()
	return guest, nil
}

// Key returns the key of the fleet's guest tokens, or nil if this server has never had it.
func (m *Member) Key() store.Key { return m.key.get() }

// Welcome gives a welcome the room's name and the resume token that the fleet knows.
func (m *Member) Welcome(welcome *control.Welcome) {
	m.rename(welcome.GetRoom())
	welcome.Token = m.qualify(welcome.GetToken())
}

// qualify adds the server's id to a room's name or a resume token, so that a gateway can find it.
func (m *Member) qualify(local string) string { return local + serverMark + m.id }

// rename gives one of the server's rooms the name and region that the fleet knows it by.
func (m *Member) rename(room *control.RoomInfo) {
	room.Name, room.Region = m.qualify(room.GetName()), m.config.Region
}
