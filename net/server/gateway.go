package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/fleet"
	"github.com/morula-engine/morula/net/internal/lag"
	"github.com/morula-engine/morula/net/internal/records"
	"github.com/morula-engine/morula/net/web"
)

// GatewayConfig describes a gateway. All but NATS and Games may be left out.
type GatewayConfig struct {
	NATS NATS
	// Games are those whose clients it serves.
	Games []core.Definition
	// Region is where it looks first for a player who names none.
	Region string
	Access Access
	// CacheDir keeps the leaderboards, which are otherwise in memory and worked out again at each start. It may be deleted.
	CacheDir string
	// SkinDir should hold what the game servers' does.
	SkinDir string
	// Logger is slog.Default() if nil.
	Logger *slog.Logger
}

// Gateway is a fleet's front door. It serves the browser client, the list of rooms and the
// leaderboards, and sends each player to a game server. Any number may run side by side.
type Gateway struct {
	*door
	games      []core.Definition
	skins      skins
	records    *records.Store
	fleet      *fleet.Gateway
	registry   *prometheus.Registry
	placements *prometheus.CounterVec
	// serving is held for reading by each placement, which outlives the HTTP server's own count of requests.
	serving sync.RWMutex
}

// NewGateway checks a config, and follows the fleet until Serve returns.
func NewGateway(config GatewayConfig) (*Gateway, error) {
	g := &Gateway{games: config.Games, registry: newRegistry()}
	var err error
	if g.door, err = newDoor(config.Access, cmp.Or(config.Logger, slog.Default()), g.registry); err != nil {
		return nil, err
	}
	if g.skins, err = loadSkins(config.SkinDir, g.log); err != nil {
		return nil, err
	}
	if g.records, err = records.Open(config.CacheDir, g.log); err != nil {
		return nil, err
	}
	if g.fleet, err = fleet.NewGateway(fleet.GatewayConfig{Access: config.NATS.access(), Region: config.Region, Store: g.records, Logger: g.log}); err != nil {
		return nil, errors.Join(err, g.records.Close())
	}
	metrics := promauto.With(g.registry)
	g.placements = metrics.NewCounterVec(prometheus.CounterOpts{
		Name: "morula_placements_total", Help: "Hellos that were answered, by outcome: placed, or the reason for refusing.",
	}, []string{"outcome"})
	metrics.NewGaugeFunc(prometheus.GaugeOpts{Name: "morula_fleet_servers", Help: "Game servers that are listed and not draining."},
		func() float64 { return float64(g.fleet.Servers()) })
	return g, nil
}

// Serve serves players on public, and /metrics with no password on metrics unless that
// is nil. It returns nil when ctx ends, or the error of a listener that fails. Call it once.
func (g *Gateway) Serve(ctx context.Context, public, metrics net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	var listening sync.WaitGroup
	var metricsErr error
	if metrics != nil {
		routes := http.NewServeMux()
		routes.Handle("GET /metrics", promhttp.HandlerFor(g.registry, promhttp.HandlerOpts{}))
		listening.Go(func() {
			defer stop()
			metricsErr = serveHTTP(ctx, metrics, g.log, 0, routes)
		})
	}
	err := g.serve(ctx, public, lag.Profile{}, g.routes(ctx))
	stop()
	listening.Wait()
	g.serving.Lock()
	defer g.serving.Unlock()
	g.fleet.Close()
	return errors.Join(err, metricsErr, g.records.Close())
}

func (g *Gateway) routes(ctx context.Context) http.Handler {
	routes := clientRoutes(g.games, g.skins)
	routes.HandleFunc("GET /api/rooms", g.listRooms)
	routes.Handle("GET /api/leaderboard", leaderboardRoute(g.records, g.proxies, g.log))
	routes.HandleFunc("GET /ws", func(w http.ResponseWriter, r *http.Request) { g.receiveHello(ctx, w, r) })
	addHealth(routes, func() string {
		if g.fleet.Servers() == 0 {
			return "no game server is listed"
		}
		return ""
	})
	// Servers come and go while a page is open, so its policy cannot name them.
	return browserSafe(strings.Replace(web.ContentSecurityPolicy, "connect-src 'self'", "connect-src 'self' ws: wss:", 1), routes)
}

func (g *Gateway) listRooms(w http.ResponseWriter, r *http.Request) {
	asked := cmp.Or(r.URL.Query().Get("page"), "1")
	if page, err := strconv.Atoi(asked); err == nil && page >= 1 {
		writeDirectory(w, g.fleet.Directory(page))
	} else {
		http.Error(w, fmt.Sprintf("the page is %.32q: it must be a number from 1", asked), http.StatusBadRequest)
	}
}
