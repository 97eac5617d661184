package kit

import (
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// NewTeamSeats is NewSeats for a world with so many teams, which may be 0. Ids then go up to (people+bots)*teams.
func NewTeamSeats[T any](people, bots, teams int, seed uint64) *Seats[T] {
	each := max(teams, 1)
	return &Seats[T]{seats: make([]Seat[T], (people+bots)*each), people: people * each, teams: teams, maxPeople: people, maxBots: bots, seed: seed}
}

// TeamOf returns a player's team, or 0 in a world that has none.
func (t *Seats[T]) TeamOf(id core.PlayerID) core.Team { return core.TeamOf(id, t.teams) }

// Allied reports whether two ids are one player, or on one team.
func (t *Seats[T]) Allied(a, b core.PlayerID) bool {
	return a == b || t.teams > 0 && t.TeamOf(a) == t.TeamOf(b)
}

// TeamScore returns the sum of the scores on a player's team or, without teams, their own.
func (t *Seats[T]) TeamScore(of *Seat[T]) (score float32) {
	if t.teams == 0 {
		return of.Score
	}
	for seat := range t.All() {
		if t.Allied(seat.Player, of.Player) {
			score += seat.Score
		}
	}
	return score
}

// SpawnArea returns the part of an area that is within reach of a living member of the player's party.
// If there is none, it is the whole area.
func (t *Seats[T]) SpawnArea(p *Seat[T], parties *core.Parties, area asm.Box, reach float32) asm.Box {
	party := parties.Of(p.Player)
	if party == 0 {
		return area
	}
	for mate := range t.All() {
		if mate.Alive && parties.Of(mate.Player) == party {
			x, y := core.Clamp(mate.X, area.MinX, area.MaxX), core.Clamp(mate.Y, area.MinY, area.MaxY)
			return asm.Box{MinX: max(x-reach, area.MinX), MinY: max(y-reach, area.MinY), MaxX: min(x+reach, area.MaxX), MaxY: min(y+reach, area.MaxY)}
		}
	}
	return area
}

func (t *Seats[T]) smallestTeam() core.Team {
	if t.teams == 0 {
		return 0
	}
	var sizes [core.MaxTeams]int
	for seat := range t.All() {
		sizes[t.TeamOf(seat.Player)-1]++
	}
	return core.Team(1 + slices.Index(sizes[:], slices.Min(sizes[:t.teams])))
}

func countTaken[T any](seats []Seat[T]) (count int) {
	for i := range seats {
		if seats[i].taken {
			count++
		}
	}
	return count
}
