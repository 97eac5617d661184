package metric

import (
	"slices"
	"strings"
	"sync"

	"github.com/VictoriaMetrics/metrics"
)

type labelValues [2]string

// Vector is a metric that has a series for each combination of its labels' values.
type Vector[M any] struct {
	set    *metrics.Set
	name   string
	labels []string
	create func(set *metrics.Set, series string) M

	mu     sync.RWMutex
	series map[labelValues]M
}

func newVector[M any](r *Registry, name, help string, labels []string, create func(*metrics.Set, string) M) *Vector[M] {
	return &Vector[M]{set: r.register(name, help), name: name, labels: labels, create: create, series: map[labelValues]M{}}
}

// WithLabelValues returns a series, given a value for each label. It allocates only if the series is new.
func (v *Vector[M]) WithLabelValues(values ...string) M {
	var key labelValues
	copy(key[:], values)
	v.mu.RLock()
	series, exists := v.series[key]
	v.mu.RUnlock()
	if exists {
		return series
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if series, exists = v.series[key]; !exists {
		series = v.create(v.set, v.seriesName(key))
		v.series[key] = series
	}
	return series
}

// Forget removes every series whose first label has this value.
func (v *Vector[M]) Forget(value string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for key := range v.series {
		if key[0] == value {
			v.set.UnregisterMetric(v.seriesName(key))
			delete(v.series, key)
		}
	}
}

// labelEscaper has the text format's only three escapes, which are fewer than those of %q.
var labelEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func (v *Vector[M]) seriesName(values labelValues) string {
	if len(v.labels) == 0 {
		return v.name
	}
	pairs := make([]string, len(v.labels))
	for i, label := range v.labels {
		pairs[i] = label + `="` + labelEscaper.Replace(values[i]) + `"`
	}
	slices.Sort(pairs)
	return v.name + "{" + strings.Join(pairs, ",") + "}"
}
