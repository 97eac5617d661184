// Package train lets agents learn the cell game: in many headless worlds at
// once, or in a live room. docs/training.md describes actions, observations and rewards.
package train

import (
	"cmp"
	"errors"
	"fmt"
)

// Senses set what an agent observes and how it acts. Use the same in training and in a live room.
type Senses struct {
	Observation Observation
	// GridSize is the squares along a side. If left out, it is 32 for a Grid and 64 for an Image.
	GridSize int
	// Velocities and MergeTimers add to the Features.
	Velocities, MergeTimers bool
	// Buttons are those that an action has numbers for, in order. Nil means Split and Feed.
	Buttons []Button
	// Ticks is how many ticks of the game one step lasts. It is 1 if left out.
	Ticks int
}

const maxTicks, maxGridSize = 1000, 512

// check also fills in what was left out.
func (s *Senses) check() error {
	switch {
	case s.Observation > Image:
		return fmt.Errorf("there is no observation %d", s.Observation)
	case s.Observation == Features && s.GridSize != 0:
		return errors.New("features have no grid size: choose the grid or the image as the observation")
	case s.Observation != Features && (s.Velocities || s.MergeTimers):
		return errors.New("only features can hold velocities and merge timers")
	}
	s.GridSize = s.gridSize()
	return errors.Join(s.checkButtons(), checkCount("ticks", &s.Ticks, maxTicks), checkCount("the grid size", &s.GridSize, maxGridSize))
}

// checkCount turns a count that was left out into 1.
func checkCount(name string, count *int, limit int) error {
	if *count = cmp.Or(*count, 1); *count < 1 || *count > limit {
		return fmt.Errorf("%s is %d: it must be from 1 to %d", name, *count, limit)
	}
	return nil
}

// Result receives the output of a step. The caller owns it. It lists the agents of world 0, then those of world 1, and so on.
type Result struct {
	// Observations has Senses.Size numbers for each agent. An Image is in Pixels instead.
	Observations []float32
	Pixels       []uint8
	Rewards      []float32
	// Terminated marks the end of a life or a round, and Truncated a life that reached its limit of steps.
	Terminated, Truncated []bool
	Infos                 []Info
}

// Info says how an agent is doing after a step.
type Info struct {
	Mass float32
	// Rank is its place by mass among agents and bots, from 1. It is 0 once it has been eaten.
	Rank int32
	// Kills counts the lives that it has ended in this episode.
	Kills int32
	// Team counts from 0, and is -1 in a world without teams.
	Team int32
	// Killer is the player who ate it, if any. A world's agents are the players 1, 2 and so on.
	Killer int32
	Cause  Cause
	// Won says that it, or its team, has just won the round.
	Won bool
}

// Cause says why an episode has ended. It is 0 until then.
type Cause uint8

const (
	// Eaten is by another player or a mother cell.
	Eaten Cause = iota + 1
	// RoundOver is the end of a round, whoever won it.
	RoundOver
	// Restart is when a player has outgrown the world, or the game has started afresh for another reason.
	Restart
	// TimeLimit is Config.MaxSteps.
	TimeLimit
)

// NewResult allocates a Result for this many agents, whose Senses have only the observation set.
func NewResult(agents int, o Observation) *Result { return (&Senses{Observation: o}).NewResult(agents) }

// NewResult allocates a Result for this many agents.
func (s *Senses) NewResult(agents int) *Result {
	r := &Result{Rewards: make([]float32, agents), Terminated: make([]bool, agents), Truncated: make([]bool, agents), Infos: make([]Info, agents)}
	if s.Observation == Image {
		r.Pixels = make([]uint8, agents*s.Size())
	} else {
		r.Observations = make([]float32, agents*s.Size())
	}
	return r
}

func (r *Result) mustFit(agents int, l *layout) {
	numbers := len(r.Observations)
	if l.Observation == Image {
		numbers = len(r.Pixels)
	}
	if numbers != agents*l.size || len(r.Rewards) != agents || len(r.Terminated) != agents || len(r.Truncated) != agents || len(r.Infos) != agents {
		panic(fmt.Sprintf("train: the result is not sized for %d agents", agents))
	}
}
