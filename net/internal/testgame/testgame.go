// Package testgame is the smallest game that exercises a host: each player is a
// dot that jumps to its pointer, and actions make the world die, end or fail.
package testgame

import (
	"math"
	"testing/fstest"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// The game's own actions.
const (
	// ActionDie ends the player's life with a score of Arg.
	ActionDie = core.FirstGameAction + iota
	// ActionWin ends a match with the player on a score of Arg.
	ActionWin
	// ActionPanic makes the next step panic.
	ActionPanic
	// ActionScore sets the player's score to Arg.
	ActionScore
)

// HalfSize is how far the map reaches. Everyone sees all of it.
const HalfSize = 1000

type settings struct {
	Seats      int     `setting:"SEATS" default:"4" range:"1 2000" help:"Most people"`
	Bots       int     `setting:"BOTS" default:"0" range:"0 10000" help:"Dots that move by themselves"`
	StepMs     float64 `setting:"STEP_MS" default:"10" range:"1 1000" help:"Time between steps"`
	SendMs     float64 `setting:"SEND_MS" default:"10" range:"1 1000" help:"Time between updates"`
	InputMoves bool    `setting:"INPUT_MOVES" default:"false" help:"Have inputs granted by the clock"`
	Spare      int     `setting:"SPARE" default:"0" range:"0 100" help:"Changes nothing, and so may change at any time"`
}

// Open returns the game as an open world, named "dots".
func Open() core.Definition {
	return core.Definition{
		Name: "dots", Version: 1, Settings: core.SettingsOf[settings](), New: newGame,
		Commands: []core.CommandDef{{Name: "mass", Help: "Set a score", TakesPlayer: true, Amount: "mass", Unranked: true}},
		Client:   fstest.MapFS{"game.js": {Data: []byte("export default {};\n")}},
	}
}

// Match returns the game as a match, named "duel".
func Match(rules core.Match) core.Definition {
	def := Open()
	def.Name, def.Match = "duel", &rules
	return def
}

type dot struct {
	id          pool.ID
	x, y, score float32
	alive, bot  bool
}

type game struct {
	settings
	scene  *core.Scene
	random uint64
	ids    *pool.IDs
	dots   []dot // By player id, less one. People come before bots.
	doomed bool
}

func newGame(config core.Config) core.Game {
	g := &game{settings: core.Read[settings](config.Values), scene: config.Scene, random: config.Seed}
	g.ids, g.dots = pool.NewIDs(g.Seats+g.Bots), make([]dot, g.Seats, g.Seats+g.Bots)
	for range g.Bots {
		g.dots = append(g.dots, dot{id: g.ids.Take(), alive: true, bot: true})
		g.scene.Emit(core.Event{Kind: core.EventBotJoined, Player: core.PlayerID(len(g.dots))})
	}
	return g
}

func (g *game) Spec() core.Spec {
	return core.Spec{
		StepMs: g.StepMs, SendMs: g.SendMs, InputMs: g.StepMs, BatchMs: g.StepMs, InputMoves: g.InputMoves,
		Seats: g.Seats, Slots: len(g.dots), HalfWidth: HalfSize, HalfHeight: HalfSize, Quantum: 1,
	}
}

func (g *game) Join() core.PlayerID {
	for i := range g.Seats {
		if g.dots[i].id == 0 {
			g.dots[i] = dot{id: g.ids.Take()}
			return core.PlayerID(i + 1)
		}
	}
	return 0
}

func (g *game) Leave(player core.PlayerID) {
	g.ids.Release(g.dots[player-1].id)
	g.dots[player-1] = dot{}
}

func (g *game) Input(player core.PlayerID, in core.Input) {
	d := &g.dots[player-1]
	d.x, d.y = core.Clamp(in.X, -HalfSize, HalfSize), core.Clamp(in.Y, -HalfSize, HalfSize)
	switch in.Action {
	case core.ActionSpawn:
		d.alive = true
	case ActionDie:
		d.alive = false
		g.scene.Emit(core.Event{Kind: core.EventDied, Player: player, Value: float32(in.Arg)})
	case ActionWin:
		d.score = float32(in.Arg)
		g.scene.Emit(core.Event{Kind: core.EventMatchOver})
	case ActionScore:
		d.score = float32(in.Arg)
	case ActionPanic:
		g.doomed = true
	}
}

func (g *game) Step(float64) {
	if g.doomed {
		panic("a player asked for this")
	}
	for i := g.Seats; i < len(g.dots); i++ {
		g.random = g.random*6364136223846793005 + 1442695040888963407
		g.dots[i].x, g.dots[i].y = float32(g.random>>55), float32(g.random>>46&511)
	}
}

// Command knows "mass", which sets a score.
func (g *game) Command(c core.Command) (string, error) {
	g.dots[c.Player-1].score = float32(c.Value)
	return "", nil
}

// Tune takes a change to SPARE. Any other needs a new world.
func (g *game) Tune(values core.Values) bool {
	next := core.Read[settings](values)
	next.Spare = g.Spare
	return next == g.settings
}

func (g *game) Show() {
	for i, d := range g.dots {
		if d.alive {
			g.scene.Moving.Append(core.Entity{ID: d.id, Owner: core.PlayerID(i + 1), X: d.x, Y: d.y, Size: 10})
		}
	}
}

func (g *game) View(_ core.PlayerID, view *core.View) {
	view.Box = asm.BoxAround(0, 0, HalfSize, HalfSize)
}

func (g *game) Standings(rows []core.Standing) []core.Standing {
	for i, d := range g.dots {
		if d.id != 0 {
			rows = append(rows, core.Standing{Player: core.PlayerID(i + 1), Score: d.score, X: d.x, Y: d.y, Alive: d.alive, Bot: d.bot})
		}
	}
	return rows
}

func (g *game) Hash() uint64 {
	hash := g.random
	for _, d := range g.dots {
		hash = (hash ^ uint64(d.id) ^ uint64(math.Float32bits(d.x))<<32 ^ uint64(math.Float32bits(d.y))) * 1099511628211
	}
	return hash
}
