package room

import (
	"cmp"
	"slices"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
)

const (
	waitingForPlayers = control.Phase_PHASE_WAITING_FOR_PLAYERS
	waitingForReady   = control.Phase_PHASE_WAITING_FOR_READY
	inGame            = control.Phase_PHASE_IN_GAME
	atLeaderboard     = control.Phase_PHASE_LEADERBOARD
)

// lobby is the state of a match room. There is a world exactly while it is inGame.
type lobby struct {
	core.Match
	phase control.Phase
	// deadline, if not 0, is when the lobby stops waiting for those who are not ready.
	deadline    time.Duration
	hostStarted bool
	results     []*control.Result
	// changed is set until the members have been told.
	changed bool
}

// standby is a member's part in a lobby.
type standby struct {
	ready, away bool
	// played is set for those of the match whose leaderboard is showing.
	played bool
}

// host is the connected member who has been there longest, or nil.
func (r *Room) host() *member {
	for _, m := range r.members {
		if !m.away {
			return m
		}
	}
	return nil
}

func (r *Room) lobbyRequest(m *member, request *control.ClientMessage) *control.Problem {
	l := r.lobby
	notAllowed := func(why string) *control.Problem {
		return control.Problemf(control.Reason_REASON_NOT_ALLOWED, "%s", why)
	}
	_, isReady := request.GetBody().(*control.ClientMessage_Ready)
	switch present, _ := r.headcount(); {
	case l == nil:
		return notAllowed("this room has no matches")
	case isReady:
		if l.phase != inGame && m.ready != request.GetReady() {
			m.ready, l.changed = request.GetReady(), true
		}
	case !l.HostStarts || m != r.host():
		return notAllowed("only a host starts and ends a match, in games that have one")
	case request.GetEnd() != nil && l.phase == inGame:
		r.play.over = true
	case request.GetEnd() != nil:
		return notAllowed("no match is being played")
	case l.phase == inGame:
		return notAllowed("the match has already started")
	case present < l.MinPlayers:
		return notAllowed("there are not enough players yet")
	default:
		l.hostStarted = true
	}
	return nil
}

func (r *Room) headcount() (present, ready int) {
	for _, m := range r.members {
		if !m.away {
			present++
			if m.ready {
				ready++
			}
		}
	}
	return present, ready
}

// advanceLobby moves through every phase that is due, and tells the members where it ends up.
func (r *Room) advanceLobby() {
	l, now := r.lobby, r.hub.now()
	if l.phase == inGame && r.play != nil && r.play.over {
		r.finishMatch(now)
	}
	if l.phase == inGame && (r.play == nil || len(r.members) == 0) { // It failed, or all have gone.
		r.stopPlay()
		l.enter(waitingForPlayers, 0)
	}
	if l.phase != inGame {
		r.adoptRules()
	}
	if l.phase == atLeaderboard {
		r.waitAtLeaderboard(now)
	}
	if l.phase == waitingForPlayers || l.phase == waitingForReady {
		r.dismissIfDraining()
		r.waitForStart(now)
	}
	if l.changed {
		l.changed = false
		r.tellAll(&control.ServerMessage{Body: &control.ServerMessage_Lobby{Lobby: r.describeLobby()}})
	}
}

func (l *lobby) enter(phase control.Phase, deadline time.Duration) {
	l.changed = l.changed || phase != l.phase || deadline != l.deadline
	l.phase, l.deadline = phase, deadline
	if phase != atLeaderboard {
		l.results = nil
	}
}

func (r *Room) waitAtLeaderboard(now time.Duration) {
	l := r.lobby
	undecided := func(m *member) bool { return m.played && !m.ready }
	if now >= l.deadline {
		r.returnMembers(undecided, "the match is over")
	}
	if l.hostStarted || !slices.ContainsFunc(r.members, undecided) {
		l.enter(waitingForPlayers, 0)
	}
}

func (r *Room) waitForStart(now time.Duration) {
	l := r.lobby
	present, ready := r.headcount()
	enough := max(l.MinPlayers, 1)
	overdue := l.deadline != 0 && now >= l.deadline && ready >= enough
	switch {
	case present < enough:
		l.enter(waitingForPlayers, 0)
	case l.hostStarted, l.HostStarts && overdue, !l.HostStarts && ready == present:
		r.startMatch()
	case overdue:
		r.returnMembers(func(m *member) bool { return !m.ready }, "the others were ready, and started without you")
		r.startMatch()
	case ready < enough || r.private: // Friends wait for each other for as long as they like.
		l.enter(waitingForReady, 0)
	default:
		l.enter(waitingForReady, cmp.Or(l.deadline, now+readyTimeout))
	}
}

func (r *Room) returnMembers(which func(*member) bool, why string) {
	for _, m := range slices.Clone(r.members) {
		if which(m) {
			r.remove(m, control.Problemf(control.Reason_REASON_RETURNED, "%s", why))
		}
	}
}

func (r *Room) startMatch() {
	r.lobby.hostStarted = false
	r.lobby.enter(inGame, 0)
	for _, m := range r.members {
		m.ready, m.played = false, true
	}
	r.startPlay()
}

func (r *Room) finishMatch(now time.Duration) {
	standings := r.play.World.Game().Standings(nil)
	slices.SortStableFunc(standings, func(a, b core.Standing) int { return cmp.Compare(b.Score, a.Score) })
	r.lobby.enter(atLeaderboard, now+leaderboardTimeout)
	for _, row := range standings {
		who := r.play.roster.players[row.Player]
		r.lobby.results = append(r.lobby.results, &control.Result{Name: who.GetName(), Score: row.Score, Bot: row.Bot, Member: who.member})
	}
	r.stopPlay()
	r.report(r.lobby.results, true)
}

func (r *Room) describeLobby() *control.Lobby {
	l := r.lobby
	shown := &control.Lobby{Phase: l.phase, MinPlayers: uint32(l.MinPlayers), HostStarts: l.HostStarts, Results: l.results}
	if host := r.host(); host != nil {
		shown.Host = host.id
	}
	if l.deadline != 0 {
		shown.RemainingMs = uint32(max(l.deadline-r.hub.now(), 0).Milliseconds())
	}
	for _, m := range r.members {
		shown.Members = append(shown.Members, &control.Member{
			Id: m.id, Name: m.profile.GetName(), Skin: m.profile.GetSkin(), Ready: m.ready, Away: m.away, Moderator: m.isModerator(),
		})
	}
	return shown
}
