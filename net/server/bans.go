package server

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/room"
)

// banPollInterval is how often the store is asked for the bans of other servers, on its folder or in its fleet.
const banPollInterval = 250 * time.Millisecond

// followBans loads the store's bans, and then keeps up with them until stop is called.
// If the store cannot be read at first, they take effect as soon as it can.
func (s *Server) followBans(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var revision uint64
	seldom := rate.Sometimes{Interval: 10 * time.Minute}
	poll := func() {
		changes, next, err := s.store.BanChanges(revision)
		if err != nil {
			seldom.Do(func() { s.log.Warn("bans cannot be read or saved: trying again", "error", err) })
		}
		revision = next
		if _, err := s.console.Enforce(ctx, s.site.Bans.Merge(changes)); err != nil && ctx.Err() == nil {
			s.log.Warn("a room did not answer, so banned players may still be in it", "error", err)
		}
	}
	poll()
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ticks := time.Tick(banPollInterval); ; poll() {
			select {
			case <-ticks:
			case <-ctx.Done():
				return
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

func (s *Server) muted(who room.Identity) *control.Problem {
	return s.site.Bans.Muted(console.SubjectOf(who))
}
