package server

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/metric"
)

// The comment on Hooks states these too.
const (
	hookTimeout     = 5 * time.Second
	maxQueuedEvents = 16384
	// maxAsking bounds the calls of Admit and Chat that have not returned, however long ago they timed out.
	maxAsking = 4096
)

// hookRunner keeps a program's hooks away from rooms' goroutines.
type hookRunner struct {
	Hooks
	log      *slog.Logger
	failures *metric.Vector[metric.Counter]
	seldom   rate.Sometimes
	events   chan func()
	asking   chan struct{}
}

func newHookRunner(hooks Hooks, log *slog.Logger, registry *metric.Registry) *hookRunner {
	return &hookRunner{
		Hooks: hooks, log: log, seldom: rate.Sometimes{First: 3, Interval: time.Minute},
		events: make(chan func(), maxQueuedEvents), asking: make(chan struct{}, maxAsking),
		failures: registry.Counters("morula_hook_failures_total",
			"Calls of a program's hooks that panicked, timed out or were dropped.", "hook", "reason"),
	}
}

// start delivers events until stop is called, which waits a while for those that are queued.
func (h *hookRunner) start() (stop func()) {
	stopping, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case event := <-h.events:
				event()
			case <-stopping:
				for len(h.events) > 0 {
					(<-h.events)()
				}
				return
			}
		}
	}()
	return func() {
		close(stopping)
		select {
		case <-done:
		case <-time.After(hookTimeout):
			h.log.Warn("the hooks did not catch up before the server stopped", "events", len(h.events))
		}
	}
}

// tell queues an event. It never blocks, so it does not log either.
func (h *hookRunner) tell(hook string, event func()) {
	select {
	case h.events <- func() { h.survive(hook, event) }:
	default:
		h.failures.WithLabelValues(hook, "dropped").Inc()
	}
}

// ask runs a hook that may refuse something. Unless it returns nil, the hook may still be running.
func (h *hookRunner) ask(ctx context.Context, hook string, question func(context.Context) error) *control.Problem {
	failed := control.Problemf(control.Reason_REASON_NOT_ALLOWED, "the server could not check that: try again")
	select {
	case h.asking <- struct{}{}:
	default:
		h.failures.WithLabelValues(hook, "dropped").Inc()
		return failed
	}
	ctx, cancel := context.WithTimeout(ctx, hookTimeout)
	defer cancel()
	answer := make(chan *control.Problem, 1)
	go func() {
		problem := failed
		defer func() {
			<-h.asking
			answer <- problem
		}()
		h.survive(hook, func() {
			if err := question(ctx); err == nil {
				problem = nil
			} else if ctx.Err() == nil {
				problem = control.Problemf(control.Reason_REASON_NOT_ALLOWED, "%s", chat.Clean(err.Error(), chat.MaxLineLength, false))
			}
		})
	}()
	select {
	case problem := <-answer:
		return problem
	case <-ctx.Done():
		h.failures.WithLabelValues(hook, "timeout").Inc()
		h.seldom.Do(func() { h.log.Warn("a hook did not answer in time", "hook", hook) })
		return failed
	}
}

func (h *hookRunner) survive(hook string, call func()) {
	defer func() {
		if cause := recover(); cause != nil {
			h.failures.WithLabelValues(hook, "panic").Inc()
			h.seldom.Do(func() { h.log.Error("a hook panicked", "hook", hook, "panic", cause, "stack", string(debug.Stack())) })
		}
	}()
	call()
}
