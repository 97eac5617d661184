package workerpool

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestEachTaskRunsOnceAndNoWorkerTwiceAtATime(t *testing.T) {
	for workers := range 4 {
		pool := New(workers)
		busy := make([]atomic.Bool, pool.Workers())
		for round := range 200 {
			runs := make([]int, round%20)
			pool.Run(len(runs), func(worker, task int) {
				if busy[worker].Swap(true) {
					t.Errorf("worker %d has two tasks", worker)
				}
				runs[task]++
				busy[worker].Store(false)
			})
			for task, count := range runs {
				if count != 1 {
					t.Fatalf("with %d workers, task %d of %d ran %d times", workers, task, len(runs), count)
				}
			}
		}
		pool.Close()
	}
}

func TestAPanicComesOutOfRunAndThePoolGoesOn(t *testing.T) {
	pool := New(2)
	defer pool.Close()
	func() {
		defer func() {
			if cause := fmt.Sprint(recover()); !strings.Contains(cause, "task 3 broke") || !strings.Contains(cause, "workerpool_test.go") {
				t.Errorf("the panic is %s", cause)
			}
		}()
		pool.Run(8, func(_, task int) {
			if task == 3 {
				panic("task 3 broke")
			}
		})
	}()
	var done atomic.Int32
	if pool.Run(8, func(_, _ int) { done.Add(1) }); done.Load() != 8 {
		t.Errorf("%d of 8 tasks ran", done.Load())
	}
}

// Each task waits for the other, so one thread alone would never finish.
func TestTasksRunSideBySide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := New(2)
		defer pool.Close()
		synctest.Wait() // Until the helper sleeps.
		var both sync.WaitGroup
		var workers [2]int
		both.Add(2)
		pool.Run(2, func(worker, task int) {
			workers[task] = worker
			both.Done()
			both.Wait()
		})
		if workers[0] == workers[1] {
			t.Errorf("the workers were %v", workers)
		}
	})
}

func TestRunAllocatesNothing(t *testing.T) {
	pool := New(2)
	defer pool.Close()
	if allocations := testing.AllocsPerRun(100, func() { pool.Run(4, func(_, _ int) {}) }); allocations != 0 {
		t.Errorf("%v allocations a run", allocations)
	}
}
