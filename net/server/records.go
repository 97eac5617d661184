package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/records"
	"github.com/morula-engine/morula/net/internal/room"
)

func (s *Server) openRecords(dir string) (err error) {
	if s.records, err = records.Open(dir, s.log); err != nil {
		return err
	}
	for _, ban := range s.records.Bans() {
		if err := s.bans.Set(banOf(ban)); err != nil {
			s.log.Warn("a saved ban is not in force", "range", ban.Prefix, "error", err)
		}
	}
	if dir != "" {
		s.bans.Keep = func(ban guard.Ban, lifted bool) error {
			return s.records.KeepBan(records.Ban{Prefix: ban.Prefix, Until: ban.Until, Reason: ban.Reason, By: ban.By, Lifted: lifted})
		}
	}
	s.results = promauto.With(s.registry).NewCounterVec(prometheus.CounterOpts{
		Name: "morula_results_total", Help: "Lives and matches for the leaderboards, by whether they were saved or failed.",
	}, []string{"outcome"})
	return nil
}

func banOf(ban records.Ban) guard.Ban {
	return guard.Ban{Prefix: ban.Prefix, Until: ban.Until, Reason: ban.Reason, By: ban.By}
}

// openData opens what can fail, and leaves a server without a data folder nothing to close until it serves.
func (s *Server) openData(config Config) error {
	if config.DataDir == "" && config.Fleet == nil {
		return nil
	}
	if config.DataDir == "" {
		return errors.New("a server in a fleet needs a data folder, where results wait while NATS is away")
	}
	if err := s.openRecords(config.DataDir); err != nil || config.Fleet == nil {
		return err
	}
	if err := s.joinFleet(*config.Fleet); err != nil {
		return errors.Join(err, s.records.Close())
	}
	return nil
}

// closeData comes after the rooms have closed, and reported the lives that were cut short.
func (s *Server) closeData() {
	s.records.Flush()
	if s.fleet != nil {
		s.fleet.Close()
	}
	if err := s.records.Close(); err != nil {
		s.log.Error("the leaderboards were not closed cleanly", "error", err)
	}
}

// report runs on a room's goroutine.
func (s *Server) report(o room.Outcome) {
	if !slices.ContainsFunc(o.Guests, func(guest string) bool { return guest != "" }) {
		return
	}
	result := records.Result{At: time.Now().UTC(), Board: records.Board{Game: o.Game, Mode: o.Mode}, Match: o.Match}
	for i, r := range o.Results {
		result.Players = append(result.Players, records.Player{Guest: o.Guests[i], Name: r.GetName(), Score: r.GetScore(), Bot: r.GetBot()})
	}
	s.records.Save(result, func(err error) {
		outcome := "saved"
		if err != nil {
			outcome = "failed"
		}
		s.results.WithLabelValues(outcome).Inc()
		if s.records.Lasts() {
			o.TellSaved(err != nil)
		}
	})
}

// Reading is cheap, but not so cheap that a flood of it should compete with ticks.
// Once half of the burst is spent each address has only its share, so that one cannot take it all.
const leaderboardsPerSecond, leaderboardBurst, leaderboardSharePerMinute = 100, 200, 60

// leaderboardRoute keeps the cause of a failure, which names a file, from the public.
func leaderboardRoute(store *records.Store, proxies guard.Proxies, log *slog.Logger) http.HandlerFunc {
	seldom, reads := rate.Sometimes{Interval: time.Minute}, rate.NewLimiter(leaderboardsPerSecond, leaderboardBurst)
	shares := guard.NewRate[netip.Prefix](leaderboardSharePerMinute)
	return func(w http.ResponseWriter, r *http.Request) {
		if reads.Tokens() <= leaderboardBurst/2 && !shares.Allow(guard.Network(proxies.Client(r))) || !reads.Allow() {
			w.Header().Set("Retry-After", "1")
			http.Error(w, "the leaderboards are asked for too often", http.StatusTooManyRequests)
			return
		}
		asked := r.URL.Query()
		query := records.Query{Board: records.Board{Game: asked.Get("game"), Mode: asked.Get("mode")}, Guest: asked.Get("guest")}
		switch period := asked.Get("period"); period {
		case "", "all":
		case "week":
			query.Week = time.Now()
		default:
			http.Error(w, fmt.Sprintf("the period is %.32q: it must be all or week", period), http.StatusBadRequest)
			return
		}
		board, err := store.Leaderboard(query)
		if err != nil {
			seldom.Do(func() { log.Error("the leaderboards cannot be read", "error", err) })
			http.Error(w, "the leaderboards cannot be read: the server's log says why", http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(board) // There is nobody to tell if the client has gone.
	}
}
