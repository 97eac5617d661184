// Package tanks is an open world of walls, in which tanks with little
// ammunition hunt each other and leave tracks that give them away.
//
// Each input is 15 ms of driving with some keys held, so that a client can
// predict its own tank exactly. Its X is the turret's angle.
package tanks

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/internal/seats"
	"github.com/morula-engine/morula/core/internal/shape"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

// Definition returns the game, without its browser client.
func Definition() core.Definition {
	return core.Definition{Name: "tanks", Version: 1, Settings: core.SettingsOf[settings](), New: newGame}
}

const (
	inputMs = 15
	stepMs  = 20
	sendMs  = 40
	quantum = 0.25

	treeLeafSize, treeDepth       = 16, 10
	bulletsPerTank, tracksPerTank = 4, 23
)

// actionResize gives the size of a person's screen, in screenUnits: the width in Arg's high byte, and the height in its low one.
const actionResize = core.FirstGameAction + 1

type game struct {
	settings
	scene *core.Scene
	nowMs float64

	ids     *pool.IDs
	players *seats.Table[tank]
	bullets *pool.Bodies[bullet]
	walls   walls
	tracks  tracks

	// movers finds tanks, by player id, and bullets, by the complement of their index, where the
	// last step left them. Inputs have since moved no tank further than drift.
	movers *quadtree.Tree
	drift  float32
	// arrivals are the tanks that have spawned in this step, which movers does not have yet.
	arrivals asm.Circles

	// found, hits and near are scratch space for queries.
	found asm.Circles
	hits  []int32
	near  []*seat
}

func newGame(config core.Config) core.Game {
	s := core.Read[settings](config.Values)
	g := &game{settings: s, scene: config.Scene, players: seats.New[tank](s.Seats, s.Bots, config.Seed)}
	most, slots := s.Seats+s.Bots, g.Spec().Slots
	g.ids = pool.NewIDs(slots)
	g.bullets = pool.NewBodies[bullet](g.ids, most*bulletsPerTank)
	g.movers = quadtree.New(most*(1+bulletsPerTank), treeLeafSize, treeDepth)
	g.tracks = newTracks(g.area(), most*tracksPerTank)
	g.arrivals.Reserve(most)
	g.found.Reserve(slots)
	g.hits, g.near = make([]int32, slots+asm.Slack), make([]*seat, 0, most)
	rand := core.NewRand(config.Seed, 0)
	g.buildWalls(uint32(rand.Below(mostLayouts)))
	for range s.Bots {
		g.players.AddBot(g.scene).Data.wantsIn = true
	}
	return g
}

func (g *game) area() asm.Box { return asm.BoxAround(0, 0, g.HalfWidth, g.HalfHeight) }

func (g *game) Spec() core.Spec {
	columns, rows := g.plots()
	return core.Spec{
		StepMs: stepMs, SendMs: sendMs, InputMs: inputMs, BatchMs: 2 * inputMs, InputMoves: true,
		Seats: g.Seats, Slots: (g.Seats+g.Bots)*(1+bulletsPerTank+tracksPerTank) + columns*rows,
		HalfWidth: g.HalfWidth, HalfHeight: g.HalfHeight, Quantum: quantum,
	}
}

func (g *game) Join() core.PlayerID { return g.players.Join() }

func (g *game) Leave(id core.PlayerID) {
	p := g.players.Get(id)
	if p.Alive {
		g.die(p, 0)
	}
	for i := g.bullets.Len() - 1; i >= 0; i-- {
		if g.bullets.Data[i].owner == p {
			g.bullets.Remove(i)
		}
	}
	g.players.Free(p, g.scene)
}

func (g *game) Input(id core.PlayerID, in core.Input) {
	p := g.players.Get(id)
	p.Data.autopilot.Heard()
	if in.Action == actionResize {
		p.Data.screen = in.Arg
	}
	switch {
	case p.Alive:
		p.Data.turret = shape.Radians(in.X)
		g.operate(p, in)
	case in.Action == core.ActionSpawn:
		p.Data.wantsIn = true
	case in.Action == core.ActionSpectate:
		p.Data.wantsIn = false
		p.Spectate(core.PlayerID(in.Arg))
	}
}

func (g *game) Step(dtMs float64) {
	g.nowMs += dtMs
	g.runTanks(dtMs)
	g.flyBullets(float32(dtMs))
	g.spawnTanks()
	g.fadeTracks()
	g.plantMovers()
	g.think()
	g.players.Rank()
}

func (g *game) Standings(rows []core.Standing) []core.Standing { return g.players.Standings(rows) }

func (g *game) Hash() uint64 {
	var h core.Hash
	h.Add(uint64(g.walls.layout), uint64(g.tracks.first), uint64(g.tracks.grid.Len()))
	g.players.Hash(&h)
	for p := range g.players.All() {
		d := &p.Data
		h.Add(uint64(d.id), uint64(d.heading), uint64(d.turret))
		h.AddFloats(d.speed, d.fuel, d.health, d.ammo)
	}
	shape.Hash(&h, g.bullets)
	return uint64(h)
}
