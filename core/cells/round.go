package cells

import (
	"math"
	"math/bits"
	"strings"

	"github.com/morula-engine/morula/core"
)

// RoundPhase is how far a round has come. It is 0 in a world without rounds.
type RoundPhase uint8

const (
	// RoundWaiting is free play, until there are enough players for a last-man-standing round.
	RoundWaiting RoundPhase = iota + 1
	// RoundStarting counts down to that first round.
	RoundStarting
	// RoundPlaying lasts until someone wins.
	RoundPlaying
	// RoundWon counts down to the next round.
	RoundWon
)

// entryMs is for how long players can still find a place in a last-man-standing round.
const entryMs = 3000

// round is the state of the current round after the last step. It is sent to all players.
type round struct {
	Phase RoundPhase
	// SecondsLeft is 0 in a phase with no set end.
	SecondsLeft int
	// Contenders are the people and bots who are alive, or about to be.
	Contenders int
	// Winner is set in RoundWon, unless nobody was left. With teams it is the best player of the team that won.
	Winner core.PlayerID
	// Border is the share of the map's width and height that lies within the walls.
	Border float32
	// TeamShares is each team's share of all players' mass.
	TeamShares [maxTeams]float32

	// phaseMs is when the phase began.
	phaseMs float64
	// swept is the border outside which nothing was last left.
	swept float32
}

func (g *Game) enterPhase(phase RoundPhase) {
	g.round = round{Phase: phase, Border: 1, phaseMs: g.nowMs, swept: 1}
}

// allowsSpawns reports whether a person or a bot may spawn.
func (g *Game) allowsSpawns() bool {
	return !g.LastStanding || g.round.Phase < RoundPlaying || g.round.Phase == RoundPlaying && g.nowMs < g.round.phaseMs+entryMs
}

func (g *Game) runRound() {
	if !g.LastStanding && g.RoundSeconds == 0 && g.RoundMass == 0 {
		g.enterPhase(0)
		return
	}
	r := &g.round
	_, contested := g.countContenders()
	switch due := g.phaseLeftMs() <= 0; {
	case r.Phase == 0 && g.LastStanding, r.Phase == RoundStarting && !contested:
		g.enterPhase(RoundWaiting)
	case r.Phase == 0:
		g.enterPhase(RoundPlaying)
	case r.Phase == RoundWaiting && contested:
		g.enterPhase(RoundStarting)
	case r.Phase == RoundPlaying:
		g.shrinkBorder()
		if due || !contested && !g.allowsSpawns() || g.RoundMass > 0 && g.hasWinningMass() {
			g.declareWinner()
		}
	case due:
		g.nextRound()
	}
	r.Contenders, _ = g.countContenders()
	if r.SecondsLeft = 0; !math.IsInf(g.phaseLeftMs(), 1) {
		r.SecondsLeft = int(math.Ceil(max(g.phaseLeftMs(), 0) / 1000))
	}
}

func (g *Game) phaseLeftMs() float64 {
	seconds := math.Inf(1)
	switch phase := g.round.Phase; {
	case phase == RoundStarting, phase == RoundWon:
		seconds = g.CountdownSeconds
	case phase == RoundPlaying && g.RoundSeconds > 0:
		seconds = g.RoundSeconds
	}
	return g.round.phaseMs + float64(1000*seconds) - g.nowMs
}

// countContenders counts those still in the round. It is contested if they are on at least two sides, and include a person.
func (g *Game) countContenders() (count int, contested bool) {
	open, people, teams := g.allowsSpawns(), 0, uint(0)
	for _, s := range g.seats {
		if s.seated() && s.role != minion && (s.alive || open && s.players[0].wantsSpawn) {
			count++
			people += boolToInt(s.role == person)
			teams |= 1 << g.teamOf(s)
		}
	}
	return count, people > 0 && count > 1 && (g.Teams == 0 || bits.OnesCount(teams) > 1)
}

func (g *Game) hasWinningMass() bool {
	_, mass := g.frontRunner()
	return mass >= g.RoundMass
}

func (g *Game) declareWinner() {
	g.round.Phase, g.round.phaseMs = RoundWon, g.nowMs
	winner, _ := g.frontRunner()
	if winner == nil {
		g.scene.Emit(core.Event{Kind: core.EventRoundOver})
		return
	}
	g.round.Winner = winner.id
	g.scene.Emit(core.Event{Kind: core.EventRoundOver, Player: winner.id, Value: winner.score()})
	notice := core.Event{Kind: core.EventNotice, Player: winner.id, Text: g.RoundMessage}
	if g.Teams > 0 {
		notice.Player, notice.Text = 0, strings.ReplaceAll(g.RoundMessage, core.NamePlaceholder, "Team "+core.TeamOf(winner.id, g.Teams).String())
	}
	if notice.Text != "" {
		g.scene.Emit(notice)
	}
}

// nextRound empties the world, and gives all who were playing a new life at once.
func (g *Game) nextRound() {
	for _, s := range g.seats {
		if s.seated() && s.alive {
			s.players[0].wantsSpawn, s.players[1].wantsSpawn = true, false
		}
	}
	g.restart()
	for _, s := range g.seats {
		s.players[0].changedMs = math.Inf(-1)
	}
	g.enterPhase(RoundPlaying)
	if _, contested := g.countContenders(); g.LastStanding && !contested {
		g.enterPhase(RoundWaiting)
	}
}

// endOversize kills a player who has outgrown the world, or starts the world again.
func (g *Game) endOversize() {
	limit := float32(min(float64(g.HalfWidth)*float64(g.HalfHeight)/100*g.OversizeShare, maxScore))
	if g.topScore <= limit {
		return
	}
	for _, p := range g.playing {
		if p.score <= limit {
			continue
		}
		if g.OversizeMessage != "" {
			g.scene.Emit(core.Event{Kind: core.EventNotice, Player: p.seat.id, Text: g.OversizeMessage})
		}
		switch {
		case g.KillOversize:
			g.endPlayer(p)
		case g.round.Phase != 0:
			g.nextRound()
		default:
			g.restart()
		}
	}
}

// restart ends every life and takes every cell off the map.
func (g *Game) restart() {
	for _, p := range g.playing {
		if p.Len() > 0 {
			g.endPlayer(p)
		}
	}
	for _, b := range g.commonBlocks() {
		g.cells.Clear(b)
	}
	g.removePellets(func(_, _, _ float32) bool { return true })
}
