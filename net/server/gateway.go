package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/metric"
	"github.com/morula-engine/morula/net/internal/transport/lag"
	"github.com/morula-engine/morula/net/store"
	"github.com/morula-engine/morula/net/web"
)

// Placer is a gateway's view of a cluster of game servers. Its methods are called from any goroutine.
type Placer interface {
	// Place chooses a server for a hello, and gives the ticket that the server's Cluster admits.
	Place(*control.Hello) (*control.Placement, *control.Problem)
	// Directory returns a page, from 1, of the cluster's rooms.
	Directory(page int) *control.Directory
	// Leaderboard returns a board of the whole cluster, and Behind reports whether it may lack results.
	Leaderboard(store.Query) (*store.Leaderboard, error)
	Behind() bool
	// Servers counts the game servers that take new players.
	Servers() int
}

// GatewayConfig describes a gateway. All but Placer and Games may be left out.
type GatewayConfig struct {
	// Placer is for the caller to close, after Serve.
	Placer Placer
	// Games are those whose clients it serves.
	Games  []core.Definition
	Access Access
	// Site and SkinDir should hold what the game servers' do.
	Site    Site
	SkinDir string
	// Logger is slog.Default() if nil.
	Logger *slog.Logger
}

// Gateway is a cluster's public address. It serves the browser client, the list of rooms and the
// leaderboards, and sends each player to a game server. Any number may run side by side.
type Gateway struct {
	site       *site
	games      []core.Definition
	placer     Placer
	placements *metric.Vector[metric.Counter]
	// serving is held for reading by each placement, which outlives the HTTP server's own count of requests.
	serving sync.RWMutex
}

// NewGateway checks a config and returns its gateway, which does nothing until Serve.
func NewGateway(config GatewayConfig) (_ *Gateway, err error) {
	if config.Placer == nil {
		return nil, errors.New("a gateway needs a Placer")
	}
	g := &Gateway{games: config.Games, placer: config.Placer}
	if g.site, err = newSite(config.Access, config.Site, config.SkinDir, cmp.Or(config.Logger, slog.Default())); err != nil {
		return nil, err
	}
	g.placements = g.site.registry.Counters("morula_placements_total",
		"Hellos that were answered, by outcome: placed, or the reason for refusing.", "outcome")
	g.site.registry.GaugeFunc("morula_fleet_servers", "Game servers that are listed and not draining.",
		func() float64 { return float64(g.placer.Servers()) })
	g.site.registry.GaugeFunc("morula_leaderboards_behind", "1 while the leaderboards may lack results, and otherwise 0.",
		func() float64 {
			if g.placer.Behind() {
				return 1
			}
			return 0
		})
	return g, nil
}

// SetSite replaces the config's Site, unless it is bad.
func (g *Gateway) SetSite(site Site) error {
	loaded, err := loadBranding(site)
	if err == nil {
		g.site.branding.Store(loaded)
	}
	return err
}

// Serve serves players on public, and /metrics with no password on metrics unless that
// is nil. It returns nil when ctx ends, or the error of a listener that fails. Call it once.
func (g *Gateway) Serve(ctx context.Context, public, metrics net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	var listening sync.WaitGroup
	var metricsErr error
	if metrics != nil {
		routes := http.NewServeMux()
		routes.Handle("GET /metrics", g.site.registry)
		listening.Go(func() {
			defer stop()
			metricsErr = serveHTTP(ctx, metrics, g.site.Log, 0, g.site.stopTimeout, routes)
		})
	}
	err := g.site.serve(ctx, public, lag.Profile{}, g.handler(ctx))
	stop()
	listening.Wait()
	g.serving.Lock()
	defer g.serving.Unlock()
	return errors.Join(err, metricsErr)
}

func (g *Gateway) handler(ctx context.Context) http.Handler {
	g.site.addClientRoutes(func(name string) fs.FS {
		if i := slices.IndexFunc(g.games, func(game core.Definition) bool { return game.Name == name }); i >= 0 {
			return g.games[i].Client
		}
		return nil
	})
	routes := g.site.routes
	g.site.addPublicData("/api/rooms", g.listRooms)
	g.site.addPublicData("/api/leaderboard", leaderboardRoute(g.placer, g.site.Proxies, g.site.Log))
	routes.HandleFunc("GET /ws", func(w http.ResponseWriter, r *http.Request) { g.receiveHello(ctx, w, r) })
	addHealth(routes, func() string {
		if g.placer.Servers() == 0 {
			return "no game server is listed"
		}
		return ""
	})
	// Servers come and go while a page is open, so its policy cannot name them.
	return g.site.Limit(browserSafe(strings.Replace(web.ContentSecurityPolicy, "connect-src 'self'", "connect-src 'self' ws: wss:", 1), routes))
}

func (g *Gateway) listRooms(w http.ResponseWriter, r *http.Request) {
	asked := cmp.Or(r.URL.Query().Get("page"), "1")
	if page, err := strconv.Atoi(asked); err == nil && page >= 1 {
		writeDirectory(w, g.placer.Directory(page))
	} else {
		http.Error(w, fmt.Sprintf("the page is %.32q: it must be a number from 1", asked), http.StatusBadRequest)
	}
}
