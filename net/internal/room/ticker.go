package room

import (
	"math"
	"time"
)

// ticker schedules something at a fixed rate. Like every time in this
// package, due is counted from the start of the server.
type ticker struct{ every, due time.Duration }

// newTicker returns a ticker that is due at the given share of each period, first after now.
func newTicker(every time.Duration, phase float64, now time.Duration) ticker {
	due := now - now%every + time.Duration(phase*float64(every))
	if due <= now {
		due += every
	}
	return ticker{every, due}
}

// take reports whether the ticker is due, and if so moves on to the next time. Times
// that were missed altogether are dropped, and the phase is kept.
func (t *ticker) take(now time.Duration) bool {
	if now < t.due {
		return false
	}
	t.due = now - (now-t.due)%t.every + t.every
	return true
}

// phaseOf spreads rooms over the period. Multiples of the golden ratio leave
// nearly even gaps however many rooms there are.
func phaseOf(serial uint64) float64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	return float64(serial*goldenRatio>>11) / (1 << 53)
}

// tickPhases is how many times in a period the server wakes for its rooms' ticks. Waking costs
// as much as a few players do, so rooms that would be close together go one after another.
const tickPhases = 8

func tickPhaseOf(serial uint64) float64 { return math.Floor(phaseOf(serial)*tickPhases) / tickPhases }

func fromMs(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func toMs(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
