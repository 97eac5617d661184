package room

import (
	"testing"
	"time"

	"github.com/morula-engine/morula/internal/workerpool"
	"github.com/morula-engine/morula/net/internal/replicate"
)

func TestARoomTakesThreadsOnlyWhileItsTicksAreLong(t *testing.T) {
	w := &worldRun{Replicator: &replicate.Replicator{Workers: workerpool.New(4)}, step: ticker{every: 50 * time.Millisecond}}
	w.Workers.SetAlone(true)
	for i, c := range []struct {
		took  time.Duration
		ticks int
		alone bool
	}{{time.Second, 9, true}, {time.Millisecond, 1, true}, {10 * time.Millisecond, 10, false}, {3 * time.Millisecond, 50, false}, {time.Millisecond, 10, true}} {
		for range c.ticks {
			w.fitThreads(c.took)
		}
		if w.Workers.Alone() != c.alone {
			t.Errorf("after stretch %d, alone is %v", i, !c.alone)
		}
	}
}
