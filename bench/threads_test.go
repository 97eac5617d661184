package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
)

// stopwatch is an Executor that runs tasks on one thread, and works out how long they would take on several.
type stopwatch struct {
	busy []time.Duration
	// inTasks is the time spent in tasks, and spread what that would be with each given to the first free worker.
	inTasks, spread time.Duration
}

func (s *stopwatch) Workers() int { return len(s.busy) }

func (s *stopwatch) Run(tasks int, do func(worker, task int)) {
	clear(s.busy)
	for task := range tasks {
		start := time.Now()
		do(0, task)
		took := time.Since(start)
		s.busy[slices.Index(s.busy, slices.Min(s.busy))] += took
		s.inTasks += took
	}
	s.spread += slices.Max(s.busy)
}

// BenchmarkSerialShare reports how much of stepping and showing colossal lies outside the executor's
// tasks, and the speed-up that 16 cores would give if they did not compete for memory.
func BenchmarkSerialShare(b *testing.B) {
	w, watch := findWorkload(b, "colossal"), &stopwatch{busy: make([]time.Duration, 16)}
	newGame := w.definition.New
	w.definition.New = func(config core.Config) core.Game {
		config.Executor = watch
		return newGame(config)
	}
	s := warmedUp(b, w, 1)
	var total time.Duration
	watch.inTasks, watch.spread = 0, 0
	for b.Loop() {
		total += s.play()
	}
	serial := total - watch.inTasks
	b.ReportMetric(100*serial.Seconds()/total.Seconds(), "%serial")
	b.ReportMetric(total.Seconds()/(serial+watch.spread).Seconds(), "x/16cores")
}

// BenchmarkTwoThreads plays colossal on one thread and on two, in turns of a few ticks. It compares
// the tenth percentiles of their ticks, since any other program that runs takes a core from the two.
func BenchmarkTwoThreads(b *testing.B) {
	const ticksPerTurn = 4
	w := findWorkload(b, "colossal")
	one, two := warmedUp(b, w, 1), warmedUp(b, w, 2)
	var took [2][]time.Duration
	for b.Loop() {
		for i, s := range []*steppedRun{one, two} {
			for range ticksPerTurn {
				took[i] = append(took[i], s.play())
			}
		}
	}
	if one.game.Hash() != two.game.Hash() {
		b.Fatal("the threads changed the world")
	}
	quick := func(times []time.Duration) float64 {
		slices.Sort(times)
		return times[len(times)/10].Seconds() * 1000
	}
	b.ReportMetric(quick(took[0]), "ms/1thread")
	b.ReportMetric(quick(took[1]), "ms/2threads")
	b.ReportMetric(quick(took[0])/quick(took[1]), "x")
}

// steppedRun is a workload that is stepped and shown, with no views.
type steppedRun struct {
	*workloadRun
	tick int
}

func warmedUp(b *testing.B, w workload, threads int) *steppedRun {
	s := &steppedRun{workloadRun: w.start(threads)}
	b.Cleanup(s.Close)
	for range warmUpTicks {
		s.play()
	}
	return s
}

func (s *steppedRun) play() time.Duration {
	s.direct(s.tick)
	s.tick++
	start := time.Now()
	s.step()
	s.game.Show()
	s.World().Scene().Clear()
	return time.Since(start)
}
