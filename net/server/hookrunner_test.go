package server

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"
)

func TestAHookThatNeverReturnsIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, never, began := newHookRunner(Hooks{}, slog.New(slog.DiscardHandler), nil), make(chan struct{}), time.Now()
		defer close(never)
		stop := h.start()
		if h.ask(t.Context(), "admit", func(context.Context) error { <-never; return nil }) == nil {
			t.Error("no answer counted as a yes")
		}
		h.tell("join", func() { <-never })
		synctest.Wait()
		for range maxQueuedEvents + 7 {
			h.tell("join", func() {})
		}
		stop()
		if dropped := h.failures.WithLabelValues("join", "dropped").Get(); dropped != 7 || time.Since(began) != 2*hookTimeout {
			t.Errorf("%v events were dropped, in %v", dropped, time.Since(began))
		}
	})
}
