package room

import (
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/metric"
)

// roomMetrics are the metrics of one of the operator's rooms and all its copies, so
// that players cannot make new series.
type roomMetrics struct {
	tickSeconds, inputSeconds, stepSeconds, captureSeconds, sendSeconds metric.Observer
	lateTicks                                                           lateCounter
	stuckTicks, panics, failures, refusedBatches, recordFailures        metric.Counter
	refusedSpawns, droppedMessages                                      metric.Counter
	refusals, limits                                                    func(reason string) metric.Counter
	history                                                             *history
	rooms, players, moving                                              metric.Gauge
}

// metricVectors holds the metrics of all rooms, by name.
type metricVectors struct {
	of  func(room string) *roomMetrics
	all []interface{ Forget(room string) }
}

// forget removes a room's series, so that opening and closing rooms leaks none.
func (v *metricVectors) forget(room string) {
	for _, vector := range v.all {
		vector.Forget(room)
	}
}

// newMetricVectors registers the metrics, if there is a registry.
func newMetricVectors(registry *metric.Registry) *metricVectors {
	v := new(metricVectors)
	counter := func(name, help string) func(...string) metric.Counter {
		vector := registry.Counters("morula_"+name+"_total", help, roomLabel)
		v.all = append(v.all, vector)
		return vector.WithLabelValues
	}
	gauge := func(name, help string) func(...string) metric.Gauge {
		vector := registry.Gauges("morula_"+name, help, roomLabel)
		v.all = append(v.all, vector)
		return vector.WithLabelValues
	}
	histogram := func(name, help string, labels ...string) func(...string) metric.Observer {
		buckets := []float64{.00005, .00025, .001, .0025, .005, .01, .025, .05, .1, .25}
		vector := registry.Histograms("morula_"+name, help, buckets, labels...)
		v.all = append(v.all, vector)
		return vector.WithLabelValues
	}
	var (
		tick     = histogram("tick_seconds", "Time that a whole tick took.", roomLabel)
		phase    = histogram("tick_phase_seconds", "Time that each phase of a tick took.", roomLabel, "phase")
		late     = counter("late_ticks", "Ticks that ended after the next was due.")
		stuck    = counter("stuck_ticks", "Ticks that ran for seconds.")
		panics   = counter("room_panics", "Panics in rooms.")
		failures = counter("room_failures", "Rooms that were closed for failing.")
		refused  = counter("refused_batches", "Batches of inputs that were not applied.")
		records  = counter("record_failures", "Input logs that could not be written in full.")
		spawns   = counter("refused_spawns", "Spawns that came too fast.")
		refusals = registry.Counters("morula_refused_requests_total",
			"Chat lines and other requests that were refused, by reason.", roomLabel, "reason")
		limits = registry.Counters("morula_limit_hits_total",
			"Times that a bound on a step's work, or on a view, took effect.", roomLabel, "limit")
		dropped = counter("dropped_game_messages", "Messages and saves of a game that broke a limit, or could not be stored.")
		rooms   = gauge("rooms", "Open rooms.")
		players = gauge("players", "People with a seat, held seats included.")
		moving  = gauge("moving_entities", "Entities that can move.")
	)
	v.all = append(v.all, refusals, limits)
	v.of = func(room string) *roomMetrics {
		recent := newHistory(tick(room))
		return &roomMetrics{
			history: recent, refusedSpawns: spawns(room),
			refusals:    func(reason string) metric.Counter { return refusals.WithLabelValues(room, reason) },
			limits:      func(limit string) metric.Counter { return limits.WithLabelValues(room, limit) },
			tickSeconds: recent, inputSeconds: phase(room, "inputs"), stepSeconds: phase(room, "step"),
			captureSeconds: phase(room, "capture"), sendSeconds: phase(room, "send"),
			lateTicks: lateCounter{late(room), recent}, stuckTicks: stuck(room), panics: panics(room), failures: failures(room),
			refusedBatches: refused(room), recordFailures: records(room), droppedMessages: dropped(room),
			rooms: rooms(room), players: players(room), moving: moving(room),
		}
	}
	return v
}

// countLimits adds to the metrics how often the world's bounds have taken effect since the last call.
func (r *Room) countLimits() {
	w := r.run
	if w == nil {
		return
	}
	w.limits, w.limitsBefore = w.limitsBefore, w.limits
	w.limits = append(w.limits[:0], core.LimitCount{Name: "view", Count: w.Frame().OverBudget()})
	if limiter, ok := w.World.Game().(core.Limiter); ok {
		w.limits = limiter.LimitCounts(w.limits)
	}
	for i, limit := range w.limits {
		if i < len(w.limitsBefore) {
			limit.Count -= w.limitsBefore[i].Count
		}
		if limit.Count > 0 {
			r.metrics.limits(limit.Name).Add(float64(limit.Count))
		}
	}
}

// stopwatch times one phase after another.
type stopwatch struct {
	shared *Shared
	last   time.Duration
}

func (s *stopwatch) lap(seconds metric.Observer) {
	now := s.shared.now()
	seconds.Observe((now - s.last).Seconds())
	s.last = now
}
