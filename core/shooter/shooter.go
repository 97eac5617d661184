// Package shooter is a match of two to six ships on one screen, across which
// enemies scroll. A hit on an enemy or a rival scores a point, being shot by a
// rival costs one, and the first to five wins.
//
// Each input is 15 ms of flight with some keys held, so that a client can
// predict its own ship exactly.
package shooter

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/internal/controls"
	"github.com/morula-engine/morula/core/internal/seats"
	"github.com/morula-engine/morula/core/internal/shape"
	"github.com/morula-engine/morula/pool"
)

// Definition returns the game, without its browser client.
func Definition() core.Definition {
	return core.Definition{
		Name: "shooter", Version: 1, Settings: core.SettingsOf[settings](),
		Modes: []core.Mode{
			{Name: "duel"},
			{Name: "swarm", Values: core.Values{"WIN_SCORE": 40, "ENEMY_RATE": 3, "METEOR_RATE": 0.4, "LASER_RELOAD": 320}},
		},
		Match: &core.Match{MinPlayers: 1}, New: newGame,
	}
}

const (
	inputMs = 15
	stepMs  = 20
	quantum = 0.25

	mostEnemies, mostLasers, mostBolts = 32, 48, 32
)

type game struct {
	settings
	scene *core.Scene
	rand  core.Rand
	// nowMs is 0 when the countdown ends.
	nowMs  float64
	winner core.PlayerID
	finale seats.Finale

	ids     *pool.IDs
	players *seats.Table[ship]
	// enemies holds the meteors too.
	enemies *pool.Bodies[enemy]
	// Ships fire lasers, and enemies bolts.
	lasers, bolts            *pool.Bodies[shot]
	owedEnemies, owedMeteors float32

	// targets has a circle round the way of each ship, and then of each enemy, through this step.
	targets asm.Circles
	ships   []*seat
	hits    []int32
}

func newGame(config core.Config) core.Game {
	s := core.Read[settings](config.Values)
	most := s.Seats + s.Fill
	g := &game{
		settings: s, scene: config.Scene, rand: core.NewRand(config.Seed, 0), nowMs: -s.CountdownMs,
		players: seats.New[ship](s.Seats, s.Fill, config.Seed),
		ships:   make([]*seat, 0, most), hits: make([]int32, most+mostEnemies+mostBolts+asm.Slack),
	}
	g.ids = pool.NewIDs(g.Spec().Slots)
	g.enemies = pool.NewBodies[enemy](g.ids, mostEnemies)
	g.lasers, g.bolts = pool.NewBodies[shot](g.ids, mostLasers), pool.NewBodies[shot](g.ids, mostBolts)
	g.targets.Reserve(most + mostEnemies)
	g.scatterMeteors()
	return g
}

func (g *game) Spec() core.Spec {
	return core.Spec{
		StepMs: stepMs, SendMs: 1000 / g.UpdateRate, InputMs: inputMs, BatchMs: 2 * inputMs, InputMoves: true,
		Seats: g.Seats, Slots: g.Seats + g.Fill + mostEnemies + mostLasers + mostBolts,
		HalfWidth: g.HalfWidth, HalfHeight: g.HalfHeight, Quantum: quantum,
	}
}

func (g *game) Join() core.PlayerID { return g.players.Join() }

func (g *game) Leave(id core.PlayerID) {
	p := g.players.Get(id)
	g.withdraw(p)
	for i := g.lasers.Len() - 1; i >= 0; i-- {
		if g.lasers.Data[i].owner == id {
			g.lasers.Remove(i)
		}
	}
	g.players.Free(p, g.scene)
}

func (g *game) Input(id core.PlayerID, in core.Input) {
	p := g.players.Get(id)
	p.Data.autopilot.Heard()
	switch {
	case in.Action == core.ActionSpectate:
		g.withdraw(p)
		p.Data.benched = true
		p.Spectate(core.PlayerID(in.Arg))
	case p.Alive:
		g.pilot(p, in)
	case in.Action == core.ActionSpawn, in.Action == controls.ActionFire:
		p.Data.benched = false
	}
}

func (g *game) Step(dtMs float64) {
	g.nowMs += dtMs
	dt := float32(dtMs)
	g.flyShips(dtMs)
	if g.inPlay() {
		g.findTargets(dt)
		g.strikeWithLasers(dt)
		g.strikeShips(dt)
	}
	g.moveShots(g.lasers, dt)
	g.moveShots(g.bolts, dt)
	g.moveEnemies(dt)
	g.sendEnemies(dt)
	g.launchShips()
	g.finale.Step(dtMs, g.scene)
	g.players.Rank()
}

// inPlay is true from the end of the countdown until someone wins.
func (g *game) inPlay() bool { return g.nowMs >= 0 && !g.finale.Begun() }

func (g *game) Standings(rows []core.Standing) []core.Standing { return g.players.Standings(rows) }

func (g *game) Hash() uint64 {
	var h core.Hash
	stream := g.rand
	h.Add(stream.Uint64(), uint64(g.winner))
	g.players.Hash(&h)
	for p := range g.players.All() {
		h.AddFloats(p.Data.vx, p.Data.vy)
	}
	shape.Hash(&h, g.enemies)
	shape.Hash(&h, g.lasers)
	shape.Hash(&h, g.bolts)
	return uint64(h)
}
