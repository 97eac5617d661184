// Package asteroids is a match in a field of drifting rocks that keeps getting
// denser. Ships score by shooting rocks and by staying alive, and the match
// ends with the last ship.
//
// Each input is 10 ms of flight with some keys held, so that a client can
// predict its own ship exactly.
package asteroids

import (
	"strings"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
)

// Definition returns the game, without its browser client.
func Definition() core.Definition {
	return core.Definition{
		Name: "asteroids", Version: 1, Settings: core.SettingsOf[settings](),
		Match: &core.Match{MinPlayers: 1, HostStarts: true}, New: newGame, Load: load,
		Spec:       func(values core.Values) core.Spec { return new(core.Read[settings](values)).spec() },
		Adjustable: []core.Bound{{Name: "TEAMS", Max: core.MaxTeams}, {Name: "BOT_FILL", Min: 1, Max: 8}, {Name: "SHIP_SHIELDS", Max: 9}},
	}
}

const (
	inputMs = 10
	stepMs  = 20
	sendMs  = 40
	quantum = 0.25

	// sliceMs is the longest move between two looks for crashes, so that no rock jumps a ship after a stall.
	sliceMs      = 25
	shotsPerShip = 12
)

// These work only during the countdown.
const (
	// actionChoose takes the hull in Arg.
	actionChoose = core.FirstGameAction + 1 + iota
	// actionBrowse takes the previous hull if Arg is 0, and otherwise the next.
	actionBrowse
)

type game struct {
	settings
	scene *core.Scene
	rand  core.Rand
	// nowMs is 0 when the countdown ends. fieldMs is the age of the field, which may run faster.
	nowMs, fieldMs float64
	end            kit.MatchEnd

	ids     *pool.IDs
	players *kit.Seats[ship]
	rocks   *pool.Bodies[rock]
	shots   *pool.Bodies[shot]

	launched, alive int
	lastWreck       core.PlayerID

	outlines outlines
	// These are scratch space for collisions.
	hits                   []int32
	shipShape, targetShape kit.Polygon

	codec core.Codec
}

func newGame(config core.Config) core.Game {
	s := core.Read[settings](config.Values)
	// The setting spells a player's name as the cell game's do.
	s.DeathMessage = strings.ReplaceAll(s.DeathMessage, "${c.name}", core.NamePlaceholder)
	g := &game{
		settings: s, scene: config.Scene, rand: core.NewRand(config.Seed, 0), nowMs: -s.CountdownMs,
		players: kit.NewTeamSeats[ship](s.Seats, s.Fill, s.Teams, config.Seed), outlines: newOutlines(),
		hits:      make([]int32, s.RockLimit+asm.Slack),
		shipShape: make(kit.Polygon, 0, maxCorners), targetShape: make(kit.Polygon, 0, maxCorners),
	}
	g.ids = pool.NewIDs(g.Spec().Slots)
	g.rocks = pool.NewBodies[rock](g.ids, s.RockLimit)
	g.shots = pool.NewBodies[shot](g.ids, g.maxShots())
	return g
}

func (s *settings) maxShots() int { return shotsPerShip * max(s.Seats, s.Fill) }

func (g *game) Spec() core.Spec { return g.spec() }

func (s *settings) spec() core.Spec {
	return core.Spec{
		StepMs: stepMs, SendMs: sendMs, InputMs: inputMs, BatchMs: inputMs, InputMoves: true,
		Seats: s.Seats, Teams: s.Teams, Slots: s.Seats + s.Fill + s.RockLimit + s.maxShots(),
		HalfWidth: s.HalfWidth, HalfHeight: s.HalfHeight, Quantum: quantum,
	}
}

func (g *game) Join() core.PlayerID { return g.players.Join() }

func (g *game) JoinTeam(team core.Team) core.PlayerID { return g.players.JoinTeam(team) }

func (g *game) Leave(id core.PlayerID) {
	p := g.players.Get(id)
	if p.Alive {
		g.retire(p)
	}
	g.players.Free(p, g.scene)
}

func (g *game) Input(id core.PlayerID, in core.Input) {
	p := g.players.Get(id)
	p.Data.autopilot.Heard()
	switch {
	case g.nowMs < 0 && in.Action == actionChoose && in.Arg < hullCount:
		p.Data.hull = uint8(in.Arg)
	case g.nowMs < 0 && in.Action == actionBrowse:
		p.Data.hull = (p.Data.hull + hullCount - 1 + 2*uint8(min(in.Arg, 1))) % hullCount
	case g.nowMs >= 0 && p.Alive:
		g.applyInput(p, in)
	case !p.Alive && in.Action == core.ActionSpectate:
		p.Spectate(core.PlayerID(in.Arg))
	}
}

func (g *game) Step(dtMs float64) {
	g.launchShips()
	for leftMs := dtMs; leftMs > 0; leftMs -= sliceMs {
		ms := min(leftMs, sliceMs)
		if g.nowMs += ms; g.nowMs > 0 {
			g.flyShots(float32(ms))
			g.driftRocks(float32(ms))
			g.flyShips(ms)
		}
	}
	g.spawnRocks(dtMs)
	if g.alive == 0 {
		g.end.Decide()
	}
	g.end.Step(dtMs, g.scene)
	g.players.UpdateLeader()
}

func (g *game) Standings(rows []core.Standing) []core.Standing { return g.players.Standings(rows) }

func (g *game) Hash() uint64 {
	var h core.Hash
	h.Add(g.rand.Peek())
	g.players.AddToHash(&h)
	for p := range g.players.All() {
		h.Add(uint64(p.Data.id), uint64(g.shipExtra(p)))
		h.AddFloats(p.Data.vx, p.Data.vy)
	}
	kit.HashBodies(&h, g.rocks)
	kit.HashBodies(&h, g.shots)
	return uint64(h)
}
