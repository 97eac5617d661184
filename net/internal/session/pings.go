package session

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
)

// pings measures a client's round trip. Stamps are random, so that a client
// cannot answer before it is asked.
type pings struct {
	// These three belong to the room. Each pong wakes a goroutine, so a client whose
	// game does not extrapolate by the round trip is asked rarely, after the first few.
	rarely bool
	count  int
	sentAt time.Time

	mu sync.Mutex
	// recent holds the last few, since a round trip can be longer than the time between two.
	recent [4]ping
	newest int
	// awaited says that the newest is not yet answered.
	awaited atomic.Bool
}

type ping struct {
	stamp uint32
	sent  time.Time
	open  bool
}

// next returns the stamp of a ping to send now, if one is due.
func (p *pings) next(now time.Time) (stamp uint32, due bool) {
	if passed := now.Sub(p.sentAt); passed < PingEvery || p.rarely && p.count >= len(p.recent) && passed < RarePingEvery {
		return 0, false
	}
	p.sentAt, p.count = now, p.count+1
	p.mu.Lock()
	defer p.mu.Unlock()
	p.newest = (p.newest + 1) % len(p.recent)
	// The clock is read again because now is when the room began to send, to perhaps a thousand others.
	p.recent[p.newest] = ping{stamp: rand.Uint32(), sent: time.Now(), open: true}
	p.awaited.Store(true)
	return p.recent[p.newest].stamp, true
}

func (p *pings) answered(stamp uint32, now time.Time) (roundTrip time.Duration, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := range p.recent {
		if asked := &p.recent[i]; asked.open && asked.stamp == stamp {
			asked.open = false
			p.awaited.Store(p.recent[p.newest].open)
			return now.Sub(asked.sent), true
		}
	}
	return 0, false
}
