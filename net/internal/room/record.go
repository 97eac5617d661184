package room

import (
	"errors"
	"log/slog"
	"time"

	"github.com/morula-engine/morula/net/replay"
)

// Play goes on whatever becomes of its log, and the room never waits for the disk to close one.

func (r *Room) startRecord(seed uint64) {
	if r.shared.logs == nil {
		return
	}
	release, ok := func() {}, true
	if r.shared.ReserveFile != nil {
		release, ok = r.shared.ReserveFile()
	}
	if !ok {
		r.recordFailed(errors.New("the process may open no more files"))
		return
	}
	header := replay.Header{Room: r.Name, Mode: r.Template.Mode, Values: r.rules.Values, Seed: seed, Started: time.Now()}
	record, err := r.shared.logs.Record(r.Template.Game, r.run.World, header, !r.run.loaded)
	if err != nil {
		release()
		r.recordFailed(err)
		return
	}
	r.run.record, r.run.releaseFile = record, release
}

// checkRecord follows each step.
func (r *Room) checkRecord() {
	switch record := r.run.record; {
	case record == nil:
	case record.Err() != nil:
		r.recordFailed(record.Err())
		r.abortRecord()
	default:
		record.AfterStep(r.run.World)
	}
}

func (r *Room) finishRecord() {
	if r.run.record == nil {
		return
	}
	hash := r.run.World.Game().Hash()
	record, release := r.run.takeRecord()
	r.shared.background.Go(func() {
		defer release()
		if err := record.Close(hash); err != nil {
			r.recordFailed(err)
		}
	})
}

func (r *Room) abortRecord() {
	if record, release := r.run.takeRecord(); record != nil {
		r.shared.background.Go(func() {
			defer release()
			_ = record.Abort() // Its cause has been logged.
		})
	}
}

func (w *worldRun) takeRecord() (_ *replay.Writer, releaseFile func()) {
	record := w.record
	w.record, w.World.Log = nil, nil
	return record, w.releaseFile
}

func (r *Room) recordFailed(err error) {
	r.metrics.recordFailures.Inc()
	r.logLater(slog.LevelError, "this world is not recorded from here on", "error", err)
}
