package room

import (
	"time"

	"github.com/morula-engine/morula/net/replay"
)

// Play goes on whatever becomes of its log, and the room never waits for the disk to close one.

func (r *Room) startRecord(seed uint64) {
	dir := r.hub.options.RecordDir
	if dir == "" {
		return
	}
	record, err := replay.Create(dir, replay.Header{
		Game: r.plan.Game.Name, Simulation: r.plan.Game.Version, Room: r.name, Mode: r.plan.Mode,
		Values: r.rules.values, Seed: seed, Started: time.Now(),
	})
	if err != nil {
		r.recordFailed(err)
		return
	}
	r.play.record, r.play.World.Log = record, record.Log
}

// checkRecord follows each step.
func (r *Room) checkRecord() {
	switch record := r.play.record; {
	case record == nil:
	case record.Err() != nil:
		r.recordFailed(record.Err())
		r.abortRecord()
	case record.Due():
		record.Checkpoint(r.play.World.Game().Hash())
	}
}

func (r *Room) finishRecord() {
	if r.play.record == nil {
		return
	}
	hash := r.play.World.Game().Hash()
	record := r.play.takeRecord()
	r.hub.running.Go(func() {
		if err := record.Close(hash); err != nil {
			r.recordFailed(err)
		}
	})
}

func (r *Room) abortRecord() {
	if record := r.play.takeRecord(); record != nil {
		r.hub.running.Go(func() { _ = record.Abort() }) // Its cause has been logged.
	}
}

func (p *play) takeRecord() *replay.Writer {
	record := p.record
	p.record, p.World.Log = nil, nil
	return record
}

func (r *Room) recordFailed(err error) {
	r.plan.meters.recordFailures.Inc()
	r.log.Error("this world is not recorded from here on", "error", err)
}
