package train

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/internal/workerpool"
	"github.com/morula-engine/morula/pool"
)

// world is a game with its agents, who are its players 1, 2 and so on.
type world struct {
	*cells.Game
	host   *core.World
	agents []agent
	// before has the place of each moving cell before the last tick, if velocities are observed.
	before    map[pool.ID][2]float32
	recording *recording
	// lender gives the game the scratch memory of the thread that steps it. A snapshot has none.
	lender *workerpool.Pool

	tickMs float64
	// maxWaitTicks is more than any new round and life take to come.
	maxWaitTicks int

	// The rest is working memory. finalMasses has what each player had as their first life of a step ended, or -1.
	finalMasses                []float32
	outcomes                   []outcome
	masses, firstMasses, zeros []float32
	hits                       []int32
	view                       core.View
}

func (e *Env) newWorld(host *core.World) world {
	w := world{Game: host.Game().(*cells.Game), host: host, agents: make([]agent, e.config.Agents), outcomes: make([]outcome, e.config.Agents)}
	spec := w.Spec()
	w.tickMs, w.before = spec.StepMs, map[pool.ID][2]float32{}
	w.maxWaitTicks = int(3 * float64(1000*e.count("ROUND_COUNTDOWN")+e.count("PLAYER_SPAWN_DELAY")+3000) / w.tickMs)
	for i := range w.agents {
		w.agents[i].viewer = viewer{id: core.PlayerID(i + 1), halfWidth: spec.HalfWidth, halfHeight: spec.HalfHeight, teams: e.count("TEAMS")}
		w.agents[i].enter(waiting, 0)
	}
	return w
}

// tick leaves the events in the scene, for the caller to clear.
func (w *world) tick() {
	w.host.Step(w.tickMs)
	w.recording.afterTick(w.host)
}

// command goes round core.World.Command, which allocates and takes only the commands that operators may give.
func (w *world) command(name string, id core.PlayerID) {
	_, _ = w.Command(core.Command{Name: name, Player: id}) // The callers know that it applies.
	if w.host.Log != nil {
		w.host.Log(core.Change{Kind: core.ChangeCommand, Command: &core.Command{Name: name, Player: id}})
	}
	w.host.Scene().Clear() // A death that it causes belongs to no episode.
}

// endLife leaves an agent dead, and waiting for its next episode.
func (w *world) endLife(a *agent) {
	if w.Status(a.id).Alive {
		w.command("kill", a.id)
	}
	a.enter(waiting, 0)
}

func (w *world) isIdle() bool {
	for i := range w.agents {
		if w.agents[i].state == playing {
			return false
		}
	}
	return true
}

// askForLife reports whether the agent is waiting and not yet alive, and if so sends its request.
func (w *world) askForLife(a *agent) bool {
	asks := a.state == waiting && !w.Status(a.id).Alive
	if asks {
		w.host.Input(a.id, a.spawnInput())
	}
	return asks
}

// awaitLives is for a world in which no agent is playing. It skips to when those who wait are alive, and any countdown is over.
func (w *world) awaitLives() {
	wins := 0 // Under some settings, every round is won as it starts.
	for range w.maxWaitTicks {
		phase, _ := w.Round()
		ready := phase != cells.RoundStarting && (phase != cells.RoundWon || wins > 1)
		for i := range w.agents {
			ready = !w.askForLife(&w.agents[i]) && ready
		}
		if ready {
			break
		}
		clear(w.before)
		w.tick()
		w.host.Scene().Clear()
		if now, _ := w.Round(); now == cells.RoundWon && phase != now {
			wins++
		}
	}
	w.settle(true)
}

func (w *world) act(buttons []Button, actions []float32) {
	var list [maxInputs]core.Input
	for i := range w.agents {
		if a := &w.agents[i]; a.state != playing {
			w.askForLife(a)
		} else {
			for _, in := range a.inputs(buttons, actions[i*(2+len(buttons)):], &list) {
				w.host.Input(a.id, in)
			}
		}
	}
}

// play runs a step's ticks, or those up to the end of the round, and fills the outcomes.
func (w *world) play(c *Config) {
	clear(w.outcomes)
	clear(w.before)
	if c.Reward.Team != 0 {
		w.firstMasses = w.Masses(w.firstMasses)
		w.finalMasses = w.finalMasses[:0]
		for range w.firstMasses {
			w.finalMasses = append(w.finalMasses, -1)
		}
	}
	for left, over := c.Ticks, false; left > 0 && !over; left-- {
		if c.Velocities && left == 1 {
			w.notePlaces()
		}
		w.tick()
		over = w.noteDeaths()
		over = w.noteWinner() || over
		w.host.Scene().Clear()
	}
	w.masses = w.Masses(w.masses)
	for i := range w.agents {
		a, o := &w.agents[i], &w.outcomes[i]
		if o.cause != Eaten && o.cause != Restart {
			o.mass = w.masses[a.id]
		}
		if c.Reward.Team != 0 {
			o.teamGain = w.teamGain(a)
		}
	}
}

// noteDeaths reports whether the game has restarted for an agent.
func (w *world) noteDeaths() (restarted bool) {
	outcomeOf := func(id core.PlayerID) *outcome {
		if id == 0 || int(id) > len(w.agents) || w.agents[id-1].state != playing {
			return nil
		}
		return &w.outcomes[id-1]
	}
	events := w.host.Scene().Events
	for i := range events {
		event := &events[i]
		if event.Kind != core.EventDied {
			continue
		}
		if id := int(event.Player); id < len(w.finalMasses) && w.finalMasses[id] < 0 {
			w.finalMasses[id] = w.Forfeited(event.Player)
		}
		if o := outcomeOf(event.Other); o != nil {
			o.kills++
		}
		if o := outcomeOf(event.Player); o != nil && o.cause == 0 {
			if o.cause, o.killer, o.mass = Eaten, event.Other, w.Forfeited(event.Player); o.mass > 0 {
				o.cause, restarted = Restart, true
			}
		}
	}
	return restarted
}

// noteWinner reports whether the round is over.
func (w *world) noteWinner() bool {
	phase, winner := w.Round()
	if phase != cells.RoundWon {
		return false
	}
	for i := range w.agents {
		o := &w.outcomes[i]
		if o.won = winner != 0 && w.agents[i].isFriend(winner); o.cause == 0 {
			o.cause = RoundOver
		}
	}
	return true
}

// teamGain adds up the step's changes of mass in an agent's team. A new life is no gain, and a restart no loss.
func (w *world) teamGain(a *agent) (gain float32) {
	first, last, stride := int(a.id), int(a.id), 1
	if a.teams > 0 {
		first, last, stride = 1+a.team(), len(w.firstMasses)-1, a.teams
	}
	for id := first; id <= last; id += stride {
		if was := w.firstMasses[id]; was > 0 && w.finalMasses[id] >= 0 {
			gain += w.finalMasses[id] - was
		} else if was > 0 {
			gain += w.masses[id] - was
		}
	}
	return gain
}

// settle brings the agents' views and ranks up to date. With admit, those who wait and are alive start their episodes.
func (w *world) settle(admit bool) {
	w.masses = w.Masses(w.masses)
	for i := range w.agents {
		a := &w.agents[i]
		mass := w.masses[a.id]
		if admit && a.state == waiting && mass > 0 {
			a.enter(playing, mass)
		}
		w.updateView(a)
		if a.state == waiting || a.Cause == Eaten {
			a.Rank = 0
		} else if mass > 0 {
			a.Rank = w.rankOf(mass)
		}
	}
}

func (w *world) updateView(a *agent) {
	w.view.Own = w.view.Own[:0]
	w.View(a.id, &w.view)
	a.setView(&w.view)
}

// rankOf counts the greater masses with a kernel, as points on a line.
func (w *world) rankOf(mass float32) int32 {
	n := len(w.masses)
	if len(w.hits) < n+asm.Slack {
		w.hits, w.zeros = make([]int32, 2*n+asm.Slack), make([]float32, 2*n+asm.Slack)
	}
	greater := asm.Box{MinX: math.Float32frombits(math.Float32bits(mass) + 1), MaxX: math.MaxFloat32}
	return int32(1 + asm.Cull(w.hits, 0, w.masses, w.zeros, w.zeros, greater))
}

// observe writes for the chosen agents, or for all if chosen is nil, from index first of the result.
func (w *world) observe(o *observer, chosen []bool, out *Result, first int) {
	o.prepare(w)
	for i := range w.agents {
		if chosen == nil || chosen[i] {
			o.observe(&w.agents[i], out, first+i)
		}
	}
}

func (w *world) notePlaces() {
	w.Show()
	moving := &w.host.Scene().Moving
	for i, id := range moving.ID {
		w.before[id] = [2]float32{moving.X[i], moving.Y[i]}
	}
}

func (w *world) history(tag int32, x, y float32) (h history) {
	id, age := w.Trace(tag)
	if was, known := w.before[id]; known && id != 0 {
		h.speedX, h.speedY = (x-was[0])*float32(1000/w.tickMs), (y-was[1])*float32(1000/w.tickMs)
	}
	h.ageMs = age
	return h
}
