package fleet

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/server"
)

// forwards is a gateway's list of the seats and private rooms that have moved. Both have random
// names, so the latest move of a name says where it is, whichever server a player asks for.
type forwards struct {
	mu           sync.Mutex
	seats, links map[string]forward
}

type forward struct {
	to string
	at time.Time
}

func (f *forwards) add(c claim, at time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(at) > seatForwardLife {
		c.Seats = nil
	}
	for _, seat := range c.Seats {
		f.seats[seat] = forward{c.To, at}
	}
	if c.Link != "" {
		f.links[c.Link] = forward{c.To, at}
	}
}

func (f *forwards) expire() {
	f.mu.Lock()
	defer f.mu.Unlock()
	maps.DeleteFunc(f.seats, func(_ string, to forward) bool { return time.Since(to.at) > seatForwardLife })
	maps.DeleteFunc(f.links, func(_ string, to forward) bool { return time.Since(to.at) > claimLife })
}

// redirect returns a hello whose resume token or private room names the server that has it now.
func (f *forwards) redirect(hello *control.Hello) *control.Hello {
	f.mu.Lock()
	defer f.mu.Unlock()
	if token, _ := split(hello.GetResume()); token != "" {
		if moved, found := f.seats[server.SeatHash(token)]; found {
			return &control.Hello{Destination: &control.Hello_Resume{Resume: token + serverMark + moved.to}}
		}
	}
	name, _ := split(hello.GetRoom())
	if moved, found := f.links[name]; found {
		return &control.Hello{Destination: &control.Hello_Room{Room: name + serverMark + moved.to}}
	}
	return hello
}

// followMoves reads every claim that a taker has won, oldest first.
func (g *Gateway) followMoves(ctx context.Context) error {
	claims, err := g.bus.moves(ctx)
	if err != nil {
		return err
	}
	watcher, err := claims.WatchAll(ctx, jetstream.IncludeHistory())
	if err != nil {
		return err
	}
	// Only a claim's first owner counts. A second can only follow within moments.
	owned := map[string]time.Time{}
	// The channel closes when ctx ends, and must be read until then.
	for sweep := time.Tick(time.Minute); ; {
		select {
		case <-sweep:
			g.forwards.expire()
			maps.DeleteFunc(owned, func(_ string, at time.Time) bool { return time.Since(at) > time.Minute })
		case entry, open := <-watcher.Updates():
			if !open {
				return errors.New("the watch of moves has ended")
			} else if entry == nil {
				continue
			}
			c, err := unpack[claim](entry.Value())
			if err != nil || c.Owner == "" || !owned[entry.Key()].IsZero() {
				continue
			}
			if owned[entry.Key()] = time.Now(); c.Owner == server.Taker {
				g.forwards.add(c, entry.Created())
			}
		}
	}
}
