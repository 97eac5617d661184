package udp

import "slices"

const (
	// lossWeight is the share of the estimate of loss that each state has.
	lossWeight = 1.0 / 64
	// Past maxHopefulLoss, only an acknowledged state is a base.
	maxHopefulLoss = 0.125
)

// acks is what a client has reported: its newest state, and a bit for that and each one before that it had.
type acks struct {
	newest   uint32
	received uint64
}

func (a *acks) add(state uint32) {
	if after(state, a.newest) {
		a.newest, a.received = state, a.received<<(state-a.newest)|1
	}
}

// bases chooses the state from which each new one is a difference.
//
// Whatever has come into view since its base is repeated in a state, so the base's age decides the bytes.
// While little is lost and acknowledgements are on time, the base is one state newer than a round trip can confirm. If that one is
// lost, so is the one state that follows from it, and no more.
type bases struct {
	// sure is the newest state that the client has, or is sure to get.
	sure uint32
	// newest is the newest that has been a base. The client drops those before a base that it has used.
	newest uint32
	of     [maxAge + 1]uint32 // by number
	// lags has, for the last few states, how far behind each the newest acknowledged one was.
	lags [16]uint8
	// judged is the last state that counts in loss.
	judged uint32
	loss   float32
}

// choose returns the base of the state with this number. The caller has brought sure up to date.
func (b *bases) choose(number uint32, heard acks) uint32 {
	for b.judged = later(b.judged, number-maxAge); after(heard.newest, b.judged) && after(number, heard.newest); {
		if b.judged++; b.mayHave(b.of[b.judged%(maxAge+1)], heard) {
			b.loss -= b.loss * lossWeight
			if !b.mayHave(b.judged, heard) {
				b.loss += lossWeight
			}
		}
	}
	b.lags[number%uint32(len(b.lags))] = uint8(number - b.sure)
	base := b.sure
	if lag := uint32(slices.Min(b.lags[:])); lag > 2 && number-b.sure <= lag+1 && b.loss < maxHopefulLoss {
		base = number - (lag - 1)
		for after(base, b.sure) && !b.mayHave(base, heard) {
			base--
		}
	}
	b.of[number%(maxAge+1)], b.newest = base, later(base, b.newest)
	return base
}

// mayHave is false for a state that is known to be lost, or to follow from one that is.
func (b *bases) mayHave(state uint32, heard acks) bool {
	for after(state, heard.newest) && after(state, b.sure) {
		state = b.of[state%(maxAge+1)]
	}
	return state == b.sure || heard.received>>(heard.newest-state)&1 != 0
}

// later returns the later of two numbers that wrap round.
func later(a, b uint32) uint32 {
	if after(a, b) {
		return a
	}
	return b
}
