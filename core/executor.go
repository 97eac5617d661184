package core

// Executor runs independent tasks, on several threads if the host has them to spare.
type Executor interface {
	// Workers bounds the worker numbers that Run passes, for sizing scratch space.
	Workers() int
	// Run calls do once for each task from 0 to tasks-1, in any order, and
	// returns when all are done. No two calls at once have the same worker.
	// A panic in a task comes out of Run. Build do once: a new closure allocates.
	Run(tasks int, do func(worker, task int))
}

type oneThread struct{}

func (oneThread) Workers() int { return 1 }

func (oneThread) Run(tasks int, do func(worker, task int)) {
	for task := range tasks {
		do(0, task)
	}
}

// Lender is an Executor that also keeps scratch memory for all of its host's worlds. Small
// worlds that take turns then share one set, which saves memory and stays in the cache.
type Lender interface {
	// Borrow returns the value that was last given back under a key, or nil. No other world has it meanwhile.
	Borrow(key any) any
	// Return gives a value back. What it holds must have no effect on any world.
	Return(key, value any)
}
