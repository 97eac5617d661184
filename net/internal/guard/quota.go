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

// Take adds one to key's count, unless that has reached limit. Calling release undoes it, and is safe to repeat.
func (c *Count[Key]) Take(key Key, limit int) (release func(), ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held[key] >= limit {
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

// Rate is a token bucket for each key. A key's record is dropped once its bucket is full again.
type Rate[Key comparable] struct {
	every time.Duration

	mu sync.Mutex
	// fullAt is when each key's bucket will be full again.
	fullAt  map[Key]time.Time
	sweptAt time.Time
}

// NewRate allows each key perMinute events a minute, all of which may come at once.
func NewRate[Key comparable](perMinute int) *Rate[Key] {
	return &Rate[Key]{every: time.Minute / time.Duration(perMinute), fullAt: map[Key]time.Time{}}
}

// Allow takes a token from key's bucket, and reports whether there was one.
func (r *Rate[Key]) Allow(key Key) bool { return r.spend(key, true) }

// Exhausted reports whether key's bucket has no token, and takes none.
func (r *Rate[Key]) Exhausted(key Key) bool { return !r.spend(key, false) }

// spend reports whether key has a token, and takes it if consume is set.
func (r *Rate[Key]) spend(key Key, consume bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.sweep(now)
	fullAt, known := r.fullAt[key]
	if fullAt.Before(now) {
		fullAt = now
	}
	if fullAt = fullAt.Add(r.every); fullAt.Sub(now) > time.Minute {
		return false
	}
	if !consume {
		return true
	}
	if !known && len(r.fullAt) >= maxRecords {
		// Dropping a record only helps an attacker who has spare addresses anyway. Refusing would lock out every new client.
		for other := range r.fullAt {
			delete(r.fullAt, other)
			break
		}
	}
	r.fullAt[key] = fullAt
	return true
}

func (r *Rate[Key]) sweep(now time.Time) {
	if now.Sub(r.sweptAt) < sweepEvery {
		return
	}
	r.sweptAt = now
	for key, fullAt := range r.fullAt {
		if !fullAt.After(now) {
			delete(r.fullAt, key)
		}
	}
}
