package bench

import (
	"fmt"
	"math"
	"sync/atomic"
	"time"
)

// LoadReport says how well a server served a load test. Rates are for one player, on average.
type LoadReport struct {
	// Connected is how many players joined, and Dropped how many of them were lost before the end.
	Connected int `json:"connected"`
	Dropped   int `json:"dropped"`
	// Resumed counts the times that a player got their seat back after losing the connection, as at a restart.
	Resumed int `json:"resumed"`
	// UpdatesPerSecond counts state updates.
	UpdatesPerSecond float64 `json:"updates_per_second"`
	// LatePercent is the share of updates that came more than 1.5 send periods after the one before.
	LatePercent float64 `json:"late_percent"`
	// P99GapMs is the time that 99% of the gaps between updates stay within.
	P99GapMs float64 `json:"p99_gap_ms"`
	// MaxGapMs is the longest that any player waited between two updates, across a resume too.
	MaxGapMs float64 `json:"max_gap_ms"`
	// BytesPerSecond counts the payloads of all messages received.
	BytesPerSecond float64 `json:"bytes_per_second"`
}

// String returns the report as a table.
func (r LoadReport) String() string {
	return fmt.Sprintf(`connected           %d
dropped             %d
resumed             %d
updates_per_second  %.2f
late_percent        %.2f
p99_gap_ms          %.1f
max_gap_ms          %.1f
bytes_per_second    %.0f
`, r.Connected, r.Dropped, r.Resumed, r.UpdatesPerSecond, r.LatePercent, r.P99GapMs, r.MaxGapMs, r.BytesPerSecond)
}

const (
	gapBucketsPerMs = 10
	maxGapMs        = 10_000
)

// loadMeter adds up what all players receive while it is running.
type loadMeter struct {
	running              atomic.Bool
	updates, bytes, late atomic.Int64
	resumes              atomic.Int64
	// longestGap is in buckets, but has no upper bound.
	longestGap atomic.Int64
	gaps       [maxGapMs*gapBucketsPerMs + 1]atomic.Int64
}

func isLate(gapMs, sendMs float64) bool { return gapMs > 1.5*sendMs }

func (m *loadMeter) addBytes(n int) {
	if m.running.Load() {
		m.bytes.Add(int64(n))
	}
}

func (m *loadMeter) addUpdate() {
	if m.running.Load() {
		m.updates.Add(1)
	}
}

func (m *loadMeter) addGap(gapMs, sendMs float64) {
	if m.running.Load() {
		m.gaps[int(math.Ceil(min(gapMs, maxGapMs)*gapBucketsPerMs))].Add(1)
		buckets := int64(math.Ceil(gapMs * gapBucketsPerMs))
		for longest := m.longestGap.Load(); buckets > longest && !m.longestGap.CompareAndSwap(longest, buckets); {
			longest = m.longestGap.Load()
		}
		if isLate(gapMs, sendMs) {
			m.late.Add(1)
		}
	}
}

func (m *loadMeter) report(connected, dropped int, played time.Duration) LoadReport {
	report := LoadReport{Connected: connected, Dropped: dropped, Resumed: int(m.resumes.Load()), MaxGapMs: float64(m.longestGap.Load()) / gapBucketsPerMs}
	if playerSeconds := float64(connected) * played.Seconds(); playerSeconds > 0 {
		report.UpdatesPerSecond = float64(m.updates.Load()) / playerSeconds
		report.BytesPerSecond = float64(m.bytes.Load()) / playerSeconds
	}
	var gaps int64
	for i := range m.gaps {
		gaps += m.gaps[i].Load()
	}
	if gaps > 0 {
		report.LatePercent = 100 * float64(m.late.Load()) / float64(gaps)
		bucket := 0
		for within := m.gaps[0].Load(); 100*within < 99*gaps; within += m.gaps[bucket].Load() {
			bucket++
		}
		report.P99GapMs = float64(bucket) / gapBucketsPerMs
	}
	return report
}
