package fleet

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/records"
)

// GatewayConfig describes a gateway to its fleet.
type GatewayConfig struct {
	Access
	// Region is where it looks first for a player who names none.
	Region string
	// Store gets the results of the whole fleet.
	Store  *records.Store
	Logger *slog.Logger
}

// Gateway places players. All that it knows, it has from NATS.
type Gateway struct {
	region  string
	bus     *bus
	store   *records.Store
	key     sharedKey
	servers servers
	stop    context.CancelFunc
}

// NewGateway connects to NATS, and follows the fleet until Close.
func NewGateway(config GatewayConfig) (*Gateway, error) {
	if err := checkRegion(config.Region); err != nil {
		return nil, err
	}
	b, err := dial(config.Access, "morula gateway", config.Logger)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	g := &Gateway{region: config.Region, bus: b, store: config.Store, servers: servers{log: config.Logger}, stop: stop}
	pulseKey := gatewayPrefix + rand.Text()
	b.keep(ctx, "give its key", g.followKey)
	b.keep(ctx, "list its servers", func(ctx context.Context) error { return g.followServers(ctx, pulseKey) })
	b.keep(ctx, "hear of this gateway", func(ctx context.Context) error { return g.pulse(ctx, pulseKey) })
	b.keep(ctx, "give its results", g.followResults)
	b.keep(ctx, "be told its rooms", g.answerListings)
	return g, nil
}

// Close stops following the fleet.
func (g *Gateway) Close() {
	g.stop()
	g.bus.jobs.Wait()
	g.bus.conn.Close()
}

// pulse gives the gateway NATS's own clock. NATS before 2.11 tells no watcher that
// an entry expired, and by any other clock a quiet NATS would look like dead servers.
func (g *Gateway) pulse(ctx context.Context, key string) error {
	bucket, err := g.bus.rooms(ctx)
	if err != nil {
		return err
	}
	return repeat(ctx, pulseEvery, func() error {
		_, err := bucket.Put(ctx, key, nil)
		return err
	})
}

func (g *Gateway) followServers(ctx context.Context, pulseKey string) error {
	bucket, err := g.bus.rooms(ctx)
	if err != nil {
		return err
	}
	g.servers.reconnected()
	return watch(ctx, bucket, func(entry jetstream.KeyValueEntry) error {
		switch id, isServer := strings.CutPrefix(entry.Key(), serverPrefix); {
		case entry.Key() == pulseKey:
			g.servers.expire(entry.Created())
		case isServer && entry.Operation() == jetstream.KeyValuePut:
			g.servers.update(id, entry.Value(), entry.Created())
		case isServer:
			g.servers.remove(id)
		}
		return nil
	})
}

// Servers counts the game servers that take new players.
func (g *Gateway) Servers() int {
	if g.key.get() == nil {
		return 0
	}
	return g.servers.count()
}

// Directory returns a page, from 1, of the fleet's rooms. The caller must not change it.
func (g *Gateway) Directory(page int) *control.Directory { return g.servers.page(page) }

// Place finds a server for a hello.
func (g *Gateway) Place(hello *control.Hello) (*control.Placement, *control.Problem) {
	if to, resumes := hello.GetDestination().(*control.Hello_Resume); resumes {
		return g.servers.findSeat(to.Resume)
	}
	key := g.key.get()
	if key == nil {
		return nil, noServer()
	}
	chosen, to, problem := g.servers.choose(hello, cmp.Or(hello.GetRegion(), g.region))
	if problem != nil {
		return nil, problem
	}
	ticket, err := issueTicket(key, chosen.Instance, key.Guest(hello.GetGuest()), to)
	if err != nil {
		return nil, control.Problemf(control.Reason_REASON_MALFORMED, "the destination could not be written: %v", err)
	}
	return &control.Placement{Url: chosen.Socket, SeatTicket: ticket}, nil
}
