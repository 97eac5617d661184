package train

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/internal/crew"
)

// Config describes an Env. All of it may be left out.
type Config struct {
	// Mode is "ffa" if empty, and Settings are changes to it.
	Mode     string
	Settings core.Values
	// Worlds each hold Agents. Threads share the worlds, and do not change the result.
	Worlds, Agents, Threads int
	// MaxSteps ends a life after so many steps, unless it is 0.
	MaxSteps int
	Senses
}

const (
	maxWorlds, maxThreads = 1024, 256
	// maxWarmUpTicks bounds the wait for a new world to fill with pellets and bots.
	maxWarmUpTicks = 2000
)

// Env is a batch of worlds that step together. One goroutine at a time may use it.
type Env struct {
	config    Config
	values    core.Values
	worlds    []world
	crew      *crew.Crew
	observers []observer

	// actions and out are those of the step under way.
	actions  []float32
	out      *Result
	stepTask func(worker, task int)
}

type world struct {
	door   *core.World
	game   *cells.Game
	agents []agent
	view   core.View
}

// New returns an Env that has been reset with the seed 0. Close it after use.
func New(config Config) (*Env, error) {
	// An agent spawns again at once, unless the settings say otherwise.
	values, err := cells.Definition().Resolve(config.Mode, core.Values{"PLAYER_SPAWN_DELAY": 0}, config.Settings)
	if err != nil {
		return nil, err
	}
	err = errors.Join(config.check(), checkCount("worlds", &config.Worlds, maxWorlds), checkCount("threads", &config.Threads, maxThreads),
		checkCount("agents", &config.Agents, int(values["MAX_PLAYERS"].(float64))))
	if config.MaxSteps < 0 {
		err = errors.Join(err, fmt.Errorf("the limit of steps is %d: it must be 0 or more", config.MaxSteps))
	}
	if err != nil {
		return nil, err
	}
	e := &Env{config: config, values: values, worlds: make([]world, config.Worlds), crew: crew.New(config.Threads)}
	for range e.crew.Workers() {
		e.observers = append(e.observers, newObserver())
	}
	e.stepTask = e.stepWorld
	e.Reset(0, NewResult(e.Len(), config.Observation))
	return e, nil
}

// Close ends the Env's threads.
func (e *Env) Close() { e.crew.Close() }

// Len returns the number of agents in all worlds.
func (e *Env) Len() int { return e.config.Worlds * e.config.Agents }

// Reset starts every world afresh, each from its own stream of the seed, and gives the first observations.
func (e *Env) Reset(seed uint64, out *Result) {
	out.mustFit(e.Len(), e.config.Observation)
	e.crew.Run(len(e.worlds), func(_, index int) {
		stream := core.NewRand(seed, uint64(index))
		e.worlds[index] = e.newWorld(stream.Uint64())
		e.warmUp(&e.worlds[index])
	})
	e.Step(make([]float32, e.Len()*ActionSize), out)
}

func (e *Env) newWorld(seed uint64) world {
	w := world{door: core.NewWorld(cells.Definition(), e.values, seed, nil), agents: make([]agent, e.config.Agents)}
	w.game, w.view.Own = w.door.Game().(*cells.Game), make([]byte, 0, core.MaxOwnBytes)
	spec := w.game.Spec()
	for i := range w.agents {
		w.agents[i].viewer = viewer{id: w.door.Join(), halfWidth: spec.HalfWidth, halfHeight: spec.HalfHeight, teams: e.count("TEAMS")}
	}
	return w
}

func (e *Env) count(setting string) int { return int(e.values[setting].(float64)) }

func (e *Env) warmUp(w *world) {
	const roomy = 4096
	scene := w.door.Scene()
	scene.Fixed, scene.Eaten, scene.Events = make([]core.FixedChange, 0, roomy), make([]core.Meal, 0, roomy), make([]core.Event, 0, roomy)
	pelletTicks := e.count("PELLET_COUNT") / cmp.Or(e.count("MAX_CELL_PER_TICK"), maxWarmUpTicks)
	w.tick(min(max(pelletTicks, e.count("BOTS"))+1, maxWarmUpTicks))
}

func (w *world) tick(count int) {
	for range count {
		w.door.Step(w.game.Spec().StepMs)
		w.door.Scene().Clear()
	}
}

// Step takes ActionSize numbers for each agent, and advances every world. It does not allocate.
func (e *Env) Step(actions []float32, out *Result) {
	out.mustFit(e.Len(), e.config.Observation)
	if len(actions) != e.Len()*ActionSize {
		panic(fmt.Sprintf("train: %d numbers are not the actions of %d agents", len(actions), e.Len()))
	}
	e.actions, e.out = actions, out
	e.crew.Run(len(e.worlds), e.stepTask)
	e.actions, e.out = nil, nil
}

func (e *Env) stepWorld(worker, index int) {
	w, first, size := &e.worlds[index], index*e.config.Agents, e.config.Observation.Size()
	for i := range w.agents {
		a := &w.agents[i]
		if a.over && a.mass > 0 {
			_ = w.game.Command(core.Command{Name: "kill", Player: a.id}) // It has mass, so it is alive.
		}
		w.door.Input(a.id, a.input(e.actions[(first+i)*ActionSize:]))
	}
	w.tick(e.config.Ticks)
	e.observers[worker].survey(w.game)
	for i := range w.agents {
		a := &w.agents[i]
		w.view.Own = w.view.Own[:0]
		w.game.View(a.id, &w.view)
		a.view = w.view.Box
		mass := e.observers[worker].observe(e.config.Observation, &a.viewer, e.out.Observations[(first+i)*size:][:size])
		a.settle(mass, e.config.MaxSteps, e.out, first+i)
	}
}
