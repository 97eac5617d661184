package main

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
)

// settings can be changed with --set, in a config, and on the admin page.
type settings struct {
	People     int     `setting:"SEATS" default:"24" range:"1 100" help:"Most people in one room"`
	Bots       int     `setting:"BOTS" default:"7" range:"0 100" help:"Ships that the server flies"`
	Stars      int     `setting:"STARS" default:"30" range:"1 200" help:"Stars in the arena"`
	Radius     float32 `setting:"RADIUS" default:"700" range:"200 5000" help:"The arena's radius"`
	Thrust     float32 `setting:"THRUST" default:"900" range:"100 5000" help:"Acceleration, in units a second squared"`
	DashSpeed  float32 `setting:"DASH_SPEED" default:"520" range:"0 1500" help:"The speed that a dash adds, in units a second"`
	DashReload float64 `setting:"DASH_RELOAD" default:"1500" range:"100 60000" help:"The time between dashes, in ms"`
}

// ship is what the game keeps for a player. Their seat holds the place and the score.
type ship struct {
	id       pool.ID // Zero unless the player is alive.
	vx, vy   float32 // In units a second.
	heading  kit.Angle
	held     uint8
	dashAtMs float64 // When the next dash is ready.
	// rival is the last to have bumped the ship. They score if it leaves the arena soon after.
	rival      core.PlayerID
	bumpedAtMs float64
	lastScore  float32 // Shown after a death.
}

type seat = kit.Seat[ship]

// game is one world. One goroutine changes it, so it needs no locks.
type game struct {
	settings
	*kit.Seats[ship] // It supplies Join and Standings.
	scene            *core.Scene
	random           core.Rand
	ids              *pool.IDs
	clock            kit.FixedStep
	nowMs            float64
	stars            []core.Entity
	codec            core.Codec
}

// newEmptyGame allocates all that a world will ever need, so that its steps allocate nothing.
func newEmptyGame(config core.Config) *game {
	s := core.Read[settings](config.Values)
	g := &game{settings: s, Seats: kit.NewSeats[ship](s.People, s.Bots, config.Seed), scene: config.Scene, random: core.NewRand(config.Seed, 0)}
	g.ids, g.stars = pool.NewIDs(g.Spec().Slots), make([]core.Entity, s.Stars)
	return g
}

func newGame(config core.Config) core.Game {
	g := newEmptyGame(config)
	for i := range g.stars {
		g.placeStar(&g.stars[i])
	}
	for range g.Bots {
		g.AddBot(g.scene).RequestSpawn()
	}
	return g
}

func (g *game) Spec() core.Spec {
	return core.Spec{
		StepMs: stepMs, SendMs: 2 * stepMs, InputMs: stepMs, BatchMs: stepMs,
		Seats: g.People, Slots: g.People + g.Bots + g.Stars,
		HalfWidth: g.Radius + 2*shipSize, HalfHeight: g.Radius + 2*shipSize, Quantum: 0.25,
	}
}

func (g *game) Leave(id core.PlayerID) {
	p := g.Get(id)
	if p.Alive {
		g.die(p, 0)
	}
	g.Free(p, g.scene)
}

func (g *game) Input(id core.PlayerID, in core.Input) {
	p := g.Get(id)
	p.HandleAction(in) // Requests to spawn and to spectate.
	p.Data.held = in.Held
	if in.Action == actionDash {
		g.dash(p)
	}
}

func (g *game) Step(dtMs float64) {
	for range g.clock.Due(dtMs, stepMs) {
		g.nowMs += stepMs
		g.spawnShips()
		g.steerBots()
		g.moveShips()
		g.bumpShips()
		g.collectStars()
		g.dropShips()
	}
	g.UpdateLeader()
}

// Hash sums up all that decides the future, so that tests and replays notice when two runs differ.
func (g *game) Hash() uint64 {
	var h core.Hash
	h.Add(g.random.Peek())
	g.AddToHash(&h)
	for p := range g.All() {
		h.AddFloats(p.Data.vx, p.Data.vy, float32(p.Data.heading), float32(p.Data.rival), float32(p.Data.dashAtMs-g.nowMs))
	}
	for _, star := range g.stars {
		h.AddFloats(star.X, star.Y)
	}
	return uint64(h)
}
