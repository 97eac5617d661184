package room

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// meters are the metrics of one of the operator's rooms and all its copies, so
// that players cannot make new series.
type meters struct {
	tickSeconds, inputSeconds, stepSeconds, captureSeconds, sendSeconds     prometheus.Observer
	lateTicks, stuckTicks, panics, failures, refusedBatches, recordFailures prometheus.Counter
	refusedSpawns                                                           prometheus.Counter
	refusals                                                                *prometheus.CounterVec
	history                                                                 *history
	rooms, players, moving                                                  prometheus.Gauge
}

// newMeters registers the metrics, if there is a registry, and returns a source of each room's.
func newMeters(registry prometheus.Registerer) func(room string) meters {
	factory, labels := promauto.With(registry), []string{roomLabel}
	counter := func(name, help string) func(...string) prometheus.Counter {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: "morula_" + name + "_total", Help: help}, labels).WithLabelValues
	}
	gauge := func(name, help string) func(...string) prometheus.Gauge {
		return factory.NewGaugeVec(prometheus.GaugeOpts{Name: "morula_" + name, Help: help}, labels).WithLabelValues
	}
	histogram := func(name, help string, labels ...string) func(...string) prometheus.Observer {
		buckets := []float64{.00005, .00025, .001, .0025, .005, .01, .025, .05, .1, .25}
		return factory.NewHistogramVec(prometheus.HistogramOpts{Name: "morula_" + name, Help: help, Buckets: buckets}, labels).WithLabelValues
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
		refusals = factory.NewCounterVec(prometheus.CounterOpts{
			Name: "morula_refused_requests_total", Help: "Chat lines and other requests that were refused, by reason.",
		}, []string{roomLabel, "reason"})
		rooms   = gauge("rooms", "Open rooms.")
		players = gauge("players", "People with a seat, held seats included.")
		moving  = gauge("moving_entities", "Cells and other entities that can move.")
	)
	return func(room string) meters {
		recent := newHistory(tick(room))
		return meters{
			history: recent, refusedSpawns: spawns(room), refusals: refusals.MustCurryWith(prometheus.Labels{roomLabel: room}),
			tickSeconds: recent, inputSeconds: phase(room, "inputs"), stepSeconds: phase(room, "step"),
			captureSeconds: phase(room, "capture"), sendSeconds: phase(room, "send"),
			lateTicks: lateCounter{late(room), recent}, stuckTicks: stuck(room), panics: panics(room), failures: failures(room),
			refusedBatches: refused(room), recordFailures: records(room),
			rooms: rooms(room), players: players(room), moving: moving(room),
		}
	}
}

// stopwatch times one phase after another.
type stopwatch struct {
	hub  *Hub
	last time.Duration
}

func (s *stopwatch) lap(seconds prometheus.Observer) {
	now := s.hub.now()
	seconds.Observe((now - s.last).Seconds())
	s.last = now
}
