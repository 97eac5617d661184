// Package room runs one room: its members, its chat and its world's ticks. It knows
// no socket and no game's rules.
//
// One goroutine owns each room. Inputs reach it through each member's own queue, and
// everything else through one bounded queue of commands. What differs between an open
// world, a lobby with matches and the waiting room is in a small driver for each.
package room

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
)

// Descriptor is what stays the same for the life of a room.
type Descriptor struct {
	Name, Title string
	Template    *Template
	// Serial counts the rooms that the server has opened.
	Serial uint64
	// Permanent marks one of the operator's rooms. Any other closes when it is empty, or a while after if it is private.
	Permanent bool
	// Owned marks a room that a player made, and Private one of those that is not listed.
	Owned, Private bool
	// Maker is that player's network, if the limits per address apply to it.
	Maker netip.Prefix
	// FirstCustom is what that player chose as they made it.
	FirstCustom Custom
	// Directory is set for the waiting room. It returns the same message until the list of rooms changes.
	Directory func() *Message
}

// Room is a group of people with a chat and, at times, a world. Its exported methods may be called from any goroutine.
type Room struct {
	Descriptor
	shared  *Shared
	metrics *roomMetrics
	log     *slog.Logger

	// life ends with the room, and its cause is the goodbye for those still in it.
	life     context.Context
	end      context.CancelCauseFunc
	commands chan func()
	watchdog watchdog
	// These are written by the room's goroutine, for others to read.
	occupied, phase, bots, alive atomic.Int32
	paused, suspended            atomic.Bool
	spectators                   atomic.Int32
	emptySince                   atomic.Pointer[time.Time]
	// custom is nil while the room has its template's rules.
	custom atomic.Pointer[customRules]
	// admitted counts the members there have been.
	admitted atomic.Uint32

	// The rest belongs to the room's goroutine.
	driver         driver
	members        []*member // In order of joining.
	names          names
	hosting        hosting
	parties        map[string]*party // By code.
	partiesChanged bool
	// rules are those that the members were sent. A match may keep them after the template has others.
	rules                     *Rules
	visited                   bool
	chat                      *chat.Channel[Person]
	run                       *worldRun // Nil while there is no world.
	housekeeping, checkpoints ticker
	dropLog                   rate.Sometimes
	// awaitUntil, if not 0, is when a restored room stops waiting for its people.
	awaitUntil time.Duration
	// latest is the last checkpoint of the present world. After a panic, beforePanic is the one to go back to.
	latest, beforePanic *Snapshot
	rolledBackAt        time.Time
}

// driver decides when a room has a world, and who may enter it.
type driver interface {
	// prepare comes before someone is given a seat or a place to watch from.
	prepare()
	// admit may refuse a seat to a spectator, or to a newcomer who is not yet among the members.
	admit(*member) *control.Problem
	// welcomed follows each welcome.
	welcomed(*member)
	// membersChanged says that someone came, went, dropped or looks different.
	membersChanged()
	// request handles the messages of a lobby.
	request(*member, *control.ClientMessage) *control.Problem
	// restarted says that the host has ended the world, and wants another at once.
	restarted()
	// update starts or stops the world as needed. It follows each command, and comes several times a second.
	update()
	// lobby is nil unless the room has matches, or is private.
	lobby() *control.Lobby
	save() SavedLobby
	restore(SavedLobby)
}

// New returns a room that lasts no longer than ctx. It does nothing until Run is called.
// If a tick never ends, the room fails and hung is called.
func New(ctx context.Context, d Descriptor, hung func()) *Room {
	t := d.Template
	r := &Room{
		Descriptor: d, shared: t.shared, metrics: t.metrics, log: t.shared.Logger.With("room", d.Name), parties: map[string]*party{},
		commands: make(chan func(), commandQueue), names: names{}, chat: chat.NewChannel[Person](),
		housekeeping: newTicker(housekeepingEvery, phaseOf(d.Serial), t.shared.now()), dropLog: rate.Sometimes{Interval: time.Minute},
	}
	r.setCustom(d.FirstCustom)
	switch r.rules = r.Rules(); {
	case !t.HasGame():
		r.driver = &waitingRoom{noLobby: noLobby{r}}
	case r.hasMatches():
		r.driver = newMatch(r)
	case d.Private:
		r.driver = &hostedWorld{openWorld: openWorld{noLobby{r}}}
	default:
		r.driver = openWorld{noLobby{r}}
	}
	r.checkpoints = newTicker(checkpointEvery, phaseOf(d.Serial), t.shared.now())
	r.paused.Store(t.Paused.Load())
	r.life, r.end = context.WithCancelCause(ctx)
	r.watchdog.start(r.reportStuck, func() {
		r.Fail("a tick never ended")
		hung()
	})
	r.metrics.rooms.Inc()
	return r
}

// Run serves the room on this goroutine until it ends or panics. After a panic the people
// stay, and a further Run gives them the world of the last checkpoint, or else a new one.
func (r *Room) Run() (panicked bool) {
	labels := pprof.Labels(roomLabel, r.profileName(), "game", r.Template.Game.Name)
	pprof.Do(context.Background(), labels, func(context.Context) { panicked = r.survive(r.loop) })
	return panicked && !r.Ended()
}

// AnnounceRestart tells the members of a panic, unless a rollback will. It is for Run's goroutine.
func (r *Room) AnnounceRestart() {
	if r.canRollBack() {
		return
	}
	r.say(&control.Chat{Notice: control.Notice_NOTICE_RESTARTED, Text: "Something went wrong, and the room is restarting"})
	r.flushIdle()
}

// Finish reports the scores that are left in a room that has ended. It is for Run's goroutine.
func (r *Room) Finish() {
	r.survive(func() {
		r.watchdog.watch(func() {
			if r.Suspended() { // It goes on elsewhere, or later.
				if r.run != nil {
					r.finishRecord()
				}
				r.dropWorld()
				return
			}
			if r.shared.Checkpoint != nil {
				defer r.shared.Checkpoint(r.Name, nil)
			}
			if r.beforePanic != nil {
				r.reportUnfinished(r.beforePanic)
			}
			r.stopWorld()
			for _, m := range r.members {
				r.noteLeft(m, nil)
			}
		})
	})
}

// Retire takes a room that has ended out of the metrics.
func (r *Room) Retire() {
	r.metrics.rooms.Dec()
	r.metrics.players.Sub(float64(r.occupied.Swap(0)))
}

func (r *Room) survive(do func()) (panicked bool) {
	defer func() {
		if cause := recover(); cause != nil {
			panicked = true
			r.metrics.panics.Inc()
			r.log.Error("the room panicked", "panic", cause, "stack", string(debug.Stack()))
			r.beforePanic = cmp.Or(r.beforePanic, r.latest)
			r.dropWorld()
		}
	}()
	do()
	return false
}

// End closes the room, with a goodbye for those in it.
func (r *Room) End(goodbye *control.Problem) { r.end(goodbye) }

// Fail closes a room that is broken.
func (r *Room) Fail(why string) {
	r.metrics.failures.Inc()
	r.log.Error("the room is closed, because " + why)
	r.end(control.Problemf(control.Reason_REASON_ROOM_FAILED, "the room is closed, because %s", why))
}

// Done is closed when the room ends.
func (r *Room) Done() <-chan struct{} { return r.life.Done() }

// Ended reports whether it has.
func (r *Room) Ended() bool { return r.life.Err() != nil }

// Goodbye says why the room ended.
func (r *Room) Goodbye() *control.Problem {
	if problem, ok := errors.AsType[*control.Problem](context.Cause(r.life)); ok {
		return problem
	}
	return Stopping()
}

// Stopping is the goodbye of a server that is shutting down.
func Stopping() *control.Problem {
	return control.Problemf(control.Reason_REASON_SHUTDOWN, "the server is stopping")
}

// post queues a command, unless the room has ended.
func (r *Room) post(command func()) {
	select {
	case r.commands <- command:
	case <-r.life.Done():
	}
}

// postUnlessBusy is post for a command that may be dropped. It never blocks.
func (r *Room) postUnlessBusy(command func()) {
	select {
	case r.commands <- command:
	default:
	}
}

func (r *Room) loop() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	r.watchdog.watch(func() {
		r.recoverWorld()
		r.update()
	})
	for !r.Ended() {
		switch {
		case r.Suspended():
			<-r.life.Done()
			return
		case r.emptySince.Load() != nil:
			timer.Reset(max(EmptyFor-time.Since(r.EmptySince()), housekeepingEvery))
		case len(r.members) == 0:
			timer.Stop()
		case r.run != nil:
			timer.Reset(r.run.due() - r.shared.now())
		default:
			timer.Reset(min(r.housekeeping.due, r.checkpoints.due) - r.shared.now())
		}
		select {
		case <-r.life.Done():
		case command := <-r.commands:
			r.watchdog.watch(func() {
				command()
				r.runQueued()
			})
		case <-timer.C:
			r.yieldIfBusy()
			r.watchdog.watch(r.wake)
		}
	}
}

// yieldIfBusy keeps a saturated core fair. Go runs goroutines that timers woke
// before those that it preempted or found readable, so rooms that are always due
// would keep inputs unread, and a preempted room waiting, for seconds.
func (r *Room) yieldIfBusy() {
	if r.run != nil && r.shared.now()-r.run.due() > busyDelay {
		runtime.Gosched()
	}
}

// runQueued runs the commands that wait now. They give way to a tick, but get
// some time even in an overloaded room, which people must be able to leave.
func (r *Room) runQueued() {
	r.update()
	earliestStop := r.shared.now() + commandTime
	if r.run != nil {
		earliestStop += r.run.lastTick / 2
	}
	for range len(r.commands) {
		if r.Ended() || r.Suspended() || r.run != nil && r.shared.now() >= max(r.run.due(), earliestStop) {
			break
		}
		(<-r.commands)()
		r.update()
	}
	r.flushIdle()
}

// forgiveStall extends holds by the time for which the process stood still, when nobody could have resumed.
func (r *Room) forgiveStall(late time.Duration) {
	for _, m := range r.members {
		if late > StuckAfter && m.away() && m.heldUntil-fromMs(r.rules.ReconnectMs) < r.shared.now()-late {
			m.heldUntil += late
		}
	}
}

func (r *Room) wake() {
	if r.run != nil {
		r.tick()
	}
	if now, due := r.shared.now(), r.housekeeping.due; r.housekeeping.take(now) {
		r.forgiveStall(now - due)
		r.expireSeats(now)
		r.benchSuperseded()
		r.countStandings()
		r.countLimits()
		r.update()
	}
	if r.checkpoints.take(r.shared.now()) && !r.Ended() {
		r.checkpoint()
	}
	r.flushIdle()
}

// update brings the world and the directory in line with who is in the room.
func (r *Room) update() {
	if r.Suspended() {
		return
	}
	r.checkAwaited(r.shared.now())
	r.tendSpectators()
	r.driver.update()
	r.sendParties()
	r.closeIfEmpty()
	emptied := r.Occupied() > 0 && len(r.members) == 0
	if r.publish(); emptied { // An empty room has no timer.
		r.checkpoint()
	}
}

// flushIdle writes queued messages, unless a send is coming that will carry them.
func (r *Room) flushIdle() {
	if r.run != nil {
		return
	}
	now := time.Now()
	for _, m := range r.members {
		if m.session != nil {
			m.session.link.Flush(now)
		}
	}
}

func (r *Room) broadcast(body *control.ServerMessage) { r.broadcastMessage(&Message{Body: body}) }

func (r *Room) broadcastMessage(message *Message) {
	for _, m := range r.members {
		m.sendMessage(message)
	}
}

// logLater is for a room that plays on, whose ticks must not wait for the log's disk.
func (r *Room) logLater(level slog.Level, message string, args ...any) {
	r.shared.background.Go(func() { r.log.Log(context.Background(), level, message, args...) })
}

func (r *Room) refuse(m *member, problem *control.Problem) {
	r.metrics.refusals(problem.GetReason().Label()).Inc()
	m.sendRefusal(problem)
}
