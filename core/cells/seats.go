package cells

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const (
	halves        = 2
	seatsPerChunk = 64
)

// role says who steers a seat.
type role uint8

const (
	person role = iota
	bot
	minion
)

// seat is a person, a bot or a minion. With dual control a person has two players.
type seat struct {
	id      core.PlayerID
	players [halves]player
	active  int
	random  core.Rand
	// left is set from leaving until the cells have died and the seat is free.
	left bool

	role       role
	nextPlanMs float64
	// owner is set for a minion.
	owner   core.PlayerID
	minions retinue

	alive            bool
	centreX, centreY float32
	body, view       asm.Box
	// spread is the view's factor for spreadCells cells.
	spread      float32
	spreadCells int

	spectating bool
	watched    core.PlayerID
	life       life
}

// life is what a person is told when they die.
type life struct {
	startMs, endMs float64
	peak           float32
	kills, eaten   uint32
	killer         core.PlayerID
}

// player is one set of cells with one aim.
type player struct {
	pool.Block
	seat *seat

	aimX, aimY    float32
	feedHeld      bool
	splits, feeds int
	nextFeedMs    float64
	poppedMs      float64
	lock          lineLock

	wantsSpawn bool
	// changedMs is when the player last spawned or died.
	changedMs float64
	// doomed turns the cells into dead cells once they have moved.
	doomed bool
	// births numbers the cells, in their tags, from oldest to youngest.
	births uint32

	score, momentX, momentY float32
	box                     asm.Box

	turn
}

// turn is what one phase of a step leaves for a later one.
type turn struct {
	// interrupted says that the player needs slots before its cells can push.
	interrupted bool
	lostCells   bool
	// buried says that some of the cells' tags have tagBuried.
	buried            bool
	biggest, smallest float32
	meals             []asm.Pair
	contacts          int
}

func (s *seat) score() float32 { return s.players[0].score + s.players[1].score }

func (s *seat) seated() bool { return s.id != 0 && !s.left }

// Join seats a person, who watches the leader until they spawn.
func (g *Game) Join() core.PlayerID {
	if g.people == g.Seats {
		return 0
	}
	g.people++
	s := g.takeSeat(person, g.smallestTeam())
	s.minions.wanted = g.Minions
	return s.id
}

// takeSeat gives out the lowest free id of a team.
func (g *Game) takeSeat(who role, team int) *seat {
	id := 1 + team
	for id < len(g.seats) && g.seats[id].id != 0 {
		id += max(g.Teams, 1)
	}
	g.resizeSeats(max(len(g.seats), id+1))
	g.joins++
	s := g.seats[id]
	reach := float32(g.ViewMin * g.ViewScale)
	*s = seat{id: core.PlayerID(id), role: who, random: core.NewRand(g.seed, g.joins), spectating: true, view: asm.BoxAround(0, 0, reach, reach)}
	for i := range s.players {
		s.players[i] = player{seat: s, changedMs: math.Inf(-1)}
	}
	return s
}

// resizeSeats adds free seats, or drops the last ones and keeps their memory.
func (g *Game) resizeSeats(count int) {
	for cap(g.seats) < count {
		chunk, all := make([]seat, seatsPerChunk), g.seats[:cap(g.seats)]
		for i := range chunk {
			all = append(all, &chunk[i])
		}
		g.seats = slices.Clip(all)[:len(g.seats)]
	}
	for _, s := range g.seats[min(len(g.seats), count):count] {
		*s = seat{}
	}
	g.seats = g.seats[:count]
}

// Leave frees a person's seat, and turns their cells into dead cells in the next step.
func (g *Game) Leave(id core.PlayerID) {
	g.people--
	g.wantMinions(g.seats[id], 0)
	g.vacate(g.seats[id])
}

// dismiss sends away a bot or a minion.
func (g *Game) dismiss(s *seat) {
	g.scene.Emit(core.Event{Kind: core.EventBotLeft, Player: s.id})
	g.vacate(s)
}

func (g *Game) vacate(s *seat) {
	s.left = true
	for i := range s.players {
		p := &s.players[i]
		p.wantsSpawn, p.doomed = false, p.Len() > 0
	}
	if !s.alive {
		s.id = 0
	}
}

// Standings appends a row for each person and bot.
func (g *Game) Standings(rows []core.Standing) []core.Standing {
	for _, s := range g.seats {
		if s.seated() && s.role != minion {
			rows = append(rows, core.Standing{Player: s.id, Score: s.score(), X: s.centreX, Y: s.centreY, Alive: s.alive, Bot: s.role == bot})
		}
	}
	return rows
}
