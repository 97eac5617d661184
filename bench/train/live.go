package train

import (
	"context"
	"fmt"
	"iter"
	"sync"
	"time"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/client"
)

// Live is one agent in a server's room, stepped as in an Env but at the room's pace.
type Live struct {
	client   *client.Client
	senses   Senses
	agent    agent
	observer observer
	done     chan struct{}

	// The connection is read all the time, so a slow policy sees the present and not a backlog.
	mu      sync.Mutex
	changed *sync.Cond
	states  int
	seen    seenCells
	viewer  viewer
	failure error
}

// Join takes a seat in a room of the cell game. The first step spawns.
func Join(ctx context.Context, address string, options client.Options, senses Senses) (*Live, error) {
	if err := senses.check(); err != nil {
		return nil, err
	}
	c, err := client.Dial(ctx, address, options)
	if err != nil {
		return nil, err
	}
	if room := c.Room(); room.Game != cells.Definition().Name {
		c.Leave()
		return nil, fmt.Errorf("the room %q does not play the cell game", room.Name)
	}
	l := &Live{client: c, senses: senses, observer: newObserver(), done: make(chan struct{})}
	l.changed = sync.NewCond(&l.mu)
	go l.receive(context.WithoutCancel(ctx))
	return l, nil
}

// Close gives up the seat.
func (l *Live) Close() {
	l.client.Leave()
	<-l.done
}

func (l *Live) receive(ctx context.Context) {
	defer close(l.done)
	l.fail(l.client.Receive(ctx, func(update client.Update) bool {
		if update.Kind == client.UpdateState {
			l.keep(l.client.World())
		}
		return true
	}))
}

func (l *Live) keep(world *client.World) {
	l.mu.Lock()
	defer l.mu.Unlock()
	teams, _ := l.client.Settings()["TEAMS"].(float64)
	l.viewer = viewer{world.Self, world.View().Box, world.Spec.HalfWidth, world.Spec.HalfHeight, int(teams)}
	l.seen = l.seen[:0]
	for _, entities := range [...]iter.Seq[client.Entity]{world.Moving(), world.Fixed()} {
		for e := range entities {
			l.seen = append(l.seen, cells.Cell{Kind: e.Kind, Player: e.Owner, X: e.X, Y: e.Y, R: e.Size})
		}
	}
	l.states++
	l.changed.Broadcast()
}

func (l *Live) fail(cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.failure == nil {
		l.failure = cause
	}
	l.changed.Broadcast()
}

// maxSilence is how long a step waits for its states, beyond a second for each.
const maxSilence = 30 * time.Second

// Step sends one action, waits for the step's ticks, and fills a Result for one agent.
// An error is the end of play.
func (l *Live) Step(action []float32, out *Result) error {
	out.mustFit(1, l.senses.Observation)
	patience := maxSilence + time.Duration(l.senses.Ticks)*time.Second
	defer time.AfterFunc(patience, func() { l.fail(fmt.Errorf("the room sent no step's worth of states in %v", patience)) }).Stop()
	sendErr := l.client.Send(l.agent.input(action[:ActionSize]))
	l.mu.Lock()
	defer l.mu.Unlock()
	for due := l.states + l.senses.Ticks; l.states < due && l.failure == nil && sendErr == nil; {
		l.changed.Wait()
	}
	if l.failure != nil { // It has the server's reason.
		return l.failure
	}
	if sendErr != nil {
		return sendErr
	}
	l.agent.viewer = l.viewer
	l.observer.survey(&l.seen)
	l.agent.settle(l.observer.observe(l.senses.Observation, &l.viewer, out.Observations), 0, out, 0)
	return nil
}

// seenCells is what the last state showed.
type seenCells []cells.Cell

func (s *seenCells) Look(list []cells.Cell, box asm.Box, kinds uint16) []cells.Cell {
	for _, c := range *s {
		if kinds>>c.Kind&1 != 0 && asm.BoxAround(c.X, c.Y, c.R, c.R).Touches(box) {
			list = append(list, c)
		}
	}
	return list
}
