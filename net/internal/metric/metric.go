// Package metric holds a server's metrics, and serves them in Prometheus's text format.
//
// It adds labels and help texts to VictoriaMetrics/metrics. Prometheus's own client imports
// expvar, which would publish the command line on an embedding program's http.DefaultServeMux.
package metric

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/VictoriaMetrics/metrics"
)

// Registry is the metrics of one server or gateway. Metrics made on a nil Registry work, but are not served.
type Registry struct {
	set *metrics.Set
	// help has the text of each metric, by name.
	help sync.Map
}

// NewRegistry returns an empty registry.
func NewRegistry() *Registry { return &Registry{set: metrics.NewSet()} }

// ServeHTTP answers with the registry's metrics, and those of the Go runtime and the process.
func (r *Registry) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	_, _ = io.WriteString(w, r.Text()) // There is nobody to tell if the client has gone.
	metrics.WriteProcessMetrics(w)
	metrics.WriteFDMetrics(w)
}

// Text returns the registry's own metrics.
func (r *Registry) Text() string {
	metrics.ExposeMetadata(true)
	var raw bytes.Buffer
	r.set.WritePrometheus(&raw)
	var text strings.Builder
	for line := range strings.Lines(raw.String()) {
		// The library leaves its HELP lines empty.
		if name, isHelp := strings.CutPrefix(line, "# HELP "); isHelp {
			help, _ := r.help.Load(strings.TrimSpace(name))
			line = strings.TrimSpace(line) + " " + help.(string) + "\n"
		}
		text.WriteString(line)
	}
	return text.String()
}

// Counter only goes up.
type Counter struct{ value *metrics.Counter }

// Inc adds one.
func (c Counter) Inc() { c.value.Inc() }

// Add adds a whole number.
func (c Counter) Add(count float64) { c.value.AddInt64(int64(count)) }

// Get returns the count.
func (c Counter) Get() uint64 { return c.value.Get() }

// Gauge goes up and down.
type Gauge struct{ *metrics.Gauge }

// Sub subtracts.
func (g Gauge) Sub(amount float64) { g.Add(-amount) }

// Observer takes measurements.
type Observer interface{ Observe(value float64) }

type histogram struct{ *metrics.PrometheusHistogram }

func (h histogram) Observe(value float64) { h.Update(value) }

// Counters registers a counter with at most two labels.
func (r *Registry) Counters(name, help string, labels ...string) *Vector[Counter] {
	return newVector(r, name, help, labels, func(set *metrics.Set, series string) Counter { return Counter{set.NewCounter(series)} })
}

// Gauges registers a gauge with at most two labels.
func (r *Registry) Gauges(name, help string, labels ...string) *Vector[Gauge] {
	return newVector(r, name, help, labels, func(set *metrics.Set, series string) Gauge { return Gauge{set.NewGauge(series, nil)} })
}

// Histograms registers a histogram with at most two labels.
func (r *Registry) Histograms(name, help string, buckets []float64, labels ...string) *Vector[Observer] {
	return newVector(r, name, help, labels, func(set *metrics.Set, series string) Observer {
		return histogram{set.NewPrometheusHistogramExt(series, buckets)}
	})
}

// GaugeFunc registers a gauge that is read when the metrics are served.
func (r *Registry) GaugeFunc(name, help string, read func() float64) {
	r.register(name, help).NewGauge(name, read)
}

func (r *Registry) register(name, help string) *metrics.Set {
	if r == nil {
		return metrics.NewSet()
	}
	r.help.Store(name, help)
	return r.set
}
