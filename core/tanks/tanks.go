// Package tanks is an open world of walls, in which tanks with little
// ammunition hunt each other and leave tracks that give them away.
//
// Each input is 15 ms of driving with some keys held, so that a client can
// predict its own tank exactly. Its X is the turret's angle.
package tanks

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

// Definition returns the game, without its browser client.
func Definition() core.Definition {
	return core.Definition{
		Name: "tanks", Version: 1, Settings: core.SettingsOf[settings](), New: newGame, Load: load,
		Spec:            func(values core.Values) core.Spec { return new(core.Read[settings](values)).spec() },
		CumulativeScore: true,
		Adjustable:      []core.Bound{{Name: "TEAMS", Max: core.MaxTeams}, {Name: "BOTS", Max: 40}, {Name: "TANK_HEALTH", Min: 25, Max: 400}},
	}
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
	scene   *core.Scene
	parties *core.Parties
	nowMs   float64

	ids     *pool.IDs
	players *kit.Seats[tank]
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

	codec core.Codec
}

func newGame(config core.Config) core.Game {
	s := core.Read[settings](config.Values)
	g := &game{settings: s, scene: config.Scene, parties: config.Parties, players: kit.NewTeamSeats[tank](s.Seats, s.Bots, s.Teams, config.Seed)}
	maxPlayers, slots := s.Seats+s.Bots, g.Spec().Slots
	g.ids = pool.NewIDs(slots)
	g.bullets = pool.NewBodies[bullet](g.ids, maxPlayers*bulletsPerTank)
	g.movers = quadtree.New(maxPlayers*(1+bulletsPerTank), treeLeafSize, treeDepth)
	g.tracks = newTracks(g.area(), maxPlayers*tracksPerTank)
	g.arrivals.Reserve(maxPlayers)
	g.found.Reserve(maxPlayers * (1 + bulletsPerTank))
	g.hits, g.near = make([]int32, slots+asm.Slack), make([]*seat, 0, maxPlayers)
	rand := core.NewRand(config.Seed, 0)
	g.buildWalls(uint32(rand.Below(maxLayouts)))
	for range s.Bots {
		g.players.AddBot(g.scene).RequestSpawn()
	}
	return g
}

func (g *game) area() asm.Box { return asm.BoxAround(0, 0, g.HalfWidth, g.HalfHeight) }

func (g *game) Spec() core.Spec { return g.spec() }

func (s *settings) spec() core.Spec {
	columns, rows := s.plots()
	return core.Spec{
		StepMs: stepMs, SendMs: sendMs, InputMs: inputMs, BatchMs: 2 * inputMs, InputMoves: true,
		Seats: s.Seats, Teams: s.Teams, Slots: (s.Seats+s.Bots)*(1+bulletsPerTank+tracksPerTank) + columns*rows,
		HalfWidth: s.HalfWidth, HalfHeight: s.HalfHeight, Quantum: quantum,
	}
}

func (g *game) Join() core.PlayerID { return g.players.Join() }

func (g *game) JoinTeam(team core.Team) core.PlayerID { return g.players.JoinTeam(team) }

func (g *game) Leave(id core.PlayerID) {
	p := g.players.Get(id)
	if p.Alive {
		g.die(p, 0)
	}
	g.bullets.RemoveFunc(func(s *bullet) bool { return s.owner == p })
	g.players.Free(p, g.scene)
}

func (g *game) Input(id core.PlayerID, in core.Input) {
	p := g.players.Get(id)
	p.Data.autopilot.Heard()
	if in.Action == actionResize {
		p.Data.screen = in.Arg
	}
	if p.HandleAction(in); p.Alive {
		p.Data.turret = kit.AngleFromRadians(in.X)
		g.applyInput(p, in)
	}
}

func (g *game) Step(dtMs float64) {
	g.nowMs += dtMs
	g.runTanks(dtMs)
	g.flyBullets(float32(dtMs))
	g.spawnTanks(dtMs)
	g.fadeTracks()
	g.indexMovers()
	g.think()
	g.players.UpdateLeader()
}

func (g *game) Standings(rows []core.Standing) []core.Standing { return g.players.Standings(rows) }

func (g *game) Hash() uint64 {
	var h core.Hash
	h.Add(uint64(g.walls.layout), uint64(g.tracks.first), uint64(g.tracks.grid.Len()))
	g.players.AddToHash(&h)
	for p := range g.players.All() {
		d := &p.Data
		h.Add(uint64(d.id), uint64(d.heading), uint64(d.turret))
		h.AddFloats(d.speed, d.fuel, d.health, d.ammo)
	}
	kit.HashBodies(&h, g.bullets)
	return uint64(h)
}
