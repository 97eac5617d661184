package pace

import "github.com/morula-engine/morula/core"

// BankMs is the most unused time that a player can save up. It is both the
// jitter that an honest client gets away with and all that a cheater can gain.
const BankMs = 300

// bank earns a millisecond of movement for each that passes on the server.
type bank struct {
	stepMs, limitMs  float64
	creditMs, asOfMs float64
}

func newBank(spec core.Spec, nowMs float64) bank {
	// The batch that is due now is not savings, so it comes on top.
	limitMs := BankMs + max(spec.InputMs, spec.BatchMs)
	return bank{stepMs: spec.InputMs, limitMs: limitMs, creditMs: BankMs, asOfMs: nowMs}
}

func (b *bank) spend(nowMs float64, steps int) bool {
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
	// forgiveMs is how long stamps stay in the future before the client's clock
	// is taken to have jumped, as it may when a laptop wakes.
	forgiveMs = 1000
)

// clientClock follows a client's clock, whose zero is unknown, from its stamps.
type clientClock struct {
	set bool
	// offsetMs is the client's clock less the server's, on the quickest trips.
	offsetMs       float64
	lastMs         float64
	wasAhead       bool
	firstAheadAtMs float64
}

// ahead takes in a stamp and reports whether it is in the future.
func (c *clientClock) ahead(nowMs float64, stampMs uint16) bool {
	leadMs := float64(int16(stampMs - uint16(int64(nowMs+c.offsetMs))))
	sinceMs := max(nowMs-c.lastMs, 0)
	c.lastMs = nowMs
	switch {
	case !c.set, leadMs > BankMs && c.wasAhead && nowMs-c.firstAheadAtMs >= forgiveMs:
		c.offsetMs += leadMs
	case leadMs > BankMs:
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
