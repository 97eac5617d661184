package core

// MaxTeams bounds Spec.Teams.
const MaxTeams = 4

// Team numbers a side, from 1: red, green, blue and yellow. Zero is none.
type Team uint8

// TeamOf returns a player's team in a world with so many. It follows from the id, so every viewer knows it too.
func TeamOf(id PlayerID, teams int) Team {
	if teams == 0 || id == 0 {
		return 0
	}
	return Team(int(id-1)%teams + 1)
}

// String returns the team's name in lower case, or nothing for no team.
func (t Team) String() string {
	if t > MaxTeams {
		return ""
	}
	return [...]string{"", "red", "green", "blue", "yellow"}[t]
}

// TeamJoiner is a Game that has teams. Its Join picks one itself.
type TeamJoiner interface {
	// JoinTeam is Join with an id of this team, which is from 1 to Spec.Teams.
	JoinTeam(Team) PlayerID
}

// TeamScores adds up the scores of each team. The zero value is empty.
type TeamScores struct {
	total  [MaxTeams + 1]float32
	played [MaxTeams + 1]bool
}

// Add counts one player's score, unless they have no team.
func (s *TeamScores) Add(team Team, score float32) {
	if team != 0 && team <= MaxTeams {
		s.total[team], s.played[team] = s.total[team]+score, true
	}
}

// Winner returns the team that scored more than every other, or 0 if there is a draw or no other.
func (s *TeamScores) Winner() Team {
	var best, second Team
	for team := Team(1); team <= MaxTeams; team++ {
		switch {
		case !s.played[team]:
		case best == 0 || s.total[team] > s.total[best]:
			best, second = team, best
		case second == 0 || s.total[team] > s.total[second]:
			second = team
		}
	}
	if second == 0 || s.total[second] == s.total[best] {
		return 0
	}
	return best
}
