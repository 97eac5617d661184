package replay

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/morula-engine/morula/core"
)

// ErrDiverged marks a sound log whose simulation gave another world than it did when it was written.
var ErrDiverged = errors.New("the simulation diverged")

// LogReport describes an input log.
type LogReport struct {
	Header
	Joins, Inputs, Steps, Checkpoints int
	DurationMs                        float64
	// Matched counts the checkpoints that the simulation matched, and MatchedMs is the time of the last of them.
	Matched   int
	MatchedMs float64
	// Unchecked counts the last changes of a cut log, which no checksum covers.
	Unchecked int
	// Incomplete says why the log ends before its world did, if it does.
	Incomplete string
	// Continued says that the world goes on in the log's next part.
	Continued bool
	// NotSimulated says why the log was only read. If it is empty and there was
	// no error, Hash is that of the world at the log's end.
	NotSimulated string
	Hash         uint64
}

// FindGame returns the game that can simulate a log, and the log's values as that game resolves them.
func (h Header) FindGame(games []core.Definition) (core.Definition, core.Values, error) {
	i := slices.IndexFunc(games, func(game core.Definition) bool { return game.Name == h.Game })
	if i < 0 {
		return core.Definition{}, nil, fmt.Errorf("this build has no game %.80q", h.Game)
	}
	game := games[i]
	if game.Version != h.Simulation {
		return game, nil, fmt.Errorf("it needs version %d of the %s simulation, and this build has version %d", h.Simulation, game.Name, game.Version)
	}
	values, err := game.Resolve("", h.Values) // The values are all there, so the mode need not exist any more.
	return game, values, err
}

// NewWorld returns the world that a log starts from, given what FindGame returned.
func (h Header) NewWorld(game core.Definition, values core.Values) (*core.World, error) {
	if h.Save == nil {
		return core.NewWorld(game, values, h.Seed, nil), nil
	}
	world, err := core.LoadWorld(game, values, h.Save, nil)
	if err != nil {
		return nil, fmt.Errorf("the save that it starts from does not load: %w", err)
	}
	return world, nil
}

// Matches reports whether a world has the hash of this line, which is a checkpoint.
func (l Line) Matches(world *core.World) bool {
	return strconv.FormatUint(world.Game().Hash(), 16) == l.Hash
}

// VerifyLog reads the input log that errors call name. If one of games has the
// log's name and simulation version, it also simulates the world again.
// A log that is cut short is no error: it plays to its last whole line.
// With ErrDiverged the report is complete.
func VerifyLog(name string, in io.Reader, games ...core.Definition) (LogReport, error) {
	r, err := NewReader(name, in)
	if err != nil {
		return LogReport{}, err
	}
	v := verifier{reader: r, report: LogReport{Header: r.Header, Incomplete: "it is cut short"}}
	if err := v.run(games); err != nil {
		return v.report, err
	}
	return v.report, v.diverged
}

type verifier struct {
	reader   *Reader
	game     core.Definition
	world    *core.World
	diverged error
	report   LogReport
}

func (v *verifier) run(games []core.Definition) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s:%d: the game panicked: %v", v.reader.name, v.reader.at.line, cause)
		}
	}()
	if err := v.startWorld(games); err != nil {
		v.report.NotSimulated = err.Error()
	}
	for {
		line, err := v.reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			if v.world != nil {
				v.report.Hash = v.world.Game().Hash()
			}
			return nil
		case err != nil:
			return err
		case line.Change.Kind != 0:
			v.apply(line.Change)
		default:
			v.check(line)
		}
	}
}

func (v *verifier) startWorld(games []core.Definition) (err error) {
	h := v.report.Header
	var values core.Values
	if v.game, values, err = h.FindGame(games); err != nil {
		return err
	}
	v.world, err = h.NewWorld(v.game, values)
	return err
}

func (v *verifier) apply(c core.Change) {
	v.report.Unchecked++
	switch c.Kind {
	case core.ChangeJoin:
		v.report.Joins++
	case core.ChangeInput:
		v.report.Inputs++
	case core.ChangeStep:
		v.report.Steps++
		v.report.DurationMs += min(c.DtMs, core.MaxStepMs)
	case core.ChangeSettings:
		if v.world == nil {
			break
		}
		var err error
		if c.Values, err = v.game.Resolve("", c.Values); err != nil {
			v.world, v.report.NotSimulated = nil, err.Error()
		}
	}
	if v.world != nil {
		v.world.Apply(c)
		v.world.Scene().Clear()
	}
}

// check takes a checkpoint or the end mark.
func (v *verifier) check(line Line) {
	r := &v.report
	r.Unchecked = 0
	switch {
	case line.End == endClosed || line.End == endContinued:
		r.Incomplete, r.Continued = "", line.End == endContinued
	case line.End != "":
		r.Incomplete = line.End
	case v.world == nil:
		r.Checkpoints++
	case line.Matches(v.world):
		r.Checkpoints++
		r.Matched, r.MatchedMs = r.Checkpoints, r.DurationMs
	default:
		r.Checkpoints++
		// The hash itself may be what was altered, which the next sum will tell.
		v.diverged = fmt.Errorf("%s:%d: %w by step %d: the world's hash is %x, but the log has %.20q",
			v.reader.name, v.reader.at.line, ErrDiverged, r.Steps, v.world.Game().Hash(), line.Hash)
		v.world = nil
	}
}
