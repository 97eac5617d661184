package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/morula-engine/morula/core"
)

const (
	checkpointSteps = 200
	usualEntries    = 1024
	// maxEntries is how far the disk may fall behind: some 15 MB, or 13 s of 1,000 players.
	maxEntries  = 1 << 18
	maxLogBytes = 4 << 30
)

var (
	errTooSlow = errors.New("the disk could not keep up")
	errTooLong = errors.New("the log reached its limit of 4 GiB")
)

// entry is a change or, if that has no kind, a checkpoint.
type entry struct {
	change core.Change
	hash   uint64
}

// Writer writes one world's input log from a goroutine of its own, so that the
// world never waits for the disk. Its methods are for the world's goroutine.
//
// It gives up if a write fails, if 262,144 changes are waiting, or at 4 GiB.
// What it wrote until then still plays.
type Writer struct {
	// Two batches take turns: the world fills one while the other is written.
	filling     []entry
	full, spare chan []entry
	steps       int
	failure     atomic.Pointer[error]
	ending      string
	done        chan struct{}
	file        io.Closer
}

// NewWriter starts a log. End it with Close or Abort.
func NewWriter(out io.Writer, header Header) *Writer {
	w := &Writer{
		filling: make([]entry, 0, usualEntries),
		full:    make(chan []entry, 1), spare: make(chan []entry, 1),
		done: make(chan struct{}),
	}
	w.spare <- make([]entry, 0, usualEntries)
	go w.write(&logText{out: out}, header)
	return w
}

// Create starts a log in a new file in dir, named after the room and the time.
func Create(dir string, header Header) (*Writer, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	room := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '-'
	}, header.Room)
	stem := fmt.Sprintf("%.48s-%s", room, header.Started.UTC().Format("20060102-150405"))
	for n, name := 2, stem; ; n, name = n+1, fmt.Sprint(stem, "_", n) {
		file, err := os.OpenFile(filepath.Join(dir, name+".ndjson"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		w := NewWriter(file, header)
		w.file = file
		return w, nil
	}
}

// Log notes a change. Set it as the world's Log before the first one.
func (w *Writer) Log(c core.Change) {
	w.add(entry{change: c})
	if c.Kind != core.ChangeStep {
		return
	}
	w.steps++
	select {
	case spare := <-w.spare:
		w.full <- w.filling
		w.filling = spare
	default:
	}
}

// Due reports whether it is time for a checkpoint.
func (w *Writer) Due() bool { return w.steps >= checkpointSteps && w.Err() == nil }

// Checkpoint notes the world's hash after the changes so far.
func (w *Writer) Checkpoint(hash uint64) {
	w.steps = 0
	w.add(entry{hash: hash})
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
	w.Checkpoint(hash)
	return w.end(closed)
}

// Abort is Close for a world that has failed, and so has no hash.
func (w *Writer) Abort() error { return w.end("the room failed") }

func (w *Writer) end(reason string) error {
	if w.ending == "" {
		w.ending = reason
		w.full <- w.filling
		close(w.full)
		<-w.done
		if w.file != nil {
			w.fail(w.file.Close())
		}
	}
	return w.Err()
}

func (w *Writer) add(e entry) {
	if len(w.filling) == maxEntries {
		w.fail(errTooSlow)
	}
	if w.Err() == nil {
		w.filling = append(w.filling, e)
	}
}

func (w *Writer) fail(cause error) {
	if cause != nil {
		failure := cause
		w.failure.CompareAndSwap(nil, &failure)
	}
}

func (w *Writer) write(text *logText, h Header) {
	defer close(w.done)
	first, err := json.Marshal(headerLine{
		logFormat, logVersion, h.Game, h.Simulation, h.Room, h.Mode, h.Seed, h.Started.UTC().Format(time.RFC3339), h.Values,
	})
	text.err = err
	text.endLine(first)
	w.fail(text.flush())
	for batch := range w.full {
		for _, e := range batch {
			if e.change.Kind == 0 {
				text.endLine(appendCheckpoint(text.lines, e.hash, text.sum))
			} else {
				text.endLine(appendChange(text.lines, e.change))
			}
		}
		w.fail(text.flush())
		if text.written >= maxLogBytes {
			w.fail(errTooLong)
		}
		select {
		case w.spare <- batch[:0]:
		default: // The last batch came without being traded for the spare.
		}
	}
	reason := w.ending
	if err := w.Err(); err != nil {
		reason = err.Error()
	}
	text.endLine(appendEnd(text.lines, reason, text.sum))
	w.fail(text.flush())
}

// logText gathers lines and sums them up. After a failure it writes no more, which would leave a gap.
type logText struct {
	out     io.Writer
	lines   []byte
	sum     uint32
	written int64
	err     error
}

// endLine takes t.lines with one more line appended.
func (t *logText) endLine(lines []byte) {
	t.sum = addToSum(t.sum, lines[len(t.lines):])
	lines = append(lines, '\n')
	t.lines = lines
}

func (t *logText) flush() error {
	if t.err == nil && len(t.lines) > 0 {
		_, t.err = t.out.Write(t.lines)
	}
	t.written += int64(len(t.lines))
	t.lines = t.lines[:0]
	return t.err
}
