package server

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/store"
)

// Reading is cheap, but not so cheap that a flood of it should compete with ticks.
// Once half of the burst is spent each address has only its share, so that one cannot take it all.
const leaderboardsPerSecond, leaderboardBurst, leaderboardSharePerMinute = 100, 200, 60

// leaderboardRoute keeps the cause of a failure, which names a file, from the public.
func leaderboardRoute(results leaderboards, proxies guard.Proxies, log *slog.Logger) http.HandlerFunc {
	seldom, reads := rate.Sometimes{Interval: time.Minute}, rate.NewLimiter(leaderboardsPerSecond, leaderboardBurst)
	shares := guard.NewRate[netip.Prefix](leaderboardSharePerMinute)
	return func(w http.ResponseWriter, r *http.Request) {
		if reads.Tokens() <= leaderboardBurst/2 && !shares.Allow(guard.Network(proxies.Client(r))) || !reads.Allow() {
			w.Header().Set("Retry-After", "1")
			http.Error(w, "the leaderboards are asked for too often", http.StatusTooManyRequests)
			return
		}
		asked := r.URL.Query()
		query := store.Query{Board: store.Board{Game: asked.Get("game"), Mode: asked.Get("mode"), Rules: asked.Get("rules")}, Guest: asked.Get("guest")}
		if account := asked.Get("account"); account != "" {
			query.Guest = store.AccountID(account)
		}
		switch period := asked.Get("period"); period {
		case "", "all":
		case "week":
			query.Week = time.Now()
		default:
			http.Error(w, fmt.Sprintf("the period is %.32q: it must be all or week", period), http.StatusBadRequest)
			return
		}
		board, err := results.Leaderboard(query)
		if err != nil {
			seldom.Do(func() { log.Error("the leaderboards cannot be read", "error", err) })
			http.Error(w, "the leaderboards cannot be read: the server's log says why", http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(board) // There is nobody to tell if the client has gone.
	}
}

// leaderboards is a server's store, or a gateway's Placer.
type leaderboards interface {
	Leaderboard(store.Query) (*store.Leaderboard, error)
}
