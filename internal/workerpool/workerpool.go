// Package workerpool runs a tick's independent tasks on several threads, without allocating.
package workerpool

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// An idle worker polls for a task spinLimit times, about 100 µs, before it sleeps. That keeps it
// awake between the phases of one tick, where waking a thread would cost as much as
// the phase itself, and lets it sleep long before the next tick.
const (
	spinLimit    = 100_000
	yieldEvery   = 4096
	taskBits     = 32
	taskMask     = 1<<taskBits - 1
	cacheLinePad = 64
)

// Pool is a core.Executor. The goroutine that calls Run takes tasks too, so it never waits for a worker to wake.
type Pool struct {
	// queue packs the number of tasks in its high 32 bits, and the next task's index in its low 32.
	queue atomic.Uint64
	_     [cacheLinePad]byte
	done  atomic.Int64
	_     [cacheLinePad]byte

	// Free is what the pool lends from. Several pools may be given the same, between steps.
	Free *FreeLists

	do       func(worker, task int)
	failure  atomic.Pointer[error]
	sleeping atomic.Int32
	wake     chan struct{}
	helpers  sync.WaitGroup
	workers  int
	// started says that the helpers' goroutines exist, and alone that they get no tasks.
	started, alone bool
}

// New returns a pool with this many workers. The caller of Run is one of them, and the
// others are goroutines that start when they are first needed. Close it after use.
func New(workers int) *Pool {
	p := &Pool{workers: max(workers, 1), Free: new(FreeLists)}
	p.wake = make(chan struct{}, p.workers-1)
	return p
}

// SetAlone makes the caller of Run do every task, or undoes that. It is for that goroutine.
func (p *Pool) SetAlone(alone bool) { p.alone = alone }

// Alone reports whether the caller of Run does every task.
func (p *Pool) Alone() bool { return p.alone || p.workers == 1 }

func (p *Pool) start() {
	p.started = true
	for worker := 1; worker < p.workers; worker++ {
		p.helpers.Go(func() { p.work(worker) })
	}
}

// Close stops the pool's goroutines, and waits for them.
func (p *Pool) Close() {
	close(p.wake)
	p.helpers.Wait()
}

// Workers returns the size of the pool.
func (p *Pool) Workers() int { return p.workers }

// Run calls do for each task, and returns when all are done. A single task runs on the
// caller's goroutine and wakes no worker, so a small world should ask for just one.
func (p *Pool) Run(tasks int, do func(worker, task int)) {
	if tasks <= 1 || p.Alone() {
		for task := range tasks {
			do(0, task)
		}
		return
	}
	p.do = do
	p.done.Store(0)
	p.queue.Store(uint64(tasks) << taskBits)
	if !p.started {
		p.start()
	}
	for range min(int(p.sleeping.Load()), tasks-1) {
		select {
		case p.wake <- struct{}{}:
		default:
		}
	}
	for p.takeTask(0) {
	}
	for spins := 1; p.done.Load() < int64(tasks); spins++ {
		if spins%yieldEvery == 0 {
			runtime.Gosched()
		}
	}
	if failure := p.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}

func (p *Pool) work(worker int) {
	for open := true; open; {
		for spins := 1; spins < spinLimit; spins++ {
			if p.takeTask(worker) {
				spins = 0
			} else if spins%yieldEvery == 0 {
				runtime.Gosched() // Other rooms come before waiting.
			}
		}
		p.sleeping.Add(1)
		_, open = <-p.wake
		p.sleeping.Add(-1)
	}
}

// takeTask does one task, and reports whether there may be more.
func (p *Pool) takeTask(worker int) bool {
	queue := p.queue.Load()
	if queue&taskMask >= queue>>taskBits {
		return false
	}
	if p.queue.CompareAndSwap(queue, queue+1) {
		p.runTask(worker, int(queue&taskMask))
	}
	return true
}

func (p *Pool) runTask(worker, task int) {
	defer func() {
		if cause := recover(); cause != nil {
			failure := fmt.Errorf("%v\n%s", cause, debug.Stack())
			p.failure.CompareAndSwap(nil, &failure)
		}
		p.done.Add(1)
	}()
	p.do(worker, task)
}
