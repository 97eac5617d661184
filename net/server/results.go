package server

import (
	"slices"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/metric"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/store"
)

func newResultsMetric(registry *metric.Registry) *metric.Vector[metric.Counter] {
	return registry.Counters("morula_results_total",
		"Lives and matches for the leaderboards, by whether they were saved or failed.", "outcome")
}

// report passes an outcome to the hooks and the store. It runs on a room's goroutine.
func (s *Server) report(o room.Outcome) {
	result := resultOf(o)
	s.hooks.reported(o, result)
	s.postOutcome(o, result)
	s.saveResult(o, result)
}

func resultOf(o room.Outcome) store.Result {
	result := store.Result{At: time.Now().UTC(), Board: store.Board{Game: o.Game, Mode: o.Mode}, Match: o.Match, CutShort: o.CutShort}
	if o.Match {
		result.Started = o.Started.UTC()
	}
	for i, r := range o.Results {
		result.Players = append(result.Players, store.Player{
			Guest: o.Guests[i], Name: r.GetName(), Score: r.GetScore(), Bot: r.GetBot(), Agent: r.GetAgent(), Team: core.Team(r.GetTeam()), Life: o.Lives[i],
		})
	}
	return result
}

func (s *Server) saveResult(o room.Outcome, result store.Result) {
	if !slices.ContainsFunc(o.Guests, func(guest string) bool { return guest != "" }) {
		return
	}
	if result.Rules, result.Variant = describeRules(o.Template, o.Changes); o.Unlisted { // Its name is the way in.
		result.Room = ""
	}
	s.store.Save(result, func(err error) {
		outcome := "saved"
		if err != nil {
			outcome = "failed"
		}
		s.results.WithLabelValues(outcome).Inc()
		if s.store.Durable() {
			o.TellSaved(err != nil)
		}
	})
}
