package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/internal/kernel"
)

const halves = 2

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
	active  int
	players [halves]player
	random  core.Rand
	// left is set from leaving until the cells have died and the seat is free.
	left bool

	role           role
	nextDecisionMs float64
	// owner is set for a minion.
	owner   core.PlayerID
	minions minionGroup

	alive            bool
	centreX, centreY float32
	body, view       asm.Box
	// viewReach is the half-extent that the view has for this score while the cells keep together.
	viewReach float32
	// spread is the view's factor for spreadCells cells.
	spread      float32
	spreadCells int

	spectating bool
	watched    core.PlayerID
	life       life
}

// life holds the statistics of one life, which a person is shown when they die.
type life struct {
	startMs, endMs float64
	// peak is the highest score so far. recorded is the same once the life has gained anything, and 0 until then.
	peak, recorded float32
	// startMass is what each half spawned with.
	startMass    [halves]float32
	kills, eaten uint32
	killer       core.PlayerID
	// forfeited is the mass that the player still had when the life was ended, at forfeitedMs. Only training reads it, and it is not saved.
	forfeited   float32
	forfeitedMs float64
}

// player is one set of cells with one aim.
type player struct {
	solver.Block
	// What every step reads of every player comes first, in one cache line.
	splits, feeds        int
	aimX, aimY           float32
	feedHeld, wantsSpawn bool
	seat                 *seat

	nextFeedMs float64
	poppedMs   float64
	lock       lineLock

	// searchedMs is for how long the player has found no free place.
	searchedMs float64
	// fresh is set during the step in which the player spawns.
	fresh bool
	// changedMs is when the player last spawned or died.
	changedMs float64
	// dying turns the cells into dead cells once they have moved.
	dying bool
	// births numbers the cells, in their tags, from oldest to youngest.
	births uint32

	score, momentX, momentY float32
	box                     asm.Box

	stepState
}

// stepState is what one phase of a step leaves for a later one.
type stepState struct {
	lostCells bool
	// contained says that some of the cells' tags have tagContained.
	contained         bool
	biggest, smallest float32
	// meals pairs a cell's place with its food's tag. It is empty if piled says that there were too many to list.
	meals []solver.Pair
	piled bool
	// unordered says that one cell has meals from two bodies, so that their order matters.
	unordered bool
}

func (p *player) kind() uint8 { return uint8(KindPlayer + boolToInt(p != &p.seat.players[0])) }

func (s *seat) score() float32 { return s.players[0].score + s.players[1].score }

// base returns the part of the score that the life did not earn.
func (s *seat) base() float32 {
	if s.life.recorded == 0 {
		return s.score()
	}
	return min(s.life.startMass[0]+s.life.startMass[1], s.score())
}

// trackScore keeps the life's peak score. Whatever a player lands on when it spawns counts as its starting mass.
func (s *seat) trackScore() {
	const roundingError = 1.0001 // Splits and merges change a score by less.
	l, score := &s.life, s.score()
	for half := range s.players {
		if p := &s.players[half]; p.fresh {
			l.startMass[half], p.fresh = p.score, false
		}
	}
	l.peak = max(l.peak, score)
	if l.recorded > 0 || score > (l.startMass[0]+l.startMass[1])*roundingError {
		l.recorded = l.peak
	}
}

func (s *seat) seated() bool { return s.id != 0 && !s.left }

// Join seats a person, who watches the leader until they spawn.
func (g *Game) Join() core.PlayerID { return g.JoinTeam(core.Team(1 + g.smallestTeam())) }

// JoinTeam is Join for one team.
func (g *Game) JoinTeam(team core.Team) core.PlayerID {
	if g.people == g.Seats {
		return 0
	}
	g.people++
	s := g.takeSeat(person, int(team-1))
	s.minions.wanted = g.Minions
	return s.id
}

// takeSeat gives out the lowest free id of a team.
func (g *Game) takeSeat(who role, team int) *seat {
	teams := max(g.Teams, 1)
	id := 1 + team + max(g.firstFreeSeat-1, 0)/teams*teams
	for id < len(g.seats) && g.seats[id].id != 0 {
		id += teams
	}
	if id > math.MaxUint16 { // Over 16,000 have chosen this team. The others then have ids to spare.
		return g.takeSeat(who, (team+1)%g.Teams)
	}
	g.resizeSeats(max(len(g.seats), id+1))
	if g.joins++; teams == 1 {
		g.firstFreeSeat = id + 1
	}
	s := g.seats[id]
	reach := float32(g.ViewMin * g.ViewScale)
	*s = seat{id: core.PlayerID(id), role: who, random: core.NewRand(g.seed, g.joins), spectating: true, viewReach: reach, view: asm.BoxAround(0, 0, reach, reach)}
	for i := range s.players {
		s.players[i] = player{seat: s, changedMs: math.Inf(-1)}
	}
	return s
}

// reserveSeats makes room for so many seats. Those that there are stay where they are.
func (g *Game) reserveSeats(count int) {
	if count <= cap(g.seats) {
		return
	}
	chunk, all := make([]seat, count-cap(g.seats)), kernel.WithCapacity(g.seats[:cap(g.seats)], count)
	for i := range chunk {
		all = append(all, &chunk[i])
	}
	g.seats = all[:len(g.seats)]
}

// resizeSeats adds free seats, or drops the last ones and keeps their memory.
func (g *Game) resizeSeats(count int) {
	if count > cap(g.seats) {
		g.reserveSeats(count + count/4)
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

// dismiss removes a bot or a minion.
func (g *Game) dismiss(s *seat) {
	g.scene.Emit(core.Event{Kind: core.EventBotLeft, Player: s.id})
	g.vacate(s)
}

func (g *Game) vacate(s *seat) {
	if g.hooks != nil {
		if rules, ok := g.hooks.rules.(LeaveRule); ok {
			rules.Leave(s.id)
		}
	}
	s.left = true
	for i := range s.players {
		p := &s.players[i]
		p.wantsSpawn, p.dying = false, p.Len() > 0
	}
	if !s.alive {
		g.freeSeat(s)
	}
}

func (g *Game) freeSeat(s *seat) { g.firstFreeSeat, s.id = min(g.firstFreeSeat, int(s.id)), 0 }

// Standings appends a row for each person and bot.
func (g *Game) Standings(rows []core.Standing) []core.Standing {
	for _, s := range g.seats {
		if s.seated() && s.role != minion {
			rows = append(rows, core.Standing{Player: s.id, Score: s.score(), Base: s.base(), X: s.centreX, Y: s.centreY, Alive: s.alive, Bot: s.role == bot})
		}
	}
	return rows
}
