package room

import (
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// A member's side is a team or a plain seat, or else the spectators.

// seats is how many people may play. A private room lists its people to each other, so it takes fewer than a big world could.
func (r *Room) seats(by *Rules) int {
	if r.Private {
		return min(by.Seats, maxPrivateSeats)
	}
	return by.Seats
}

func (r *Room) seated() int { return len(r.members) - int(r.spectators.Load()) }

func (r *Room) setSpectator(m *member, spectator bool) {
	switch {
	case spectator && !m.spectator:
		r.spectators.Add(1)
	case !spectator && m.spectator:
		r.spectators.Add(-1)
	default:
		return
	}
	m.spectator, m.waiting, m.ready, m.played = spectator, false, false, false
	r.shared.Edition.Add(1)
}

// place finds a side for a newcomer, who is not yet among the members. The party may be nil.
func (r *Room) place(m *member, request JoinRequest, friends *party) *control.Problem {
	watches := request.Hello.GetSpectate() && r.Template.HasGame()
	if !watches {
		problem := r.seat(m, r.chooseTeam(m, friends))
		if problem == nil || !request.MayWait || r.checkSpectator(m) != nil {
			return problem
		}
	} else if problem := r.checkSpectator(m); problem != nil {
		return problem
	}
	r.setSpectator(m, true)
	m.team, m.waiting = 0, !watches
	r.driver.prepare()
	r.watchWorld(m)
	return nil
}

// seat gives a seat to a newcomer or a spectator.
func (r *Room) seat(m *member, team core.Team) *control.Problem {
	if r.Phase() != inGame && r.seated() >= r.seats(r.rules) && !r.freeHeldSeat() {
		return r.full()
	}
	r.driver.prepare()
	m.team = team
	problem := r.driver.admit(m)
	if problem != nil {
		m.team = 0
	}
	return problem
}

func (r *Room) checkSpectator(m *member) *control.Problem {
	switch {
	case m.foreign || r.rules.Spectators == 0:
		return notAllowed("nobody watches without a seat in this room, or with that client")
	case int(r.spectators.Load()) >= r.rules.Spectators:
		return control.Problemf(control.Reason_REASON_FULL, "%d people are watching already", r.rules.Spectators)
	}
	return nil
}

// chooseTeam returns the team of a member's party, or the one that they asked for, or in a lobby the smallest. With 0 the world chooses.
func (r *Room) chooseTeam(m *member, friends *party) core.Team {
	if r.rules.Teams == 0 {
		return 0
	}
	if team := friends.team(m); team != 0 {
		return team
	}
	for team := core.Team(1); int(team) <= r.rules.Teams; team++ {
		if strings.EqualFold(strings.TrimSpace(m.askedTeam), team.String()) && r.mayChoose(m, team) == nil {
			return team
		}
	}
	if !r.Private && !r.hasMatches() {
		return 0
	}
	sizes := r.teamSizes(m)
	return core.Team(1 + slices.Index(sizes, slices.Min(sizes)))
}

// teamSizes counts the people on each team, apart from one.
func (r *Room) teamSizes(except *member) []int {
	sizes := make([]int, r.rules.Teams)
	for _, m := range r.members {
		if m != except && m.team != 0 && int(m.team) <= len(sizes) {
			sizes[m.team-1]++
		}
	}
	return sizes
}

// mayChoose keeps strangers from all joining the side that is winning.
func (r *Room) mayChoose(m *member, team core.Team) *control.Problem {
	if r.hosting.teamsLocked {
		return notAllowed("the host chooses the teams")
	}
	if sizes := r.teamSizes(m); !r.Private && sizes[team-1] > slices.Min(sizes)+maxTeamLead {
		return notAllowed("that team has too many people")
	}
	return nil
}

// dealTeams follows a change in the number of teams, while there is no world.
func (r *Room) dealTeams() {
	for _, m := range r.members {
		m.team = 0
	}
	for _, m := range r.members {
		if !m.spectator {
			m.team = r.chooseTeam(m, m.party)
		}
	}
}

func (r *Room) handleSide(from *member, asked *control.Side) *control.Problem {
	m, byHost, team := from, r.Private && from == r.host(), core.Team(asked.GetTeam())
	if id := asked.GetMember(); id != 0 && id != from.id {
		if m = r.member(id); m == nil || !byHost {
			return notAllowed("only a private room's host moves others, while they are there")
		}
	}
	switch {
	case !r.Template.HasGame() || asked.GetTeam() > uint32(r.rules.Teams):
		return notAllowed("this room has no such team")
	case byHost:
	case r.hosting.teamsLocked:
		return notAllowed("the host chooses the teams")
	case !from.renameRate.Allow(): // Each move goes to everyone, and sends a whole world.
		return notAllowed("you are changing sides too fast")
	case team != 0 && !asked.GetSpectate():
		if problem := r.mayChoose(m, team); problem != nil {
			return problem
		}
	}
	return r.move(m, team, asked.GetSpectate())
}

func (r *Room) member(id uint32) *member {
	if i := slices.IndexFunc(r.members, func(m *member) bool { return m.id == id }); i >= 0 {
		return r.members[i]
	}
	return nil
}

// move changes a member's side. In a running world that ends their life.
func (r *Room) move(m *member, team core.Team, spectate bool) *control.Problem {
	r.driver.membersChanged()
	switch {
	case m.spectator && spectate:
		m.waiting = false
		return nil
	case m.spectator:
		return r.stopWatching(m, team)
	case !spectate && (team == 0 || team == m.team):
		return nil
	case r.Phase() == inGame && !spectate:
		return notAllowed("teams stay as they are until the match is over")
	case m.foreign && r.run != nil:
		return notAllowed("that client cannot change sides in a running world")
	}
	if spectate {
		if problem := r.checkSpectator(m); problem != nil {
			return problem
		}
		team = 0
	}
	if m.team = team; r.run != nil {
		r.reportLeavers(m)
		r.dropCamera(m)
		r.removePlayer(m)
	}
	r.setSpectator(m, spectate)
	r.partyChanged(m)
	if r.run != nil && r.enter(m) {
		r.sendWorld(m)
		r.readScene()
	}
	return nil
}

// stopWatching gives a spectator a seat, or has them wait for one.
func (r *Room) stopWatching(m *member, team core.Team) *control.Problem {
	if team == 0 {
		team = r.chooseTeam(m, m.party)
	}
	if problem := r.seat(m, team); problem != nil {
		if m.waiting = true; r.Phase() == inGame {
			return nil
		}
		return problem
	}
	r.setSpectator(m, false)
	r.driver.membersChanged()
	r.partyChanged(m)
	if r.run != nil {
		r.dropCamera(m)
		r.sendWorld(m)
		r.readScene()
	}
	return nil
}

// tendSpectators seats those who wait, longest first, and shows their new names, for which no spawn will come.
func (r *Room) tendSpectators() {
	for i := 0; r.spectators.Load() > 0 && i < len(r.members); i++ {
		m := r.members[i]
		if m.spectator {
			r.applyProfile(m)
		}
		if m.waiting && !m.away() && r.Phase() != inGame && r.seated() < r.seats(r.rules) {
			_ = r.stopWatching(m, 0) // They go on waiting.
		}
	}
}
