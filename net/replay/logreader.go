package replay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/jsonread"
)

const maxLineBytes = 1 << 20

// ErrDiverged marks a sound log whose simulation gave another world than it did when it was written.
var ErrDiverged = errors.New("the simulation diverged")

// LogReport describes an input log.
type LogReport struct {
	Header
	Joins, Inputs, Steps, Checkpoints int
	DurationMs                        float64
	// Unchecked counts the last changes of a cut log, which no checksum covers.
	Unchecked int
	// Incomplete says why the log ends before its world did, if it does.
	Incomplete string
	// NotSimulated says why the log was only read. If it is empty, every
	// checkpoint matched, and Hash is that of the world at the log's end.
	NotSimulated string
	Hash         uint64
}

// VerifyLog reads the input log that errors call name. If one of games has the
// log's name and simulation version, it also simulates the world again.
// A log that is cut short is no error: it plays to its last whole line.
func VerifyLog(name string, in io.Reader, games ...core.Definition) (LogReport, error) {
	r := logReader{name: name, in: bufio.NewReaderSize(in, maxLineBytes)}
	r.report.Incomplete = "it is cut short"
	if err := r.readHeader(); err != nil {
		return LogReport{}, err
	}
	r.startWorld(games)
	if err := r.readBody(); err != nil {
		return r.report, err
	}
	if r.world != nil {
		r.report.Hash = r.world.Game().Hash()
	}
	return r.report, r.diverged
}

type logReader struct {
	name   string
	in     *bufio.Reader
	parser jsonread.Parser
	// line is the number of the last line read, and checked of the last that held a right sum.
	line, checked int
	sum           uint32
	game          core.Definition
	world         *core.World
	diverged      error
	report        LogReport
}

// next returns a whole line without its line end, or io.EOF.
func (r *logReader) next() ([]byte, error) {
	r.line++
	text, err := r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		return nil, fmt.Errorf("%s:%d: the line is longer than any in an input log", r.name, r.line)
	}
	return bytes.TrimRight(text, "\r\n"), err
}

func (r *logReader) readHeader() error {
	text, err := r.next()
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case !bytes.Contains(text, []byte(logFormat)):
		return fmt.Errorf("%s is not an input log", r.name)
	case err != nil:
		return fmt.Errorf("%s is an input log that is cut short within its first line", r.name)
	}
	// Another version may have other keys, so the version is read first.
	var keys map[string]any
	if err := r.parser.Part(r.name, 1, text, &keys); err != nil {
		return altered(err)
	}
	if keys["format"] != logFormat || keys["version"] != float64(logVersion) {
		return fmt.Errorf("%s has version %.20v of the input log format, but this build reads version %d", r.name, keys["version"], logVersion)
	}
	var h headerLine
	if err := r.parser.Part(r.name, 1, text, &h); err != nil {
		return altered(err)
	}
	started, err := time.Parse(time.RFC3339, h.Started)
	if err != nil {
		return altered(fmt.Errorf("%s:1: %w", r.name, err))
	}
	r.sum = addToSum(0, text)
	r.report.Header = Header{h.Game, h.Simulation, h.Room, h.Mode, h.Values, h.Seed, started}
	return nil
}

func (r *logReader) startWorld(games []core.Definition) {
	h := r.report.Header
	i := slices.IndexFunc(games, func(game core.Definition) bool { return game.Name == h.Game })
	if i < 0 {
		r.report.NotSimulated = fmt.Sprintf("this build has no game %.80q", h.Game)
		return
	}
	game := games[i]
	if game.Version != h.Simulation {
		r.report.NotSimulated = fmt.Sprintf("it needs version %d of the %s simulation, and this build has version %d", h.Simulation, game.Name, game.Version)
		return
	}
	r.game = game
	if values, ok := r.resolve(h.Values); ok {
		r.world = core.NewWorld(game, values, h.Seed, nil)
	}
}

// resolve ends the simulation if the game refuses the values. They are all there, so the mode need not exist any more.
func (r *logReader) resolve(logged core.Values) (core.Values, bool) {
	values, err := r.game.Resolve("", logged)
	if err != nil {
		r.world, r.report.NotSimulated = nil, err.Error()
	}
	return values, err == nil
}

func (r *logReader) readBody() error {
	for ended := false; ; {
		text, err := r.next()
		switch {
		case ended && len(text) > 0:
			return altered(fmt.Errorf("%s:%d: there is more after the end mark", r.name, r.line))
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(text) == 0:
			continue
		}
		var line logLine
		if err := r.parser.Part(r.name, r.line, text, &line); err != nil {
			return altered(err)
		}
		if change := line.change(); change.Kind != 0 {
			r.apply(change)
		} else if err := r.check(&line); err != nil {
			return err
		}
		r.sum, ended = addToSum(r.sum, text), line.End != ""
	}
}

func (r *logReader) apply(c core.Change) {
	r.report.Unchecked++
	switch c.Kind {
	case core.ChangeJoin:
		r.report.Joins++
	case core.ChangeInput:
		r.report.Inputs++
	case core.ChangeStep:
		r.report.Steps++
		r.report.DurationMs += min(c.DtMs, core.MaxStepMs)
	case core.ChangeSettings:
		if r.world != nil {
			c.Values, _ = r.resolve(c.Values)
		}
	}
	if r.world != nil {
		r.world.Apply(c)
		r.world.Scene().Clear()
	}
}

// check verifies a checkpoint or the end mark.
func (r *logReader) check(line *logLine) error {
	if line.Sum != r.sum || line.Hash == "" && line.End == "" {
		return altered(fmt.Errorf("%s: lines %d to %d do not match their checksum", r.name, max(r.checked, 1), r.line))
	}
	r.checked, r.report.Unchecked = r.line, 0
	switch {
	case line.End == closed:
		r.report.Incomplete = ""
	case line.End != "":
		r.report.Incomplete = line.End
	default:
		r.report.Checkpoints++
		if r.world == nil {
			return nil
		}
		if hash := strconv.FormatUint(r.world.Game().Hash(), 16); hash != line.Hash {
			// The hash itself may be what was altered, which the next sum will tell.
			r.diverged = fmt.Errorf("%s:%d: %w by step %d: the world's hash is %s, but the log has %.20q", r.name, r.line, ErrDiverged, r.report.Steps, hash, line.Hash)
			r.world = nil
		}
	}
	return nil
}

func altered(cause error) error { return fmt.Errorf("%w: the log has been altered or damaged", cause) }
