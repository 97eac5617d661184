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
		wait()
		wait()
		close(unstuck)
		if wait(); calls != 2 || time.Since(began) != 2*resultsWait {
			t.Errorf("%d calls in %v", calls, time.Since(began))
		}
	})
}
