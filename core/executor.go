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
