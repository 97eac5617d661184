package replay

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/morula-engine/morula/core"
)

// maxPartMs keeps a part short enough to be simulated in a few seconds by someone who wants to watch its end.
const maxPartMs = 30 * 60 * 1000

// partFile is where one part of a log goes.
type partFile interface {
	io.WriteCloser
	// isFull reports whether the part has had its share of the disk.
	isFull() bool
}

type plainPart struct{ io.Writer }

func (plainPart) Close() error { return nil }
func (plainPart) isFull() bool { return false }

// logEncoder turns batches into lines, on a Writer's goroutine. After a failure it writes no more, which would leave a gap.
type logEncoder struct {
	open func(Header) (partFile, error)
	// header is the current part's, with the world's latest values.
	header Header
	// game is set if the log may hold saves, and so can be cut into parts.
	game *core.Definition
	// anonymize says that the game's saves hold identities.
	anonymize bool

	file   partFile
	hide   pseudonyms
	lines  []byte
	sum    uint32
	partMs float64
	asked  bool
	err    error
}

func (e *logEncoder) startPart() {
	if e.err != nil {
		return
	}
	e.hide, e.sum, e.partMs, e.asked = pseudonyms(rand.Text()), 0, 0, false
	h := e.header
	e.header.Save = nil
	if e.anonymize && h.Save != nil {
		if h.Save, e.err = anonymizeSave(*e.game, h, e.hide); e.err != nil {
			return
		}
	}
	if len(h.Save) > maxSaveBytes {
		e.err = fmt.Errorf("the world's save has %d bytes, and a log may hold %d", len(h.Save), maxSaveBytes)
		return
	}
	first, err := json.Marshal(headerLine{
		logFormat, logVersion, h.Game, h.Simulation, h.Room, h.Mode, h.Seed, h.Started.UTC().Format(time.RFC3339), h.Values, h.Save,
	})
	if e.err = err; err == nil {
		e.file, e.err = e.open(h)
	}
	e.endLine(first)
	e.flush()
	e.lines = nil // A header with a save is far larger than what follows.
}

func (e *logEncoder) endPart(reason string) {
	e.endLine(appendEnd(e.lines, reason, e.sum))
	e.flush()
	if e.file != nil {
		if err := e.file.Close(); e.err == nil {
			e.err = err
		}
		e.file = nil
	}
}

// askForNextPart returns true once for each part, when it is time to end it.
func (e *logEncoder) askForNextPart() bool {
	if e.asked || e.game == nil || e.err != nil {
		return false
	}
	e.asked = e.partMs >= maxPartMs || e.file.isFull()
	return e.asked
}

func (e *logEncoder) encode(b *batch) {
	large := b.large
	for _, next := range b.entries {
		switch next.kind {
		case kindCheckpoint:
			e.endLine(appendCheckpoint(e.lines, next.bits, e.sum))
		case kindNextPart:
			e.endPart(endContinued)
			e.header.Save, e.header.Started = b.save, time.Now()
			e.startPart()
		default:
			c := core.Change{Kind: next.kind, Player: next.player, Input: next.input, DtMs: math.Float64frombits(next.bits)}
			if isLarge(c.Kind) {
				c, large = large[0], large[1:]
			}
			if c.Kind == core.ChangeSettings {
				e.header.Values = c.Values
			}
			e.partMs += c.DtMs
			e.endLine(appendChange(e.lines, c, e.hide))
		}
		if len(e.lines) >= frameBytes {
			e.flush()
		}
	}
}

// endLine takes e.lines with one more line appended.
func (e *logEncoder) endLine(lines []byte) {
	e.sum = addToSum(e.sum, lines[len(e.lines):])
	lines = append(lines, '\n')
	e.lines = lines
}

func (e *logEncoder) flush() {
	if e.err == nil && len(e.lines) > 0 {
		_, e.err = e.file.Write(e.lines)
	}
	e.lines = e.lines[:0]
}
