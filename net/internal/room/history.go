package room

import (
	"sync"
	"time"

	"github.com/morula-engine/morula/net/internal/metric"
)

// Second sums up the ticks of one second.
type Second struct {
	Ticks   int     `json:"ticks,omitzero"`
	Late    int     `json:"late,omitzero"`
	TotalMs float64 `json:"totalMs,omitzero"`
	WorstMs float64 `json:"worstMs,omitzero"`
}

// history keeps the last minutes' tick times on their way to a histogram, for those who run no Prometheus.
type history struct {
	histogram metric.Observer
	start     time.Time

	mu sync.Mutex
	// seconds is a ring with one place more, for the second that is under way: the newest.
	seconds [HistorySeconds + 1]Second
	newest  int64
}

func newHistory(histogram metric.Observer) *history {
	return &history{histogram: histogram, start: time.Now()}
}

// current clears the seconds that have passed, and returns this one. The caller holds mu.
func (h *history) current() *Second {
	const size = int64(len(h.seconds))
	now := int64(time.Since(h.start) / time.Second)
	for passed := max(h.newest, now-size) + 1; passed <= now; passed++ {
		h.seconds[passed%size] = Second{}
	}
	h.newest = now
	return &h.seconds[now%size]
}

func (h *history) Observe(seconds float64) {
	h.histogram.Observe(seconds)
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.current()
	s.Ticks, s.TotalMs, s.WorstMs = s.Ticks+1, s.TotalMs+seconds*1000, max(s.WorstMs, seconds*1000)
}

// last returns so many whole seconds, oldest first.
func (h *history) last(count int) []Second {
	const size = int64(len(h.seconds))
	h.mu.Lock()
	defer h.mu.Unlock()
	h.current()
	seconds := make([]Second, min(count, HistorySeconds))
	for i := range seconds {
		seconds[i] = h.seconds[(h.newest+size-int64(len(seconds)-i))%size]
	}
	return seconds
}

// lateCounter counts late ticks in a history too.
type lateCounter struct {
	metric.Counter
	history *history
}

func (c lateCounter) Inc() {
	c.Counter.Inc()
	c.history.mu.Lock()
	defer c.history.mu.Unlock()
	c.history.current().Late++
}

// Sum adds seconds up.
func Sum(seconds []Second) (sum Second) {
	for _, s := range seconds {
		sum = Second{sum.Ticks + s.Ticks, sum.Late + s.Late, sum.TotalMs + s.TotalMs, max(sum.WorstMs, s.WorstMs)}
	}
	return sum
}

// MeanMs is the mean time of a tick, or 0 if there was none.
func (s Second) MeanMs() float64 { return s.TotalMs / float64(max(s.Ticks, 1)) }
