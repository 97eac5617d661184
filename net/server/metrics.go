package server

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

func newRegistry() *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return registry
}

// traffic holds the metrics of connections. Rooms have their own.
type traffic struct {
	connections                                       prometheus.Gauge
	sentBytes, receivedBytes, updates, skippedUpdates prometheus.Counter
	closes                                            *prometheus.CounterVec
}

func newTraffic(registry prometheus.Registerer) traffic {
	factory := promauto.With(registry)
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: "morula_" + name + "_total", Help: help})
	}
	return traffic{
		connections:    factory.NewGauge(prometheus.GaugeOpts{Name: "morula_connections", Help: "Open WebSockets."}),
		sentBytes:      counter("sent_bytes", "Bytes sent to clients, with WebSocket headers."),
		receivedBytes:  counter("received_bytes", "Bytes of clients' messages."),
		updates:        counter("updates", "State updates sent."),
		skippedUpdates: counter("skipped_updates", "State updates left out for a client that was behind."),
		closes: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "morula_closed_connections_total", Help: "Connections that ended, by reason.",
		}, []string{"reason"}),
	}
}
