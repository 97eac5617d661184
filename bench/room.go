package bench

import (
	"fmt"
	"io"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/server"
)

// RoomOptions says what TimeRooms runs.
type RoomOptions struct {
	// Rooms may be of any game. Each is played with its own bots, as its settings ask.
	Rooms []server.Room
	// Players is how many people join, as far as there are seats. A match gets as many as it needs.
	Players int
	// Script drives the people. If it is nil, they play at random.
	Script *Script
	// Spectate has them only watch the bots.
	Spectate bool
	Threads  int
	// JSON asks for one JSON line a room rather than a table.
	JSON bool
}

// TimeRooms plays rooms of any game with no socket, and prints how long their ticks took.
func TimeRooms(out io.Writer, o RoomOptions) error {
	if o.Players < 0 {
		return inputError{fmt.Errorf("players is %d: it cannot be negative", o.Players)}
	}
	if err := o.Script.check(); err != nil {
		return inputError{err}
	}
	var runs []func() timing
	for _, room := range o.Rooms {
		values, err := room.Game.Resolve(room.Mode, room.Settings)
		if err != nil {
			return inputError{fmt.Errorf("room %s: %w", room.Name, err)}
		}
		runs = append(runs, func() timing {
			r := &roomRun{options: o, game: room.Game, values: values}
			r.open()
			return measure(room.Name, max(o.Threads, 1), r)
		})
	}
	return report(out, o.JSON, roomColumns, runs)
}

// roomRun is a room of any game being played.
type roomRun struct {
	*server.Headless
	options RoomOptions
	game    core.Definition
	values  core.Values
	spec    core.Spec
	worlds  uint64

	players                 []roomPlayer
	standings               []core.Standing
	alive                   []bool // By player id.
	inputOwedMs, sendOwedMs float64
	over                    bool
}

type roomPlayer struct {
	id core.PlayerID
	driver
}

func (r *roomRun) open() {
	r.Headless = server.NewHeadless(r.game, r.values, workloadSeed+r.worlds, max(r.options.Threads, 1))
	r.spec, r.players, r.alive = r.World().Game().Spec(), nil, make([]bool, 1<<16)
	r.worlds, r.over = r.worlds+1, false
	count := r.options.Players
	if r.game.Match != nil {
		count = max(count, r.game.Match.MinPlayers)
	}
	for number := 1; number <= count; number++ {
		id := r.Join()
		if id == 0 {
			break
		}
		r.players = append(r.players, roomPlayer{id, newDriver(r.options.Script, number)})
	}
}

func (r *roomRun) restart() {
	r.Close()
	r.open()
}

// direct does nothing: where inputs move players, applying them is part of the work, and so is timed in step.
func (r *roomRun) direct(int) {}

func (r *roomRun) step() {
	world := r.World()
	if !r.options.Spectate {
		r.sendInputs(world)
	}
	world.Step(r.spec.StepMs)
}

func (r *roomRun) sendInputs(world *core.World) {
	r.standings = world.Game().Standings(r.standings[:0])
	for _, row := range r.standings {
		r.alive[row.Player] = row.Alive
	}
	for r.inputOwedMs += r.spec.StepMs; r.inputOwedMs >= r.spec.InputMs; r.inputOwedMs -= r.spec.InputMs {
		for i := range r.players {
			p := &r.players[i]
			input := p.next(r.spec)
			if !r.alive[p.id] && r.game.Match == nil {
				input.Action, input.Arg = core.ActionSpawn, 0
			}
			world.Input(p.id, input)
		}
	}
}

func (r *roomRun) broadcast() (bytes int) {
	if r.sendOwedMs += r.spec.StepMs; r.sendOwedMs < r.spec.SendMs {
		return 0
	}
	r.sendOwedMs -= r.spec.SendMs
	r.over = slices.ContainsFunc(r.World().Scene().Events, func(e core.Event) bool { return e.Kind == core.EventMatchOver })
	return r.Broadcast(nil)
}

func (r *roomRun) count(t *timing, bytes int) {
	t.Players += float64(len(r.players))
	t.BytesPerPlayer += float64(bytes) / float64(max(len(r.players), 1))
}
