// Package gems is an open world in which each player is one circle. Gems make it
// bigger, traps make it smaller, and it eats a smaller player by covering more
// than half of that player's area.
//
// An input's X is an angle, and moves its player by one step of 15 ms, so that a
// client can predict its own path exactly.
package gems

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
		Name: "gems", Version: 1, Settings: core.SettingsOf[settings](), Check: check, New: newGame, Load: load,
		Spec:       func(values core.Values) core.Spec { return new(core.Read[settings](values)).spec() },
		Adjustable: []core.Bound{{Name: "TEAMS", Max: core.MaxTeams}, {Name: "BOTS", Max: 40}, {Name: "TRAP_COUNT", Max: 300}},
	}
}

const (
	inputMs = 15
	stepMs  = 20
	sendMs  = 40
	quantum = 0.25

	treeLeafSize, treeDepth = 16, 8
)

type game struct {
	settings
	scene   *core.Scene
	parties *core.Parties
	rand    core.Rand
	nowMs   float64

	ids     *pool.IDs
	players *kit.Seats[player]
	// bodies holds the living players. tree finds them, by player id, where the last step left them.
	bodies      *pool.Bodies[*seat]
	tree        *quadtree.Tree
	gems, traps pickups

	// found and hits are scratch space for queries.
	found asm.Circles
	hits  []int32
	codec core.Codec
}

func newGame(config core.Config) core.Game {
	g := newEmptyGame(config)
	g.refill(&g.gems, 0)
	g.refill(&g.traps, 0)
	for range g.Bots {
		g.players.AddBot(g.scene).RequestSpawn()
	}
	return g
}

func newEmptyGame(config core.Config) *game {
	s := core.Read[settings](config.Values)
	g := &game{settings: s, scene: config.Scene, parties: config.Parties, rand: core.NewRand(config.Seed, 0)}
	maxPlayers := s.Seats + s.Bots
	g.ids = pool.NewIDs(g.Spec().Slots)
	g.players = kit.NewTeamSeats[player](s.Seats, s.Bots, s.Teams, config.Seed)
	g.bodies = pool.NewBodies[*seat](g.ids, maxPlayers)
	g.tree = quadtree.New(maxPlayers, treeLeafSize, treeDepth)
	g.tree.Build()
	g.found.Reserve(max(maxPlayers, s.Gems, s.Traps))
	g.hits = make([]int32, max(maxPlayers, s.Gems, s.Traps)+asm.Slack)
	g.gems = g.newPickups(kindGem, s.Gems, s.GemSize, s.GemRefill)
	g.traps = g.newPickups(kindTrap, s.Traps, s.TrapSize, s.TrapRefill)
	return g
}

func (g *game) Spec() core.Spec { return g.spec() }

func (s *settings) spec() core.Spec {
	return core.Spec{
		StepMs: stepMs, SendMs: sendMs, InputMs: inputMs, BatchMs: inputMs, InputMoves: true,
		Seats: s.Seats, Teams: s.Teams, Slots: s.Seats + s.Bots + s.Gems + s.Traps,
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
	g.players.Free(p, g.scene)
}

func (g *game) Input(id core.PlayerID, in core.Input) {
	if p := g.players.Get(id); p.Alive {
		g.walk(p, in.X)
	} else {
		p.HandleAction(in)
	}
}

func (g *game) Step(dtMs float64) {
	g.nowMs += dtMs
	g.moveBots(float32(dtMs))
	g.buildTree()
	g.eatPlayers()
	g.spawnPlayers()
	g.refill(&g.gems, float32(dtMs))
	g.refill(&g.traps, float32(dtMs))
	g.steerBots(float32(dtMs))
	g.players.UpdateLeader()
}

func (g *game) Standings(rows []core.Standing) []core.Standing { return g.players.Standings(rows) }

func (g *game) Hash() uint64 {
	var h core.Hash
	h.Add(g.rand.Peek())
	g.players.AddToHash(&h)
	for i, p := range g.bodies.Data {
		h.Add(uint64(g.bodies.ID[i]))
		h.AddFloats(g.bodies.R[i], p.Data.angle)
	}
	g.gems.hash(&h)
	g.traps.hash(&h)
	return uint64(h)
}
