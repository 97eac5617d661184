package room

import (
	"fmt"
	"runtime/pprof"
	"strings"
	"sync/atomic"
	"time"
)

// watchdog notices a room's goroutine that does not come back from its work.
// Its timer runs only during that work, so it costs an idle room nothing.
type watchdog struct {
	timer   *time.Timer
	working atomic.Bool
	// checks are counted, and not seconds, so that a process that was paused is not taken for stuck.
	checks atomic.Int32
}

// start sets what happens at the first check, and at the last.
func (w *watchdog) start(stuck, hung func()) {
	w.timer = time.AfterFunc(time.Hour, func() {
		if !w.working.Load() {
			return
		}
		switch w.checks.Add(1) {
		case 1:
			stuck()
		case StuckChecks:
			hung()
			return
		}
		w.timer.Reset(StuckAfter)
	})
	w.timer.Stop()
}

func (w *watchdog) watch(work func()) {
	w.checks.Store(0)
	w.working.Store(true)
	w.timer.Reset(StuckAfter)
	defer func() {
		w.working.Store(false)
		w.timer.Stop()
	}()
	work()
}

func (w *watchdog) isStuck() bool { return w.working.Load() && w.checks.Load() > 0 }

func (r *Room) reportStuck() {
	r.metrics.stuckTicks.Inc()
	r.log.Error("a tick is stuck", "for", StuckAfter, "stack", labelledStacks(roomLabel, r.profileName()))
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

// profileName is the room's name in profiles, which any local user may read. A private room's name is its key.
func (r *Room) profileName() string {
	if r.Private {
		return fmt.Sprintf("%s~private-%d", r.Template.Name, r.Serial)
	}
	return r.Name
}
