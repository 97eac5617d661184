// Package asteroids is a match in a field of drifting rocks that grows ever
// thicker. Ships score by shooting rocks and by staying alive, and the match
// ends with the last of them.
//
// Each input is 10 ms of flight with some keys held, so that a client can
// predict its own ship exactly.
package asteroids

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/internal/seats"
	"github.com/morula-engine/morula/core/internal/shape"
	"github.com/morula-engine/morula/pool"
)

// Definition returns the game, without its browser client.
func Definition() core.Definition {
	return core.Definition{
		Name: "asteroids", Version: 1, Settings: core.SettingsOf[settings](),
		Match: &core.Match{MinPlayers: 1, HostStarts: true}, New: newGame,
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
	finale         seats.Finale

	ids     *pool.IDs
	players *seats.Table[ship]
	rocks   *pool.Bodies[rock]
	shots   *pool.Bodies[shot]

	launched, alive int
	lastWreck       core.PlayerID

	outlines outlines
	// These are scratch space for collisions.
	hits                   []int32
	shipShape, targetShape shape.Polygon
}

func newGame(config core.Config) core.Game {
	s := core.Read[settings](config.Values)
	g := &game{
		settings: s, scene: config.Scene, rand: core.NewRand(config.Seed, 0), nowMs: -s.CountdownMs,
		players: seats.New[ship](s.Seats, s.Fill, config.Seed), outlines: newOutlines(),
		hits:      make([]int32, s.RockLimit+asm.Slack),
		shipShape: make(shape.Polygon, 0, mostCorners), targetShape: make(shape.Polygon, 0, mostCorners),
	}
	g.ids = pool.NewIDs(g.Spec().Slots)
	g.rocks = pool.NewBodies[rock](g.ids, s.RockLimit)
	g.shots = pool.NewBodies[shot](g.ids, g.mostShots())
	return g
}

func (g *game) mostShots() int { return shotsPerShip * max(g.Seats, g.Fill) }

func (g *game) Spec() core.Spec {
	return core.Spec{
		StepMs: stepMs, SendMs: sendMs, InputMs: inputMs, BatchMs: inputMs, InputMoves: true,
		Seats: g.Seats, Slots: g.Seats + g.Fill + g.RockLimit + g.mostShots(),
		HalfWidth: g.HalfWidth, HalfHeight: g.HalfHeight, Quantum: quantum,
	}
}

func (g *game) Join() core.PlayerID { return g.players.Join() }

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
		g.pilot(p, in)
	case !p.Alive && in.Action == core.ActionSpectate:
		p.Data.mourning = false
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
	g.thicken(dtMs)
	if g.alive == 0 {
		g.finale.Begin()
	}
	g.finale.Step(dtMs, g.scene)
	g.players.Rank()
}

func (g *game) Standings(rows []core.Standing) []core.Standing { return g.players.Standings(rows) }

func (g *game) Hash() uint64 {
	var h core.Hash
	stream := g.rand
	h.Add(stream.Uint64())
	g.players.Hash(&h)
	for p := range g.players.All() {
		h.Add(uint64(p.Data.id), uint64(g.shipExtra(p)))
		h.AddFloats(p.Data.vx, p.Data.vy)
	}
	shape.Hash(&h, g.rocks)
	shape.Hash(&h, g.shots)
	return uint64(h)
}
