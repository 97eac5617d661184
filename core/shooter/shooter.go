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
	"github.com/morula-engine/morula/core/kit"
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
		Match: &core.Match{MinPlayers: 1}, New: newGame, Load: load,
		Spec:       func(values core.Values) core.Spec { return new(core.Read[settings](values)).spec() },
		Adjustable: []core.Bound{{Name: "TEAMS", Max: core.MaxTeams}, {Name: "BOT_FILL", Min: 2, Max: 6}, {Name: "WIN_SCORE", Min: 1, Max: 200}},
	}
}

const (
	inputMs = 15
	stepMs  = 20
	quantum = 0.25

	maxEnemies, maxLasers, maxBolts = 32, 48, 32
)

type game struct {
	settings
	scene *core.Scene
	rand  core.Rand
	// nowMs is 0 when the countdown ends.
	nowMs  float64
	winner core.PlayerID
	end    kit.MatchEnd

	ids     *pool.IDs
	players *kit.Seats[ship]
	// enemies holds the meteors too.
	enemies *pool.Bodies[enemy]
	// Ships fire lasers, and enemies bolts.
	lasers, bolts            *pool.Bodies[shot]
	owedEnemies, owedMeteors float32

	// targets has a circle round the way of each ship, and then of each enemy, through this step.
	targets asm.Circles
	ships   []*seat
	hits    []int32

	codec core.Codec
}

func newGame(config core.Config) core.Game {
	s := core.Read[settings](config.Values)
	maxPlayers := s.Seats + s.Fill
	g := &game{
		settings: s, scene: config.Scene, rand: core.NewRand(config.Seed, 0), nowMs: -s.CountdownMs,
		players: kit.NewTeamSeats[ship](s.Seats, s.Fill, s.Teams, config.Seed),
		ships:   make([]*seat, 0, maxPlayers), hits: make([]int32, maxPlayers+maxEnemies+maxBolts+asm.Slack),
	}
	g.ids = pool.NewIDs(g.Spec().Slots)
	g.enemies = pool.NewBodies[enemy](g.ids, maxEnemies)
	g.lasers, g.bolts = pool.NewBodies[shot](g.ids, maxLasers), pool.NewBodies[shot](g.ids, maxBolts)
	g.targets.Reserve(maxPlayers + maxEnemies)
	g.scatterMeteors()
	return g
}

func (g *game) Spec() core.Spec { return g.spec() }

func (s *settings) spec() core.Spec {
	return core.Spec{
		StepMs: stepMs, SendMs: 1000 / s.UpdateRate, InputMs: inputMs, BatchMs: 2 * inputMs, InputMoves: true,
		Seats: s.Seats, Teams: s.Teams, Slots: s.Seats + s.Fill + maxEnemies + maxLasers + maxBolts,
		HalfWidth: s.HalfWidth, HalfHeight: s.HalfHeight, Quantum: quantum,
	}
}

func (g *game) Join() core.PlayerID { return g.players.Join() }

func (g *game) JoinTeam(team core.Team) core.PlayerID { return g.players.JoinTeam(team) }

func (g *game) Leave(id core.PlayerID) {
	p := g.players.Get(id)
	g.withdraw(p)
	g.lasers.RemoveFunc(func(s *shot) bool { return s.owner == id })
	g.players.Free(p, g.scene)
}

func (g *game) Input(id core.PlayerID, in core.Input) {
	p := g.players.Get(id)
	p.Data.autopilot.Heard()
	switch {
	case in.Action == core.ActionSpectate:
		g.withdraw(p)
		p.Data.watching = true
		p.Spectate(core.PlayerID(in.Arg))
	case p.Alive:
		g.applyInput(p, in)
	case in.Action == core.ActionSpawn, in.Action == kit.ActionFire:
		p.Data.watching = false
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
	g.end.Step(dtMs, g.scene)
	g.players.UpdateLeader()
}

// inPlay is true from the end of the countdown until someone wins.
func (g *game) inPlay() bool { return g.nowMs >= 0 && !g.end.Decided() }

func (g *game) Standings(rows []core.Standing) []core.Standing { return g.players.Standings(rows) }

func (g *game) Hash() uint64 {
	var h core.Hash
	h.Add(g.rand.Peek(), uint64(g.winner))
	g.players.AddToHash(&h)
	for p := range g.players.All() {
		h.AddFloats(p.Data.vx, p.Data.vy)
	}
	kit.HashBodies(&h, g.enemies)
	kit.HashBodies(&h, g.lasers)
	kit.HashBodies(&h, g.bolts)
	return uint64(h)
}
