// Package crew lends a room threads for the length of a tick.
package crew

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A helper that finds no task looks this many times, some 100 µs, before it
// sleeps. That bridges the gaps between one tick's phases, where waking a thread
// would cost as much as the phase, and ends long before the next tick.
const (
	patience     = 100_000
	yieldEvery   = 4096
	taskBits     = 32
	taskMask     = 1<<taskBits - 1
	cacheLinePad = 64
)

// Crew is a core.Executor. Its owner works too, so it never waits for a helper to wake.
type Crew struct {
	// queue holds the number of tasks above the next one to take.
	queue atomic.Uint64
	_     [cacheLinePad]byte
	done  atomic.Int64
	_     [cacheLinePad]byte

	do       func(worker, task int)
	failure  atomic.Pointer[error]
	sleeping atomic.Int32
	wake     chan struct{}
	helpers  sync.WaitGroup
	workers  int
}

// New returns a crew of the caller and workers-1 helpers. Close it after use.
func New(workers int) *Crew {
	c := &Crew{workers: max(workers, 1)}
	c.wake = make(chan struct{}, c.workers-1)
	for worker := 1; worker < c.workers; worker++ {
		c.helpers.Go(func() { c.help(worker) })
	}
	return c
}

// Close ends the helpers.
func (c *Crew) Close() {
	close(c.wake)
	c.helpers.Wait()
}

// Workers returns the size of the crew.
func (c *Crew) Workers() int { return c.workers }

// Run does the tasks. A single task wakes nobody, so small worlds should ask for one.
func (c *Crew) Run(tasks int, do func(worker, task int)) {
	if tasks <= 1 || c.workers == 1 {
		for task := range tasks {
			do(0, task)
		}
		return
	}
	c.do = do
	c.done.Store(0)
	c.queue.Store(uint64(tasks) << taskBits)
	for range min(int(c.sleeping.Load()), tasks-1) {
		select {
		case c.wake <- struct{}{}:
		default:
		}
	}
	for c.takeTask(0) {
	}
	for looks := 1; c.done.Load() < int64(tasks); looks++ {
		if looks%yieldEvery == 0 {
			runtime.Gosched()
		}
	}
	if failure := c.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}

func (c *Crew) help(worker int) {
	for {
		c.sleeping.Add(1)
		_, open := <-c.wake
		c.sleeping.Add(-1)
		if !open {
			return
		}
		for looks := 1; looks < patience; looks++ {
			if c.takeTask(worker) {
				looks = 0
			} else if looks%yieldEvery == 0 {
				runtime.Gosched() // Other rooms come before waiting.
			}
		}
	}
}

// takeTask does one task, and reports whether there may be more.
func (c *Crew) takeTask(worker int) bool {
	queue := c.queue.Load()
	if queue&taskMask >= queue>>taskBits {
		return false
	}
	if c.queue.CompareAndSwap(queue, queue+1) {
		c.guard(worker, int(queue&taskMask))
	}
	return true
}

func (c *Crew) guard(worker, task int) {
	defer func() {
		if cause := recover(); cause != nil {
			failure := fmt.Errorf("%v\n%s", cause, debug.Stack())
			c.failure.CompareAndSwap(nil, &failure)
		}
		c.done.Add(1)
	}()
	c.do(worker, task)
}
