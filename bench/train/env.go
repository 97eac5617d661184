package train

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/internal/workerpool"
)

// Config describes an Env. All of it may be left out.
type Config struct {
	// Mode is "ffa" if empty, and Settings are changes to it.
	Mode     string
	Settings core.Values
	// Worlds is the number of worlds, and Agents the number of agents in each.
	// Threads is how many threads step them, which does not change the result.
	Worlds, Agents, Threads int
	// MaxSteps ends an episode after so many steps, unless it is 0.
	MaxSteps int
	Reward   Reward
	// The step after an episode's last ignores the action, and begins a new life with no
	// reward. With ManualReset, the agent sits out until Respawn or a reset of its world.
	ManualReset bool
	Senses
}

const maxWorlds, maxThreads = 1024, 256

// Env is a batch of worlds that step together. One goroutine at a time may use it.
type Env struct {
	config  Config
	values  core.Values
	layout  *layout
	worlds  []world
	workers *workerpool.Pool
	// Each thread has an observer, and scratch memory that its worlds share.
	observers []observer
	scratch   []workerpool.FreeLists

	// actions and out are those of the step under way.
	actions  []float32
	out      *Result
	stepTask func(worker, task int)
}

// New returns an Env that has been reset with the seed 0. Close it after use.
func New(config Config) (*Env, error) {
	// Nobody waits for a new life or round, unless the settings say otherwise.
	values, err := cells.Definition().Resolve(config.Mode, core.Values{"PLAYER_SPAWN_DELAY": 0, "ROUND_COUNTDOWN": 0}, config.Settings)
	if err != nil {
		return nil, err
	}
	e := &Env{config: config, values: values}
	if err := e.checkConfig(); err != nil {
		return nil, err
	}
	e.layout, e.stepTask = newLayout(e.config.Senses, values), e.stepWorld
	e.worlds, e.workers = make([]world, e.config.Worlds), workerpool.New(e.config.Threads)
	e.observers, e.scratch = make([]observer, e.config.Threads), make([]workerpool.FreeLists, e.config.Threads)
	for i := range e.observers {
		e.observers[i].layout = e.layout
	}
	e.ResetWorlds(e.seedsOf(0))
	return e, nil
}

func (e *Env) checkConfig() error {
	c := &e.config
	c.Reward = cmp.Or(c.Reward, Reward{Mass: 1})
	err := errors.Join(c.check(), checkCount("worlds", &c.Worlds, maxWorlds), checkCount("threads", &c.Threads, maxThreads),
		checkCount("agents", &c.Agents, e.count("MAX_PLAYERS")))
	if c.MaxSteps < 0 {
		err = errors.Join(err, fmt.Errorf("the limit of steps is %d: it must be 0 or more", c.MaxSteps))
	}
	if c.has(Switch) && e.values["DUAL_ENABLED"] != true {
		err = errors.Join(err, errors.New("the switch button needs a second half: set DUAL_ENABLED"))
	}
	return err
}

func (e *Env) count(setting string) int { return int(e.values[setting].(float64)) }

// Close ends the Env's threads and recordings, and says if one of those could not be written.
func (e *Env) Close() (err error) {
	e.workers.Close()
	for i := range e.worlds {
		err = errors.Join(err, e.StopRecording(i))
	}
	return err
}

// Len returns the number of agents in all worlds.
func (e *Env) Len() int { return e.config.Worlds * e.config.Agents }

// TickMs returns the real time that one tick stands for.
func (e *Env) TickMs() float64 { return e.worlds[0].tickMs }

// Info returns how an agent is doing now.
func (e *Env) Info(agent int) Info {
	return e.worlds[agent/e.config.Agents].agents[agent%e.config.Agents].Info
}

// RoundIsOver reports whether a world's last step ended its round.
func (e *Env) RoundIsOver(world int) bool {
	phase, _ := e.worlds[world].Round()
	return phase == cells.RoundWon
}

// Masses returns the mass of each agent and bot of a world by player id, in the memory of list. Index 0 is nobody.
func (e *Env) Masses(world int, list []float32) []float32 { return e.worlds[world].Masses(list) }

// Step takes Senses.ActionSize numbers for each agent, and advances every world. Once they have grown, it does not allocate.
func (e *Env) Step(actions []float32, out *Result) {
	out.mustFit(e.Len(), e.layout)
	if len(actions) != e.Len()*e.config.ActionSize() {
		panic(fmt.Sprintf("train: %d numbers are not the actions of %d agents", len(actions), e.Len()))
	}
	e.actions, e.out = actions, out
	e.workers.Run(len(e.worlds), e.stepTask)
	e.actions, e.out = nil, nil
}

func (e *Env) stepWorld(worker, index int) {
	c, w, first := &e.config, &e.worlds[index], index*e.config.Agents
	w.lender.Free = &e.scratch[worker]
	for i := range w.agents {
		if a := &w.agents[i]; a.state == ended && !c.ManualReset {
			w.endLife(a)
		}
		e.out.skipStep(first + i)
	}
	if w.isIdle() {
		w.awaitLives()
	} else {
		w.act(c.Buttons, e.actions[first*c.ActionSize():])
		w.play(c)
		for i := range w.agents {
			if a := &w.agents[i]; a.state == playing {
				a.finishStep(&w.outcomes[i], &c.Reward, c.MaxSteps, e.out, first+i)
			}
		}
		w.settle(!e.RoundIsOver(index)) // A life that started now would end with the round.
	}
	w.observe(&e.observers[worker], nil, e.out, first)
}
