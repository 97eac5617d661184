package session

import (
	"github.com/morula-engine/morula/net/internal/metric"
)

// Metrics are those of connections. Rooms have their own.
type Metrics struct {
	connections                                       metric.Gauge
	sentBytes, ReceivedBytes, updates, skippedUpdates metric.Counter
	closes                                            *metric.Vector[metric.Counter]
}

// NewMetrics registers them.
func NewMetrics(registry *metric.Registry) Metrics {
	counter := func(name, help string) metric.Counter {
		return registry.Counters("morula_"+name+"_total", help).WithLabelValues()
	}
	return Metrics{
		connections:    registry.Gauges("morula_connections", "Open WebSockets.").WithLabelValues(),
		sentBytes:      counter("sent_bytes", "Bytes sent to clients, with WebSocket headers."),
		ReceivedBytes:  counter("received_bytes", "Bytes of clients' messages."),
		updates:        counter("updates", "State updates sent."),
		skippedUpdates: counter("skipped_updates", "State updates left out for a client that was behind."),
		closes: registry.Counters("morula_closed_connections_total",
			"Connections that ended, by reason.", "reason"),
	}
}
