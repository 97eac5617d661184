package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const halves = 2

// seat is a person or a bot. With dual control a person has two players.
type seat struct {
	id      core.PlayerID
	players [halves]player
	active  int
	random  core.Rand
	// left is set from leaving until the cells have died and the seat is free.
	left bool

	isBot      bool
	nextPlanMs float64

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

// Join seats a person, who watches the leader until they spawn.
func (g *Game) Join() core.PlayerID {
	if g.people == g.Seats {
		return 0
	}
	g.people++
	return g.takeSeat().id
}

func (g *Game) takeSeat() *seat {
	id := 1
	for id < len(g.seats) && g.seats[id].id != 0 {
		id++
	}
	if id == len(g.seats) {
		g.seats = append(g.seats, new(seat))
	}
	g.joins++
	s := g.seats[id]
	reach := g.ViewMin * g.ViewScale
	*s = seat{id: core.PlayerID(id), random: core.NewRand(g.seed, g.joins), spectating: true, view: asm.BoxAround(0, 0, reach, reach)}
	for i := range s.players {
		s.players[i] = player{seat: s, changedMs: math.Inf(-1)}
	}
	return s
}

// Leave frees a person's seat, and turns their cells into dead cells in the next step.
func (g *Game) Leave(id core.PlayerID) {
	s := g.seats[id]
	g.people--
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
		if s.id != 0 && !s.left {
			rows = append(rows, core.Standing{Player: s.id, Score: s.score(), X: s.centreX, Y: s.centreY, Alive: s.alive, Bot: s.isBot})
		}
	}
	return rows
}
