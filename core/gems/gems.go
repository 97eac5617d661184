// Package gems is an open world in which each player is one circle. Gems make it
// bigger, traps make it smaller, and it eats any smaller player whose greater
// part it covers.
//
// An input's X is an angle, and moves its player by one step of 15 ms, so that a
// client can predict its own path exactly.
package gems

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/internal/seats"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

// Definition returns the game, without its browser client.
func Definition() core.Definition {
	return core.Definition{Name: "gems", Version: 1, Settings: core.SettingsOf[settings](), Check: check, New: newGame}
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
	scene *core.Scene
	rand  core.Rand
	nowMs float64

	ids     *pool.IDs
	players *seats.Table[player]
	// bodies holds the living players. tree finds them, by player id, where the last step left them.
	bodies      *pool.Bodies[*seat]
	tree        *quadtree.Tree
	gems, traps pickups

	// found and hits are scratch space for queries.
	found asm.Circles
	hits  []int32
}

func newGame(config core.Config) core.Game {
	s := core.Read[settings](config.Values)
	g := &game{settings: s, scene: config.Scene, rand: core.NewRand(config.Seed, 0)}
	most := s.Seats + s.Bots
	g.ids = pool.NewIDs(g.Spec().Slots)
	g.players = seats.New[player](s.Seats, s.Bots, config.Seed)
	g.bodies = pool.NewBodies[*seat](g.ids, most)
	g.tree = quadtree.New(most, treeLeafSize, treeDepth)
	g.tree.Build()
	g.found.Reserve(max(most, s.Gems, s.Traps))
	g.hits = make([]int32, max(most, s.Gems, s.Traps)+asm.Slack)
	g.gems = g.newPickups(kindGem, s.Gems, s.GemSize, s.GemRefill)
	g.traps = g.newPickups(kindTrap, s.Traps, s.TrapSize, s.TrapRefill)
	for range s.Bots {
		g.players.AddBot(g.scene).Data.wantsIn = true
	}
	return g
}

func (g *game) Spec() core.Spec {
	return core.Spec{
		StepMs: stepMs, SendMs: sendMs, InputMs: inputMs, BatchMs: inputMs, InputMoves: true,
		Seats: g.Seats, Slots: g.Seats + g.Bots + g.Gems + g.Traps,
		HalfWidth: g.HalfWidth, HalfHeight: g.HalfHeight, Quantum: quantum,
	}
}

func (g *game) Join() core.PlayerID { return g.players.Join() }

func (g *game) Leave(id core.PlayerID) {
	p := g.players.Get(id)
	if p.Alive {
		g.die(p, 0)
	}
	g.players.Free(p, g.scene)
}

func (g *game) Input(id core.PlayerID, in core.Input) {
	switch p := g.players.Get(id); {
	case p.Alive:
		g.walk(p, in.X)
	case in.Action == core.ActionSpawn:
		p.Data.wantsIn = true
	case in.Action == core.ActionSpectate:
		p.Data.wantsIn, p.Data.mourning = false, false
		p.Spectate(core.PlayerID(in.Arg))
	}
}

func (g *game) Step(dtMs float64) {
	g.nowMs += dtMs
	g.moveBots(float32(dtMs))
	g.plantTree()
	g.eatPlayers()
	g.spawnPlayers()
	g.refill(&g.gems, float32(dtMs))
	g.refill(&g.traps, float32(dtMs))
	g.steerBots(float32(dtMs))
	g.players.Rank()
}

func (g *game) Standings(rows []core.Standing) []core.Standing { return g.players.Standings(rows) }

func (g *game) Hash() uint64 {
	var h core.Hash
	stream := g.rand
	h.Add(stream.Uint64())
	g.players.Hash(&h)
	for i, p := range g.bodies.Data {
		h.Add(uint64(g.bodies.ID[i]))
		h.AddFloats(g.bodies.R[i], p.Data.angle)
	}
	g.gems.hash(&h)
	g.traps.hash(&h)
	return uint64(h)
}
