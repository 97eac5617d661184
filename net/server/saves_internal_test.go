package server

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestASaveWaitsOnlyBrieflyForAStoreThatIsStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unstuck, calls, began := make(chan struct{}), 0, time.Now()
		wait := boundedWait(func() { <-unstuck; calls++ }, resultsWait)
		if first, second := wait(), wait(); first || second {
			t.Error("a stuck store was reported to be done")
		}
		close(unstuck)
		if !wait() || calls != 2 || time.Since(began) != 2*resultsWait {
			t.Errorf("%d calls in %v", calls, time.Since(began))
		}
	})
}
