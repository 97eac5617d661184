package lag

import (
	"cmp"
	"time"

	"github.com/morula-engine/morula/core"
)

// reorderHold is the most that a reordered datagram is held back: a few send periods.
const reorderHold = 120 * time.Millisecond

// Link is one direction of a network. It reads no clock: times count from any
// start, and the times of sending must not go back.
type Link struct {
	profile     Profile
	random      core.Rand
	stalls      core.Rand // apart, so that the stalls do not depend on the traffic
	stallStart  time.Duration
	lastArrival time.Duration
}

// NewLink returns a link with this profile. Links with different stream numbers have independent faults.
func NewLink(p Profile, stream uint64) *Link {
	p.StallEvery = cmp.Or(p.StallEvery, defaultStallEvery)
	l := &Link{profile: p, random: core.NewRand(p.Seed, 2*stream), stalls: core.NewRand(p.Seed, 2*stream+1)}
	l.stallStart = l.timeToNextStall()
	return l
}

// Stream returns when bytes sent at a given time arrive. They keep their order.
func (l *Link) Stream(sent time.Duration) time.Duration {
	l.lastArrival = max(l.lastArrival, l.arrival(sent))
	return l.lastArrival
}

// Datagram returns when each copy of a datagram arrives: none, one or two.
func (l *Link) Datagram(sent time.Duration) (arrivals [2]time.Duration, copies int) {
	if l.happens(l.profile.Loss) {
		return arrivals, 0
	}
	copies = 1
	if l.happens(l.profile.Duplicate) {
		copies = 2
	}
	for i := range copies {
		arrivals[i] = l.arrival(sent)
		if l.happens(l.profile.Reorder) {
			arrivals[i] += upTo(&l.random, reorderHold)
		}
	}
	return arrivals, copies
}

func (l *Link) arrival(sent time.Duration) time.Duration {
	if stall := l.profile.Stall; stall > 0 {
		for l.stallStart+stall <= sent {
			l.stallStart += stall + l.timeToNextStall()
		}
		if sent >= l.stallStart {
			sent = l.stallStart + stall
		}
	}
	return sent + (l.profile.Delay+upTo(&l.random, l.profile.Jitter))/2
}

// timeToNextStall returns the time from one stall to the next. It is at least a
// millisecond, so that catching up after a long silence takes few turns.
func (l *Link) timeToNextStall() time.Duration {
	every := l.profile.StallEvery
	return max(every/2+upTo(&l.stalls, every), time.Millisecond)
}

func (l *Link) happens(chance float64) bool { return share(&l.random) < chance }

func upTo(r *core.Rand, limit time.Duration) time.Duration {
	return time.Duration(share(r) * float64(limit))
}

// share returns a number from 0 to just under 1.
func share(r *core.Rand) float64 { return float64(r.Uint64()>>11) / (1 << 53) }
