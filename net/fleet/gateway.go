package fleet

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/store"
)

// GatewayConfig describes a gateway to its fleet.
type GatewayConfig struct {
	NATS
	// Region is where it looks first for a player who names none.
	Region string
	// CacheDir keeps the leaderboards. If it is empty they are in memory.
	CacheDir string
	Logger   *slog.Logger
}

// Gateway places players. It also counts the fleet's results. It is a server.Placer.
type Gateway struct {
	region   string
	bus      *bus
	totals   *totals
	key      sharedKey
	servers  servers
	forwards forwards
	stop     context.CancelFunc
}

// NewGateway connects to NATS, and follows the fleet until Close.
func NewGateway(config GatewayConfig) (*Gateway, error) {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	if err := checkRegion(config.Region); err != nil {
		return nil, err
	}
	totals, err := openTotals(config.CacheDir, config.URL, config.Logger)
	if err != nil {
		return nil, err
	}
	b, err := dial(config.NATS, "morula gateway", config.Logger)
	if err != nil {
		return nil, errors.Join(err, totals.close())
	}
	ctx, stop := context.WithCancel(context.Background())
	g := &Gateway{region: config.Region, bus: b, totals: totals, servers: servers{log: config.Logger}, stop: stop}
	g.forwards.seats, g.forwards.links = map[string]forward{}, map[string]forward{}
	b.supervise(ctx, "replicate streams", b.replicate)
	b.supervise(ctx, "fetch the key", g.followKey)
	b.supervise(ctx, "read heartbeats", g.followServers)
	b.supervise(ctx, "read results", g.followResults)
	b.supervise(ctx, "read moves", g.followMoves)
	b.supervise(ctx, "answer room lists", g.answerListings)
	b.jobs.Go(func() { g.probeServers(ctx) })
	b.jobs.Go(func() { totals.logLag(ctx) })
	return g, nil
}

// Close stops following the fleet, and closes the cache.
func (g *Gateway) Close() error {
	g.stop()
	g.bus.jobs.Wait()
	g.bus.conn.Close()
	return g.totals.close()
}

// Leaderboard returns a board of the whole fleet.
func (g *Gateway) Leaderboard(query store.Query) (*store.Leaderboard, error) {
	behind := g.Behind() // Asked first, so that it cannot vouch for results that came after the query.
	board, err := g.totals.current.Load().Leaderboard(query)
	if err == nil {
		board.Behind = behind
	}
	return board, err
}

// Behind reports whether the leaderboards may lack results that are more than a few seconds old.
func (g *Gateway) Behind() bool { return g.totals.behind() }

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
	asked := g.forwards.redirect(hello)
	if to, resumes := asked.GetDestination().(*control.Hello_Resume); resumes {
		return g.servers.findSeat(to.Resume)
	}
	key := g.key.get()
	if key == nil {
		return nil, noServer()
	}
	chosen, to, problem := g.servers.choose(asked, cmp.Or(hello.GetRegion(), g.region))
	if problem != nil {
		return nil, problem
	}
	ticket, err := issueTicket(key, chosen, key.Guest(hello.GetGuest()), to)
	if err != nil {
		return nil, control.Problemf(control.Reason_REASON_MALFORMED, "the destination could not be written: %v", err)
	}
	return &control.Placement{Url: chosen.Socket, SeatTicket: ticket}, nil
}
