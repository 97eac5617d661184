// Package room runs games for people: rooms and their ticks, lobbies, chat and
// supervision. It knows no socket and no game's rules.
//
// A Hub seats a client, given a Link to it, and returns the Seat through which
// the client acts. One goroutine owns each room. Inputs reach it through each
// member's own queue, and all else through one bounded queue of commands.
package room

import (
	"context"
	"log/slog"
	"net/netip"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
)

// Room is an open world, a lobby with its matches, or the waiting room.
type Room struct {
	hub  *Hub
	plan *plan
	log  *slog.Logger
	identity

	// life ends with the room, and its cause is the goodbye for those still in it.
	life     context.Context
	end      context.CancelCauseFunc
	commands chan func()
	watchdog watchdog
	// occupied and phase are published for the directory.
	occupied, phase atomic.Int32
	// bots, alive and paused are published for Status.
	bots, alive atomic.Int32
	paused      atomic.Bool
	// admitted counts the members there have been.
	admitted atomic.Uint32

	// The rest belongs to the room's goroutine.
	members []*member // In order of joining.
	// rules are those that the members were told. A match may keep them after the plan has others.
	rules   *rules
	visited bool
	talk    talk
	lobby   *lobby // Nil unless the game has matches.
	play    *play  // Nil while there is no world.
	chores  beat
	listing listing
}

type identity struct {
	name, title        string
	serial             uint64
	permanent, private bool
	// owned is set for a lobby that a player made, which does not overflow.
	owned bool
	// maker is that player's network, if it has limits.
	maker netip.Prefix
}

// post queues a command, unless the room has ended.
func (r *Room) post(command func()) {
	select {
	case r.commands <- command:
	case <-r.life.Done():
	}
}

// serve runs the room until it ends.
func (r *Room) serve() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	r.watchdog.watch(r.settle)
	for r.life.Err() == nil {
		switch {
		case len(r.members) == 0:
			timer.Stop()
		case r.play != nil:
			timer.Reset(r.play.due() - r.hub.now())
		default:
			timer.Reset(r.chores.due - r.hub.now())
		}
		select {
		case <-r.life.Done():
		case command := <-r.commands:
			r.watchdog.watch(func() {
				command()
				r.runQueued()
			})
		case <-timer.C:
			r.queueUpIfBusy()
			r.watchdog.watch(r.wake)
		}
	}
}

// queueUpIfBusy keeps a saturated core fair. Go runs goroutines that timers woke
// before those that it preempted or found readable, so rooms that are always due
// would keep inputs unread, and a preempted room waiting, for seconds.
func (r *Room) queueUpIfBusy() {
	if r.play != nil && r.hub.now()-r.play.due() > busyDelay {
		runtime.Gosched()
	}
}

// runQueued runs the commands that wait now. They give way to a tick, but get
// some time even in an overloaded room, which people must be able to leave.
func (r *Room) runQueued() {
	r.settle()
	earliestStop := r.hub.now() + commandTime
	for range len(r.commands) {
		if r.life.Err() != nil || r.play != nil && r.hub.now() >= max(r.play.due(), earliestStop) {
			break
		}
		(<-r.commands)()
		r.settle()
	}
	r.flushIdle()
}

func (r *Room) wake() {
	if r.play != nil {
		r.tick()
	}
	if now := r.hub.now(); r.chores.take(now) {
		r.expireSeats(now)
		r.listRooms(now)
		r.countStandings()
		r.settle()
	}
	r.flushIdle()
}

// settle brings the world, the lobby and the directory in line with who is in the room.
func (r *Room) settle() {
	switch {
	case r.lobby != nil:
		r.advanceLobby()
	case len(r.members) == 0:
		r.stopPlay()
	case r.play == nil && r.plan.hasGame():
		r.startPlay()
	}
	r.publish()
	if len(r.members) == 0 && r.visited && !r.permanent {
		r.end(control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "the room has closed"))
	}
}

func (r *Room) publish() {
	count := int32(len(r.members))
	before := r.occupied.Swap(count)
	r.plan.meters.players.Add(float64(count - before))
	changed := count != before
	if r.lobby != nil && r.phase.Swap(int32(r.lobby.phase)) != int32(r.lobby.phase) {
		changed = true
	}
	if changed && r.plan.hasGame() {
		r.hub.edition.Add(1)
	}
}

// flushIdle writes what was told, unless a send is coming that will carry it.
func (r *Room) flushIdle() {
	if r.play != nil {
		return
	}
	now := time.Now()
	for _, m := range r.members {
		if m.seat != nil {
			m.seat.link.Flush(now)
		}
	}
}

func (r *Room) tellAll(body *control.ServerMessage) {
	message := &Message{Body: body}
	for _, m := range r.members {
		if m.seat != nil {
			m.seat.link.Tell(message)
		}
	}
}

func (m *member) tell(body *control.ServerMessage) {
	if m.seat != nil {
		m.seat.link.Tell(&Message{Body: body})
	}
}

func (r *Room) refuse(m *member, problem *control.Problem) {
	r.plan.meters.refusals.WithLabelValues(problem.GetReason().Label()).Inc()
	m.tell(&control.ServerMessage{Body: &control.ServerMessage_Refusal{Refusal: problem}})
}
