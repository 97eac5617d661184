package cells

import (
	"slices"

	"github.com/morula-engine/morula/asm"
)

const (
	maxTeams = 4
	// maxTouchingMates is how many of its teammates a player pushes in a step.
	maxTouchingMates = 8
)

// teamOf needs nothing but the id, so every viewer knows it too. It is 0 without teams.
func (g *Game) teamOf(s *seat) int { return int(s.id-1) % max(g.Teams, 1) }

// allied reports whether two players leave each other uneaten.
func (g *Game) allied(p, other *player) bool {
	return p == other || g.Teams > 0 && g.teamOf(p.seat) == g.teamOf(other.seat)
}

func (g *Game) smallestTeam() int {
	if g.Teams == 0 {
		return 0
	}
	var sizes [maxTeams]int
	for _, s := range g.seats {
		if s.seated() && s.role != minion {
			sizes[g.teamOf(s)]++
		}
	}
	return slices.Index(sizes[:], slices.Min(sizes[:g.Teams]))
}

func (g *Game) weighTeams() {
	if g.Teams == 0 {
		return
	}
	var masses [maxTeams]float32
	var total float32
	for _, s := range g.seats {
		if s.alive {
			masses[g.teamOf(s)] += s.score()
			total += s.score()
		}
	}
	for team, mass := range masses {
		g.round.TeamShares[team] = mass / max(total, 1e-6)
	}
}

// pushTeammates lets the cells of different players of one team push each other.
func (g *Game) pushTeammates() {
	if g.Teams == 0 {
		return
	}
	g.buildTree()
	s := g.ownScratch()
	g.stageEveryone(s)
	s.turns = s.turns[:0]
	for i, p := range g.playing {
		s.near.Truncate(0)
		g.tree.Query(&s.near, p.box)
		mates := 0
		for _, tag := range s.near.Tag {
			if other := groupOf(tag) - firstPlayerGroup; other >= 0 && other != i && g.allied(p, g.playing[other]) {
				g.listTurnsAgainst(i, other, s)
				if mates++; mates == maxTouchingMates {
					break
				}
			}
		}
	}
	g.contacts += asm.Separate(s.stage.X, s.stage.Y, s.stage.R, s.turns, meetingsFor(len(s.turns)))
	for i, p := range g.playing {
		x, y, r := g.run(&p.Block)
		copy(x, s.stage.X[s.order[i]:])
		copy(y, s.stage.Y[s.order[i]:])
		p.box = asm.Bounds(x, y, r)
	}
}

// stageEveryone copies the players' cells to the stage. Player i's start at s.order[i].
func (g *Game) stageEveryone(s *scratch) {
	c := g.cells
	s.stage.Truncate(0)
	s.order = s.order[:0]
	for _, p := range g.playing {
		s.order = append(s.order, int32(s.stage.Len()))
		for i := p.Start(); i < p.End(); i++ {
			reach := c.R[i]
			if c.Age[i] <= g.NoPushMs {
				reach = notANumber()
			}
			s.stage.Append(c.X[i], c.Y[i], reach, 0)
		}
	}
	s.order = append(s.order, int32(s.stage.Len()))
	s.stage.Reserve(asm.TurnSlack)
	s.stage.Truncate(s.stage.Len() + asm.TurnSlack)
}

func (g *Game) listTurnsAgainst(player, mate int, s *scratch) {
	from, to := s.order[mate], min(s.order[mate+1], s.order[mate]+maxCrowdRun)
	for i := s.order[player]; i < s.order[player+1]; i++ {
		if r := s.stage.R[i]; asm.BoxAround(s.stage.X[i], s.stage.Y[i], r, r).Touches(g.playing[mate].box) {
			s.turns = append(s.turns, asm.Turn{Self: i, From: from, To: to})
		}
	}
}
