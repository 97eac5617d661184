package pace

import "github.com/morula-engine/morula/core"

// MaxBudgetMs is the most unused movement time that a player can accumulate. It is how much
// jitter an honest client can have without a refusal, and the most that a cheater can gain.
const MaxBudgetMs = 300

// moveBudget is a token bucket of movement time, which refills at the rate of the server's clock.
type moveBudget struct {
	stepMs, limitMs  float64
	creditMs, asOfMs float64
}

func newMoveBudget(spec core.Spec, nowMs float64) moveBudget {
	// The limit allows for the batch that is due now, on top of the accumulated time.
	limitMs := MaxBudgetMs + max(spec.InputMs, spec.BatchMs)
	return moveBudget{stepMs: spec.InputMs, limitMs: limitMs, creditMs: MaxBudgetMs, asOfMs: nowMs}
}

func (b *moveBudget) spend(nowMs float64, steps int) bool {
	if nowMs > b.asOfMs {
		b.creditMs, b.asOfMs = min(b.creditMs+nowMs-b.asOfMs, b.limitMs), nowMs
	}
	costMs := float64(steps) * b.stepMs
	if costMs > b.creditMs {
		return false
	}
	b.creditMs -= costMs
	return true
}

const (
	// driftShare is how much faster than the server's a clock may run unnoticed.
	driftShare = 0.01
	// resyncMs is how long a client's timestamps must stay in the future before its clock
	// is assumed to have jumped, as it may when a laptop wakes.
	resyncMs = 1000
)

// clientClock estimates the offset of a client's clock from the timestamps of its batches.
type clientClock struct {
	set bool
	// offsetMs is the client's clock less the server's, on the quickest trips.
	offsetMs       float64
	lastMs         float64
	wasAhead       bool
	firstAheadAtMs float64
}

// ahead updates the estimate with a timestamp, and reports whether that is in the future.
func (c *clientClock) ahead(nowMs float64, stampMs uint16) bool {
	leadMs := float64(int16(stampMs - uint16(int64(nowMs+c.offsetMs))))
	sinceMs := max(nowMs-c.lastMs, 0)
	c.lastMs = nowMs
	switch {
	case !c.set, leadMs > MaxBudgetMs && c.wasAhead && nowMs-c.firstAheadAtMs >= resyncMs:
		c.offsetMs += leadMs
	case leadMs > MaxBudgetMs:
		if !c.wasAhead {
			c.wasAhead, c.firstAheadAtMs = true, nowMs
		}
		return true
	default:
		c.offsetMs += max(0, min(leadMs, sinceMs*driftShare))
	}
	c.set, c.wasAhead = true, false
	return false
}
