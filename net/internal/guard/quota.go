package guard

import (
	"sync"
	"time"
)

const (
	// maxRecords bounds a Rate's memory, however many addresses a flood has.
	maxRecords = 100_000
	sweepEvery = 10 * time.Second
)

// Count limits how many of something each key holds at once. A key that holds none has no record.
type Count[Key comparable] struct {
	mu   sync.Mutex
	held map[Key]int
}

// Take gives key one more, unless it has most already. The release may be called more than once.
func (c *Count[Key]) Take(key Key, most int) (release func(), ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held[key] >= most {
		return nil, false
	}
	if c.held == nil {
		c.held = map[Key]int{}
	}
	c.held[key]++
	return sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.held[key]--; c.held[key] == 0 {
			delete(c.held, key)
		}
	}), true
}

// Rate limits how often each key does something. A key's record expires once it has earned all back.
type Rate[Key comparable] struct {
	every time.Duration

	mu sync.Mutex
	// paidAt is when each key will be out of debt.
	paidAt  map[Key]time.Time
	sweptAt time.Time
}

// NewRate allows perMinute, all of which may come at once.
func NewRate[Key comparable](perMinute int) *Rate[Key] {
	return &Rate[Key]{every: time.Minute / time.Duration(perMinute), paidAt: map[Key]time.Time{}}
}

// Allow spends one of key's turns, if it has one.
func (r *Rate[Key]) Allow(key Key) bool { return r.spend(key, true) }

// spend reports whether key has a turn, and takes it only if it is owed.
func (r *Rate[Key]) spend(key Key, owed bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.sweep(now)
	paidAt, known := r.paidAt[key]
	if paidAt.Before(now) {
		paidAt = now
	}
	if paidAt = paidAt.Add(r.every); paidAt.Sub(now) > time.Minute {
		return false
	}
	if !owed {
		return true
	}
	if !known && len(r.paidAt) >= maxRecords {
		// Forgetting any one favours a flood that has addresses to spare anyway. Refusing would shut out every newcomer.
		for other := range r.paidAt {
			delete(r.paidAt, other)
			break
		}
	}
	r.paidAt[key] = paidAt
	return true
}

func (r *Rate[Key]) sweep(now time.Time) {
	if now.Sub(r.sweptAt) < sweepEvery {
		return
	}
	r.sweptAt = now
	for key, paidAt := range r.paidAt {
		if !paidAt.After(now) {
			delete(r.paidAt, key)
		}
	}
}
