package room

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/pprof"
	"strings"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
)

// supervise is the room's goroutine. After a panic it throws the world away and
// keeps the people, who get a new one.
func (r *Room) supervise() {
	failures, failedAt := 0, time.Duration(0)
	for r.survive(r.serve) != nil && r.life.Err() == nil {
		r.dropPlay()
		if r.hub.now()-failedAt > failuresForgotten {
			failures = 0
		}
		if failures, failedAt = failures+1, r.hub.now(); failures == maxFailures {
			r.fail("it keeps failing")
			break
		}
		r.say(&control.Chat{Notice: control.Notice_NOTICE_RESTARTED, Text: "Something went wrong, and the room is restarting"})
		r.flushIdle()
		select {
		case <-time.After(firstBackOff << (failures - 1)):
		case <-r.life.Done():
		}
	}
	if r.survive(func() { r.watchdog.watch(r.stopPlay) }) != nil {
		r.dropPlay()
	}
}

// survive runs do, and logs and returns its panic if there is one.
func (r *Room) survive(do func()) (cause any) {
	defer func() {
		if cause = recover(); cause != nil {
			r.plan.meters.panics.Inc()
			r.log.Error("the room panicked", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	do()
	return nil
}

// fail closes the room for good. It may be called from any goroutine.
func (r *Room) fail(why string) {
	r.plan.meters.failures.Inc()
	r.log.Error("the room is closed, because " + why)
	r.end(control.Problemf(control.Reason_REASON_ROOM_FAILED, "the room is closed, because %s", why))
}

// farewell says why the room ended.
func (r *Room) farewell() *control.Problem {
	if problem, ok := errors.AsType[*control.Problem](context.Cause(r.life)); ok {
		return problem
	}
	return stopping()
}

// watchdog notices a room's goroutine that does not come back from its work.
// Its timer runs only during that work, so it costs an idle room nothing.
type watchdog struct {
	timer   *time.Timer
	working atomic.Bool
	// looks are counted, and not seconds, so that a process that was paused is not taken for stuck.
	looks atomic.Int32
}

// start sets what happens at the first look, and at the last.
func (w *watchdog) start(stuck, hopeless func()) {
	w.timer = time.AfterFunc(time.Hour, func() {
		if !w.working.Load() {
			return
		}
		switch w.looks.Add(1) {
		case 1:
			stuck()
		case stuckLooks:
			hopeless()
			return
		}
		w.timer.Reset(stuckAfter)
	})
	w.timer.Stop()
}

func (w *watchdog) watch(work func()) {
	w.looks.Store(0)
	w.working.Store(true)
	w.timer.Reset(stuckAfter)
	defer func() {
		w.working.Store(false)
		w.timer.Stop()
	}()
	work()
}

func (w *watchdog) isStuck() bool { return w.working.Load() && w.looks.Load() > 0 }

func (r *Room) reportStuck() {
	r.plan.meters.stuckTicks.Inc()
	r.log.Error("a tick is stuck", "for", stuckAfter, "stack", labelledStacks(roomLabel, r.name))
}

// roomLabel is the key under which profiles name a room.
const roomLabel = "room"

// labelledStacks returns the stacks of the goroutines that carry a profile label.
func labelledStacks(key, value string) string {
	var all, found strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&all, 1) // A strings.Builder never fails.
	for stack := range strings.SplitAfterSeq(all.String(), "\n\n") {
		if strings.Contains(stack, fmt.Sprintf("%q:%q", key, value)) {
			found.WriteString(stack)
		}
	}
	return found.String()
}
