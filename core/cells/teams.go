package cells

import (
	"slices"

	"github.com/morula-engine/morula/core"
)

const maxTeams = core.MaxTeams

// teamOf needs nothing but the id, so every viewer knows it too. It is 0 without teams.
func (g *Game) teamOf(s *seat) int { return g.teamOfID(s.id) }

func (g *Game) teamOfID(id core.PlayerID) int { return int(id-1) % max(g.Teams, 1) }

// allied reports whether two players are on one side, and so cannot eat each other.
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

func (g *Game) teamMasses() (masses [maxTeams]float32, total float32) {
	for _, s := range g.seats {
		if s.alive {
			masses[g.teamOf(s)] += s.score()
			total += s.score()
		}
	}
	return masses, total
}

// frontRunner returns who would win the round now, or nil, and with what mass: the leader or, with teams,
// the best player of the heaviest one and that team's mass.
func (g *Game) frontRunner() (best *seat, mass float32) {
	switch {
	case g.leader == nil:
		return nil, 0
	case g.Teams == 0:
		return g.leader, g.leader.score()
	}
	masses, _ := g.teamMasses()
	mass = slices.Max(masses[:])
	team := slices.Index(masses[:], mass)
	for _, s := range g.seats {
		if s.alive && s.seated() && s.role != minion && g.teamOf(s) == team && (best == nil || s.score() > best.score()) {
			best = s
		}
	}
	return best, mass
}

func (g *Game) weighTeams() {
	if g.Teams == 0 {
		return
	}
	masses, total := g.teamMasses()
	for team, mass := range masses {
		g.round.TeamShares[team] = mass / max(total, 1e-6)
	}
}
