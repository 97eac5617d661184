package room

import "time"

// beat is something that a room does at a fixed rate. Like every time in this
// package, due is counted from the start of the hub.
type beat struct{ every, due time.Duration }

// newBeat returns a beat that falls at the given share of each period, first after now.
func newBeat(every time.Duration, phase float64, now time.Duration) beat {
	due := now - now%every + time.Duration(phase*float64(every))
	if due <= now {
		due += every
	}
	return beat{every, due}
}

// take reports whether the beat is due, and if so moves on to the next. Beats
// that were missed altogether are dropped, and the phase is kept.
func (b *beat) take(now time.Duration) bool {
	if now < b.due {
		return false
	}
	b.due = now - (now-b.due)%b.every + b.every
	return true
}

// phaseOf spreads rooms over the period. Multiples of the golden ratio leave
// nearly even gaps however many rooms there are.
func phaseOf(serial uint64) float64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	return float64(serial*goldenRatio>>11) / (1 << 53)
}

func fromMs(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func toMs(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
