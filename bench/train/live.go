package train

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/client"
)

// Live is one agent in a server's room, stepped as in an Env but at the room's pace. Its reward is its change of mass.
type Live struct {
	client   *client.Client
	agent    agent
	observer observer
	done     chan struct{}

	// The connection is read all the time, so a slow policy sees the present and not a backlog.
	mu      sync.Mutex
	changed *sync.Cond
	states  int
	seen    seenWorld
	// ending is how the episode ended, if one of the states since the last step has shown that.
	ending  outcome
	failure error
}

// Join takes a seat in a room of the cell game, as an agent: others see
// the mark, and it stays off the leaderboards. The first step spawns.
func Join(ctx context.Context, address string, options client.Options, senses Senses) (*Live, error) {
	if err := senses.check(); err != nil {
		return nil, err
	}
	options.Agent = true
	c, err := client.Dial(ctx, address, options)
	if err != nil {
		return nil, err
	}
	if room := c.Room(); room.Game != cells.Definition().Name {
		c.Leave()
		return nil, fmt.Errorf("the room %q does not play the cell game", room.Name)
	}
	l := &Live{client: c, observer: observer{layout: newLayout(senses, nil)}, done: make(chan struct{})}
	l.changed = sync.NewCond(&l.mu)
	go l.receive(context.WithoutCancel(ctx))
	l.mu.Lock()
	err = l.awaitStates(1) // The first brings the settings and the view.
	l.agent.viewer = l.seen.viewer
	l.mu.Unlock()
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Close gives up the seat.
func (l *Live) Close() {
	l.client.Leave()
	<-l.done
}

// TickMs returns the real time between two of the room's states.
func (l *Live) TickMs() float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.seen.tickMs
}

// Render is Env.Render for the room's last state.
func (l *Live) Render(side int, pixels []uint8) {
	l.mu.Lock()
	defer l.mu.Unlock()
	render(&l.seen, &l.seen.viewer, side, pixels)
}

func (l *Live) receive(ctx context.Context) {
	defer close(l.done)
	l.fail(l.client.Receive(ctx, func(update client.Update) bool {
		if update.Kind == client.UpdateState {
			l.keep()
		}
		return true
	}))
}

func (l *Live) keep() {
	l.mu.Lock()
	defer l.mu.Unlock()
	was, now := l.seen.own, &l.seen.own
	l.seen.update(l.client.World(), l.client.Settings())
	switch {
	case l.ending.cause != 0 || was.mass == 0:
	case now.mass > 0 && now.phase == cells.RoundWon:
		l.ending = outcome{mass: now.mass, cause: RoundOver, won: now.winner != 0 && l.seen.isFriend(now.winner)}
	case now.mass > 0:
	case now.killer != 0 || l.seen.hasMothers && now.phase == was.phase:
		l.ending = outcome{cause: Eaten, killer: now.killer, kills: now.kills}
	default:
		l.ending = outcome{mass: was.mass, cause: Restart, kills: now.kills}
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

// awaitStates needs the lock.
func (l *Live) awaitStates(count int) error {
	timeout := maxSilence + time.Duration(count)*time.Second
	defer time.AfterFunc(timeout, func() { l.fail(fmt.Errorf("the room sent no step's worth of states in %v", timeout)) }).Stop()
	for due := l.states + count; l.states < due && l.failure == nil; {
		l.changed.Wait()
	}
	return l.failure
}

// Step sends one action, waits for the step's ticks, and fills a Result for one agent.
// An error is the end of play.
func (l *Live) Step(action []float32, out *Result) error {
	a, o := &l.agent, &l.observer
	out.mustFit(1, o.layout)
	if a.state == ended {
		a.enter(waiting, 0)
	}
	sendErr := l.client.Send(l.inputs(action[:o.ActionSize()])...)
	l.mu.Lock()
	defer l.mu.Unlock()
	if sendErr != nil && l.failure == nil { // A failure has the server's reason.
		return sendErr
	}
	if err := l.awaitStates(o.Ticks); err != nil {
		return err
	}
	own, result := &l.seen.own, l.ending
	a.viewer, l.ending = l.seen.viewer, outcome{}
	out.skipStep(0)
	switch {
	case a.state == playing:
		if result.cause == 0 {
			result.mass = own.mass
		}
		a.finishStep(&result, &Reward{Mass: 1}, 0, out, 0)
	case own.mass > 0 && own.phase != cells.RoundWon:
		a.enter(playing, own.mass)
	default:
		a.enter(waiting, 0)
	}
	if a.Rank = 0; a.Mass > 0 {
		a.Rank = own.rank
	}
	if o.MergeTimers {
		o.mergeWait = cells.MergeWait(l.seen.settings)
	}
	o.prepare(&l.seen)
	o.observe(a, out, 0)
	return nil
}

func (l *Live) inputs(action []float32) []core.Input {
	a := &l.agent
	if a.state == playing {
		return a.inputs(l.observer.Buttons, action, new([maxInputs]core.Input))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	in := a.spawnInput()
	if l.seen.own.mass > 0 { // Asking again would end this life.
		in.Action = core.ActionNone
	}
	return []core.Input{in}
}
