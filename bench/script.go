package bench

import (
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/jsonfile"
)

const (
	maxScriptSteps = 10_000
	maxStepMs      = 60 * 60 * 1000

	// With no script, a player keeps a course for 1 to 3 seconds, and presses the game's first key at one turn in five.
	minCourseMs, maxCourseMs = 1000, 3000
	turnsPerPress            = 5
)

// Script is a loop of inputs that drives the players of any game. docs/commands.md describes the file.
type Script struct {
	Steps []ScriptStep `json:"steps"`
}

// ScriptStep is an input, and how long it is kept up. Its action is sent once.
type ScriptStep struct {
	Ms float64 `json:"ms"`
	X  float32 `json:"x"`
	Y  float32 `json:"y"`
	// Spread moves X and Y each by a random amount, up to this much either way.
	Spread float32     `json:"spread"`
	Held   uint8       `json:"held"`
	Action core.Action `json:"action"`
	Arg    uint16      `json:"arg"`
}

// ReadScript reads and checks a script. With no file it returns nil, which stands for random inputs.
func ReadScript(file string) (*Script, error) {
	if file == "" {
		return nil, nil
	}
	script := new(Script)
	if err := jsonfile.Read(file, script); err != nil {
		return nil, inputError{err}
	}
	if err := script.check(); err != nil {
		return nil, inputError{fmt.Errorf("%s: %w", file, err)}
	}
	return script, nil
}

func (s *Script) check() error {
	if s == nil {
		return nil
	}
	if len(s.Steps) < 1 || len(s.Steps) > maxScriptSteps {
		return fmt.Errorf("the script has %d steps: it needs from 1 to %d", len(s.Steps), maxScriptSteps)
	}
	for i, step := range s.Steps {
		switch {
		case step.Ms < 1 || step.Ms > maxStepMs:
			return fmt.Errorf("steps[%d]: ms is %g: it must be from 1 to %d", i, step.Ms, maxStepMs)
		case step.Spread < 0 || max(step.Spread, step.X, -step.X, step.Y, -step.Y) > maxExtent:
			return fmt.Errorf("steps[%d]: x and y must be within ±%d, and spread from 0 to that", i, int(maxExtent))
		}
	}
	return nil
}

// driver makes one player's inputs, from a script or at random.
type driver struct {
	script *Script
	random core.Rand
	step   int
	input  core.Input
	// leftMs is how much longer the input is kept up.
	leftMs float64
}

// newDriver starts each player at another step, so that a crowd does not act as one.
func newDriver(script *Script, number int) driver {
	return driver{script: script, random: core.NewRand(0, uint64(number)), step: number - 1}
}

// next returns the input for the next Spec.InputMs.
func (d *driver) next(spec core.Spec) core.Input {
	if d.leftMs <= 0 && d.script == nil {
		d.turn(spec)
	} else if d.leftMs <= 0 {
		d.advance()
	}
	input := d.input
	d.input.Action, d.input.Arg, d.leftMs = core.ActionNone, 0, d.leftMs-spec.InputMs
	return input
}

func (d *driver) advance() {
	step := d.script.Steps[d.step%len(d.script.Steps)]
	dx, dy := d.random.Between(-step.Spread, step.Spread), d.random.Between(-step.Spread, step.Spread)
	d.input = core.Input{X: step.X + dx, Y: step.Y + dy, Held: step.Held, Action: step.Action, Arg: step.Arg}
	d.step, d.leftMs = d.step+1, step.Ms
}

// turn picks a place to head for. A game that reads X as an angle gets a random one.
func (d *driver) turn(spec core.Spec) {
	r := &d.random
	d.leftMs = float64(r.Between(minCourseMs, maxCourseMs))
	d.input = core.Input{X: r.Between(-spec.HalfWidth, spec.HalfWidth), Y: r.Between(-spec.HalfHeight, spec.HalfHeight)}
	if spec.InputMoves {
		d.input.Held = uint8(r.Uint64()) // Such games may be driven by keys.
	}
	if r.Below(turnsPerPress) == 0 {
		d.input.Action, d.input.Arg = core.FirstGameAction, 1
	}
}
