package train

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/replay"
)

// recording is a world's input log. Once it has ended, it has no writer and keeps only its error.
type recording struct {
	path   string
	file   *os.File
	writer *replay.Writer
	ticked bool
	err    error
}

// Record writes a world to an input log from now on, for "morula replay". The log ends with StopRecording or Close,
// or when the world is reset or restored. If that comes before any step, the log is of the new world.
func (e *Env) Record(world int, path string) error {
	if err := e.StopRecording(world); err != nil {
		return err
	}
	w := &e.worlds[world]
	r := &recording{path: path}
	if e.startLog(r, w); r.err == nil {
		w.recording = r
	}
	return r.err
}

// StopRecording ends a world's log, if it has one, and says if the last could not be written whole.
func (e *Env) StopRecording(world int) error {
	w := &e.worlds[world]
	r := w.recording
	if w.recording = nil; r == nil {
		return nil
	}
	if r.end(w); r.err != nil {
		return fmt.Errorf("recording %s: %w", r.path, r.err)
	}
	return nil
}

func (e *Env) startLog(r *recording, w *world) {
	if r.file, r.err = os.Create(r.path); r.err != nil {
		return
	}
	game := cells.Definition()
	r.writer = replay.NewWriter(r.file, replay.Header{
		Game: game.Name, Simulation: game.Version, Room: "training", Mode: cmp.Or(e.config.Mode, game.Modes[0].Name),
		Values: e.values, Started: time.Now(), Save: w.host.Save(nil),
	})
	w.host.Log = r.writer.Log
}

func (r *recording) end(w *world) {
	if r.writer != nil {
		r.err = errors.Join(r.writer.Close(w.Hash()), r.file.Close())
		r.writer, w.host.Log = nil, nil
	}
}

// interruptRecording ends the log of a world that is about to be replaced. Call the result after that.
func (e *Env) interruptRecording(w *world) (resume func()) {
	r := w.recording
	if r == nil || r.writer == nil {
		return func() {}
	}
	r.end(w)
	return func() {
		if !r.ticked && r.err == nil {
			e.startLog(r, w)
		}
	}
}

func (r *recording) afterTick(host *core.World) {
	if r != nil && r.writer != nil {
		r.ticked = true
		r.writer.AfterStep(host)
		r.writer.CatchUp()
	}
}
