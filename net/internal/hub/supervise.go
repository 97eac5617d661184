package hub

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/internal/room"
)

// openPermanent starts one of the operator's rooms. The caller holds mu.
func (h *Hub) openPermanent(t *template) {
	h.open(room.Descriptor{Name: t.Name, Template: t.Template, Permanent: true})
}

// open starts a room. The caller holds mu, and has seen that the hub is alive.
func (h *Hub) open(d room.Descriptor) *room.Room {
	h.opened++
	d.Serial, d.Title = h.opened, cmp.Or(d.Title, d.Name)
	var r *room.Room
	var once sync.Once
	opened := time.Now()
	retire := func(hung bool) {
		once.Do(func() {
			defer h.running.Done()
			h.retire(r, time.Since(opened), hung)
		})
	}
	// A goroutine that hangs cannot be stopped, so nothing waits for it any more.
	r = room.New(h.life, d, func() { retire(true) })
	h.rooms = append(h.rooms, r)
	h.shared.Edition.Add(1)
	h.running.Add(1)
	go func() {
		defer retire(false)
		supervise(r)
	}()
	return r
}

// supervise is a room's goroutine. It restarts the room after a panic, until that has happened too often.
func supervise(r *room.Room) {
	defer r.Finish()
	var failures int
	var failedAt time.Time
	for r.Run() {
		if time.Since(failedAt) > failuresForgotten {
			failures = 0
		}
		if failures, failedAt = failures+1, time.Now(); failures == maxFailures {
			r.Fail("it keeps failing")
			return
		}
		r.AnnounceRestart()
		select {
		case <-time.After(firstBackOff << (failures - 1)):
		case <-r.Done():
			return
		}
	}
}

// retire forgets a room that has ended. If it is the operator's and still wanted, it failed, and is opened again later.
func (h *Hub) retire(r *room.Room, lived time.Duration, hung bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.rooms = slices.DeleteFunc(h.rooms, func(other *room.Room) bool { return other == r })
	h.shared.Edition.Add(1)
	r.Retire()
	h.seats.forget(r)

	i := slices.IndexFunc(h.templates, func(t *template) bool { return t.Template == r.Template })
	if i < 0 || !r.Permanent || r.Suspended() || h.life.Err() != nil {
		return
	}
	t := h.templates[i]
	if hung {
		if t.hung++; t.hung >= maxHung {
			h.shared.Logger.Error("the room stays closed, because its ticks keep hanging", "room", t.Name)
			return
		}
	}
	if lived > maxReopenDelay {
		t.reopenDelay = 0
	}
	t.reopenDelay = min(max(2*t.reopenDelay, firstReopenDelay), maxReopenDelay)
	delay := t.reopenDelay
	h.running.Go(func() { h.reopen(t, delay) })
}

func (h *Hub) reopen(t *template, delay time.Duration) {
	select {
	case <-time.After(delay):
	case <-h.life.Done():
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.life.Err() == nil && slices.Contains(h.templates, t) {
		h.shared.Logger.Info("the room is open again", "room", t.Name)
		h.openPermanent(t)
	}
}
