package room

import "time"

const (
	// A room takes more threads once a tick lasts 1/longTick of its period. Below that, waking them costs more than it saves.
	longTick = 6
	// It switches only after this many ticks in a row call for it, so that a tick that was merely interrupted does not count.
	oddTicksToSwitch = 10
)

// fitThreads gives a big room every core, and a small one just its own. It goes back to one
// thread only once a tick would be half of long even if all of its work had been parallel.
func (w *worldRun) fitThreads(took time.Duration) {
	long, alone := w.step.every/longTick, w.Workers.Alone()
	if alone && took < long || !alone && took > long/time.Duration(2*w.Workers.Workers()) {
		w.oddTicks = 0
	} else if w.oddTicks++; w.oddTicks == oddTicksToSwitch {
		w.oddTicks = 0
		w.Workers.SetAlone(!alone)
	}
}
