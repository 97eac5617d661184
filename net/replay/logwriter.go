package replay

import (
	"errors"
	"io"
	"math"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/core"
)

const (
	checkpointSteps = 200
	initialEntries  = 1024
	// maxEntries is how far the disk may fall behind: 13 s of 1,000 players.
	maxEntries = 1 << 18
	// maxPayloadBytes bounds the messages and identities among them.
	maxPayloadBytes = 32 << 20
	// flushEvery is the longest that a line stays in memory, and so what a crash loses.
	flushEvery = time.Second
)

var errTooSlow = errors.New("the disk could not keep up")

// The kinds of entry that are not a core.ChangeKind.
const (
	kindCheckpoint core.ChangeKind = 255 - iota
	kindNextPart
)

// entry is a change in a third of the size of a core.Change, or a checkpoint, or the start of a part.
type entry struct {
	kind   core.ChangeKind
	player core.PlayerID
	input  core.Input
	// bits holds a step's length or a checkpoint's hash.
	bits uint64
}

// batch is what the world hands to the writing goroutine.
type batch struct {
	entries []entry
	// large has, in order, the changes that do not fit in their entry.
	large        []core.Change
	payloadBytes int
	// save is the world at the batch's kindNextPart.
	save []byte
}

func newBatch() *batch {
	return &batch{entries: make([]entry, 0, initialEntries), large: make([]core.Change, 0, 8)}
}

// Writer writes one world's input log from a goroutine of its own, so that the
// world never waits for the disk. Its methods are for the world's goroutine.
//
// It gives up if a write fails, or if 262,144 changes or 32 MiB are waiting.
// What it wrote until then still plays.
type Writer struct {
	// Two batches take turns: the world fills one while the other is written.
	filling     *batch
	full, spare chan *batch
	steps       int
	// partIsFull is set by the writing goroutine, and cleared by the world's when it starts the next part.
	partIsFull atomic.Bool
	failure    atomic.Pointer[error]
	ending     string
	done       chan struct{}
}

// NewWriter starts an uncompressed log in one part. End it with Close or Abort.
func NewWriter(out io.Writer, header Header) *Writer {
	return startWriter(&logEncoder{header: header, open: func(Header) (partFile, error) { return plainPart{out}, nil }})
}

func startWriter(e *logEncoder) *Writer {
	w := &Writer{filling: newBatch(), full: make(chan *batch, 1), spare: make(chan *batch, 1), done: make(chan struct{})}
	w.spare <- newBatch()
	go w.write(e)
	return w
}

// Log notes a change. Set it as the world's Log before the first one.
func (w *Writer) Log(c core.Change) {
	if !w.add(entry{c.Kind, c.Player, c.Input, math.Float64bits(c.DtMs)}) {
		return
	}
	switch b := w.filling; {
	case c.Kind == core.ChangeStep:
		w.steps++
		w.handOver()
	case isLarge(c.Kind):
		b.large = append(b.large, c)
		if c.Message != nil {
			b.payloadBytes += len(c.Message.Data)
		} else if who := c.Identity; who != nil {
			b.payloadBytes += len(who.Data) + 2*core.MaxOptionBytes*len(who.Options)
		}
	}
}

func isLarge(kind core.ChangeKind) bool {
	return kind != core.ChangeInput && kind != core.ChangeStep && kind != core.ChangeLeave
}

// AfterStep notes a checkpoint when one is due, and starts the next part when this one is full.
// Call it after each step, and as often while the world is paused.
func (w *Writer) AfterStep(world *core.World) {
	switch {
	case w.partIsFull.Swap(false):
		hash := world.Game().Hash()
		w.checkpoint(hash)
		if w.add(entry{kind: kindNextPart}) {
			w.filling.save = world.Save(nil)
		}
		w.checkpoint(hash)
	case w.steps >= checkpointSteps:
		w.checkpoint(world.Game().Hash())
	}
	w.handOver()
}

func (w *Writer) checkpoint(hash uint64) {
	w.steps = 0
	w.add(entry{kind: kindCheckpoint, bits: hash})
}

// handOver passes on what has been noted, unless the writing goroutine is still busy.
func (w *Writer) handOver() {
	if len(w.filling.entries) == 0 {
		return
	}
	select {
	case spare := <-w.spare:
		w.full <- w.filling
		w.filling = spare
	default:
	}
}

// CatchUp waits for the writing goroutine if it is far behind. Call it after
// each step of a world that runs faster than real time, so that the writer never gives up.
func (w *Writer) CatchUp() {
	if len(w.filling.entries) > maxEntries/2 {
		spare := <-w.spare
		w.full <- w.filling
		w.filling = spare
	}
}

// Err says why the writer gave up, if it did.
func (w *Writer) Err() error {
	if failure := w.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// Close ends the log with the world's last hash, waits until it is written, and returns Err.
func (w *Writer) Close(hash uint64) error {
	w.checkpoint(hash)
	return w.end(endClosed)
}

// Abort is Close for a world that has failed, and so has no hash.
func (w *Writer) Abort() error { return w.end("the room failed") }

func (w *Writer) end(reason string) error {
	if w.ending == "" {
		w.ending = reason
		w.full <- w.filling
		close(w.full)
		<-w.done
	}
	return w.Err()
}

func (w *Writer) add(e entry) bool {
	b := w.filling
	if len(b.entries) == maxEntries || b.payloadBytes > maxPayloadBytes {
		w.fail(errTooSlow)
	}
	if w.Err() != nil {
		return false
	}
	b.entries = append(b.entries, e)
	return true
}

func (w *Writer) fail(cause error) {
	if cause != nil {
		failure := cause
		w.failure.CompareAndSwap(nil, &failure)
	}
}

func (w *Writer) write(e *logEncoder) {
	defer close(w.done)
	flush := time.NewTicker(flushEvery)
	defer flush.Stop()
	e.startPart()
	for {
		w.fail(e.err)
		select {
		case <-flush.C:
			e.flush()
		case b, open := <-w.full:
			if !open {
				reason := w.ending
				if err := w.Err(); err != nil {
					reason = err.Error()
				}
				e.endPart(reason)
				w.fail(e.err)
				return
			}
			e.encode(b)
			if e.askForNextPart() {
				w.partIsFull.Store(true)
			}
			clear(b.large) // Lets go of the messages and identities.
			*b = batch{entries: b.entries[:0], large: b.large[:0]}
			select {
			case w.spare <- b:
			default: // The last batch came without being traded for the spare.
			}
		}
	}
}
