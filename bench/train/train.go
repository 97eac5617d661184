// Package train lets agents learn the cell game: in many headless worlds at
// once, or in a live room. docs/training.md describes actions, observations and rewards.
package train

import (
	"cmp"
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

// Senses say how an agent plays. Use the same in training and in a live room.
type Senses struct {
	Observation Observation
	// Ticks is how many ticks of the game one step lasts. It is 1 if left out.
	Ticks int
}

const maxTicks = 1000

func (s *Senses) check() error {
	if s.Observation != Features && s.Observation != Grid {
		return fmt.Errorf("there is no observation %d", s.Observation)
	}
	return checkCount("ticks", &s.Ticks, maxTicks)
}

// checkCount turns a count that was left out into 1.
func checkCount(name string, count *int, most int) error {
	if *count = cmp.Or(*count, 1); *count < 1 || *count > most {
		return fmt.Errorf("%s is %d: it must be from 1 to %d", name, *count, most)
	}
	return nil
}

// ActionSize is the numbers in one action: the x and y to steer along, from -1
// to 1, and then whether to split and whether to feed, which they do above 0.5.
const ActionSize = 4

// Result is the caller's memory for what a step gives, agent by agent and world by world.
type Result struct {
	// Observations has Observation.Size numbers for each agent.
	Observations []float32
	// Rewards are changes of mass.
	Rewards []float32
	// Terminated marks a death, and Truncated a life that reached its limit of steps.
	// That agent's next step ignores its action, and begins a new life with no reward.
	Terminated, Truncated []bool
}

// NewResult returns memory for so many agents.
func NewResult(agents int, o Observation) *Result {
	return &Result{make([]float32, agents*o.Size()), make([]float32, agents), make([]bool, agents), make([]bool, agents)}
}

func (r *Result) mustFit(agents int, o Observation) {
	if len(r.Observations) != agents*o.Size() || len(r.Rewards) != agents || len(r.Terminated) != agents || len(r.Truncated) != agents {
		panic(fmt.Sprintf("train: the result is not sized for %d agents", agents))
	}
}

// agent is what lasts of one between steps.
type agent struct {
	viewer
	mass  float32
	steps int
	// over is set by a life's last step.
	over bool
}

// input turns an action into the game's input. A number that is not one counts as 0.
func (a *agent) input(action []float32) core.Input {
	if a.over || a.mass == 0 {
		x, y := a.centre()
		return core.Input{X: x, Y: y, Action: core.ActionSpawn}
	}
	along := func(share float32) float32 {
		if share != share {
			return 0
		}
		return float32(core.Clamp(share, -1, 1) * a.reach())
	}
	in := core.Input{}
	in.X, in.Y = a.centre()
	in.X, in.Y = in.X+along(action[0]), in.Y+along(action[1])
	if action[2] > 0.5 {
		in.Action, in.Arg = cells.ActionSplit, 1
	}
	if action[3] > 0.5 {
		in.Held = cells.HeldFeed
	}
	return in
}

// settle ends a step in which the agent came to mass, and writes its part i of the result.
func (a *agent) settle(mass float32, maxSteps int, out *Result, i int) {
	out.Rewards[i] = mass - a.mass
	if a.steps++; a.over || a.mass == 0 {
		out.Rewards[i], a.steps = 0, 0
	}
	out.Terminated[i] = a.steps > 0 && mass == 0
	out.Truncated[i] = mass > 0 && maxSteps > 0 && a.steps >= maxSteps
	a.mass, a.over = mass, out.Terminated[i] || out.Truncated[i]
}
