package train

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/internal/workerpool"
)

// maxWarmUpTicks bounds the wait for a new world to fill with pellets and bots.
const maxWarmUpTicks = 2000

// Seed names a world to reset, and what with.
type Seed struct {
	World int
	Seed  uint64
}

// Reset starts every world afresh, each from its own stream of the seed, and gives the first observations.
func (e *Env) Reset(seed uint64, out *Result) {
	e.ResetWorlds(e.seedsOf(seed))
	e.Observe(nil, out)
	for i := range e.Len() {
		out.skipStep(i)
	}
}

func (e *Env) seedsOf(seed uint64) []Seed {
	seeds := make([]Seed, len(e.worlds))
	for index := range seeds {
		stream := core.NewRand(seed, uint64(index))
		seeds[index] = Seed{index, stream.Uint64()}
	}
	return seeds
}

// ResetWorlds starts some worlds afresh, and leaves the others alone. List each at most once.
func (e *Env) ResetWorlds(seeds []Seed) {
	pelletTicks := e.count("PELLET_COUNT") / cmp.Or(e.count("MAX_CELL_PER_TICK"), maxWarmUpTicks)
	warmUpTicks := min(max(pelletTicks, e.count("BOTS"))+1, maxWarmUpTicks)
	e.workers.Run(len(seeds), func(worker, task int) {
		w := &e.worlds[seeds[task].World]
		defer e.interruptRecording(w)()
		recording, lender := w.recording, workerpool.New(1)
		lender.Free = &e.scratch[worker]
		*w = e.newWorld(core.NewWorld(cells.Definition(), e.values, seeds[task].Seed, lender))
		w.lender = lender
		for range w.agents {
			w.host.Join()
		}
		for range warmUpTicks {
			w.tick()
			w.host.Scene().Clear()
		}
		w.awaitLives()
		w.recording = recording
	})
}

// Respawn ends the episodes of the chosen agents, and gives each a new life in the same world. That takes
// no time for the others. An agent whom the rules do not let spawn yet waits, with observations of 0.
func (e *Env) Respawn(chosen []bool) {
	e.mustChooseAmongAll(chosen)
	for index := range e.worlds {
		w, own := &e.worlds[index], chosen[index*e.config.Agents:][:e.config.Agents]
		if !slices.Contains(own, true) {
			continue
		}
		for i := range w.agents {
			if own[i] {
				w.endLife(&w.agents[i])
			}
		}
		for i := range w.agents {
			if own[i] {
				w.command(cells.CommandSpawn, w.agents[i].id)
			}
		}
		if w.isIdle() {
			w.awaitLives()
		} else {
			w.settle(true)
		}
	}
}

// Observe writes the observations and infos of the chosen agents, or of all if chosen is nil. It changes no world.
func (e *Env) Observe(chosen []bool, out *Result) {
	out.mustFit(e.Len(), e.layout)
	if chosen == nil {
		chosen = slices.Repeat([]bool{true}, e.Len())
	}
	e.mustChooseAmongAll(chosen)
	for index := range e.worlds {
		first := index * e.config.Agents
		if own := chosen[first:][:e.config.Agents]; slices.Contains(own, true) {
			e.worlds[index].observe(&e.observers[0], own, out, first)
		}
	}
}

func (e *Env) mustChooseAmongAll(chosen []bool) {
	if len(chosen) != e.Len() {
		panic(fmt.Sprintf("train: %d flags are not one for each of %d agents", len(chosen), e.Len()))
	}
}
