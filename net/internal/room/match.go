package room

import (
	"cmp"
	"slices"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

const (
	waitingForPlayers = control.Phase_PHASE_WAITING_FOR_PLAYERS
	waitingForReady   = control.Phase_PHASE_WAITING_FOR_READY
	inGame            = control.Phase_PHASE_IN_GAME
	atLeaderboard     = control.Phase_PHASE_LEADERBOARD
)

// match drives a lobby. The room has a world exactly while the phase is inGame.
type match struct {
	core.Match
	room  *Room
	phase control.Phase
	// deadline, if not 0, is when the match ends, or the lobby stops waiting for those who are not ready.
	deadline, updatedAt    time.Duration
	hostStarted, hostEnded bool
	results                []*control.Result
	// changed is set until the members have been sent the lobby.
	changed bool
}

func newMatch(r *Room) *match {
	r.phase.Store(int32(waitingForPlayers))
	rules := cmp.Or(r.Template.Game.Match, &core.Match{MinPlayers: 1, HostStarts: true})
	return &match{Match: *rules, room: r, phase: waitingForPlayers}
}

func (d *match) prepare() {}

func (d *match) restarted() { d.hostStarted = true }

func (d *match) admit(*member) *control.Problem {
	if d.phase == inGame {
		return control.Problemf(control.Reason_REASON_IN_PROGRESS, "the match has already started")
	}
	return nil
}

func (d *match) welcomed(*member) { d.changed = true }
func (d *match) membersChanged()  { d.changed = true }

func (d *match) request(m *member, request *control.ClientMessage) *control.Problem {
	_, isReady := request.GetBody().(*control.ClientMessage_Ready)
	switch present, _ := d.room.headcount(); {
	case isReady:
		if d.phase != inGame && !m.spectator && m.ready != request.GetReady() {
			m.ready, d.changed = request.GetReady(), true
		}
	case !d.HostStarts && !d.room.Private || m != d.room.host():
		return notAllowed("only a host starts and ends a match, in games that have one")
	case request.GetEnd() != nil && d.phase == inGame:
		d.room.run.over, d.hostEnded = true, true
	case request.GetEnd() != nil:
		return notAllowed("no match is being played")
	case d.phase == inGame:
		return notAllowed("the match has already started")
	case present < max(d.MinPlayers, 1):
		return notAllowed("there are not enough players yet")
	default:
		d.hostStarted = true
	}
	return nil
}

// update moves through every phase that is due, and sends the members the one that it ends in.
func (d *match) update() {
	r, now := d.room, d.room.shared.now()
	r.applyProfiles()
	if d.phase == inGame && d.deadline != 0 && r.standsStill() {
		d.deadline += now - d.updatedAt
	}
	d.updatedAt = now
	if d.phase == inGame && r.run != nil && (r.run.over || d.deadline != 0 && now >= d.deadline) {
		d.finish(now)
	}
	if d.phase == inGame && (r.run == nil || r.seated() == 0) { // It failed, or all have gone.
		r.stopWorld()
		d.enter(waitingForPlayers, 0)
	}
	if d.phase != inGame {
		d.publishPhase()
		r.endHostsPause()
		r.adoptRules()
		r.tendSpectators() // Latecomers are in time for a match that starts at once.
	}
	if d.phase == atLeaderboard && !r.awaiting() {
		d.waitAtLeaderboard(now)
	}
	if (d.phase == waitingForPlayers || d.phase == waitingForReady) && !r.awaiting() {
		switch {
		case !r.shared.Draining.Load():
			d.waitForStart(now)
		case r.shared.Checkpoint == nil: // No match can come, now or after a restart.
			r.removeAll(func(*member) bool { return true }, Stopping())
			d.enter(waitingForPlayers, 0)
		}
	}
	if d.publishPhase(); d.changed {
		d.changed = false
		r.broadcast(&control.ServerMessage{Body: &control.ServerMessage_Lobby{Lobby: d.lobby()}})
	}
}

func (d *match) publishPhase() {
	if d.room.phase.Swap(int32(d.phase)) != int32(d.phase) {
		d.room.shared.Edition.Add(1)
	}
}

func (d *match) enter(phase control.Phase, deadline time.Duration) {
	d.changed = d.changed || phase != d.phase || deadline != d.deadline
	d.phase, d.deadline = phase, deadline
	if phase != atLeaderboard {
		d.results, d.hostEnded = nil, false
	}
}

func returned(why string) *control.Problem {
	return control.Problemf(control.Reason_REASON_RETURNED, "%s", why)
}

func (d *match) waitAtLeaderboard(now time.Duration) {
	undecided := func(m *member) bool { return m.played && !m.ready }
	if d.deadline != 0 && now >= d.deadline {
		d.room.removeAll(undecided, returned("the match is over"))
	}
	if d.hostStarted || !slices.ContainsFunc(d.room.members, undecided) {
		d.enter(waitingForPlayers, 0)
	}
}

func (d *match) waitForStart(now time.Duration) {
	present, ready := d.room.headcount()
	enough := max(d.MinPlayers, 1)
	overdue := d.deadline != 0 && now >= d.deadline && ready >= enough
	switch {
	case present < enough:
		d.hostStarted = false
		d.enter(waitingForPlayers, 0)
	case d.hostStarted, d.HostStarts && overdue, !d.HostStarts && ready == d.room.seated(): // It waits for someone who has dropped.
		d.start()
	case overdue:
		d.room.removeAll(func(m *member) bool { return !m.ready && !m.spectator }, returned("the others were ready, and started without you"))
		d.start()
	case ready < enough || d.room.Private: // Friends wait for each other for as long as they like.
		d.enter(waitingForReady, 0)
	default:
		d.enter(waitingForReady, cmp.Or(d.deadline, now+ReadyTimeout))
	}
}

func (d *match) start() {
	r := d.room
	d.hostStarted = false
	d.enter(inGame, 0)
	for _, m := range r.members {
		if m.ready, m.played = false, !m.spectator; m.played {
			r.claimRanking(m)
		}
	}
	if r.startWorld(); r.rules.MatchSeconds > 0 {
		d.deadline = r.shared.now() + fromMs(1000*r.rules.MatchSeconds)
	}
	for i := 0; r.FirstCustom.Matches && i < len(r.members); i++ { // An open-world game waits to be asked.
		r.run.World.Input(r.members[i].player, core.Input{Action: core.ActionSpawn})
	}
}

func (d *match) finish(now time.Duration) {
	r := d.room
	r.benchSuperseded()
	outcome := r.standingsOutcome(0)
	outcome.Match, outcome.CutShort = true, d.hostEnded
	if !outcome.CutShort {
		outcome.WinningTeam = winningTeam(outcome.Results)
	}
	if d.enter(atLeaderboard, now+LeaderboardTimeout); r.Private { // Friends look for as long as they like.
		d.deadline = 0
	}
	d.results = outcome.Results
	r.report(outcome)
	r.closeWorld()
}

func (d *match) save() SavedLobby {
	saved := SavedLobby{Phase: d.phase, CutShort: d.hostEnded, Results: d.results}
	if d.deadline != 0 {
		saved.RemainingMs = max((d.deadline - d.room.shared.now()).Milliseconds(), 1)
	}
	return saved
}

// restore gives a deadline time for people to come back.
func (d *match) restore(saved SavedLobby) {
	if saved.Phase < waitingForPlayers || saved.Phase > atLeaderboard {
		return
	}
	d.phase, d.deadline, d.hostEnded, d.results = saved.Phase, 0, saved.CutShort && saved.Phase == atLeaderboard, saved.Results
	d.updatedAt = d.room.shared.now()
	switch remaining := fromMs(float64(saved.RemainingMs)); {
	case remaining > 0 && d.phase == inGame: // Its clock stands still meanwhile.
		d.deadline = d.updatedAt + remaining
	case remaining > 0 && !d.room.Private:
		d.deadline = d.updatedAt + max(min(remaining, LeaderboardTimeout), RestoredHold)
	}
}

func (d *match) lobby() *control.Lobby {
	shown := d.room.describeLobby()
	shown.Phase, shown.MinPlayers, shown.HostStarts, shown.Results, shown.CutShort = d.phase, uint32(d.MinPlayers), d.HostStarts, d.results, d.hostEnded
	if !d.hostEnded {
		shown.WinningTeam = uint32(winningTeam(d.results))
	}
	if d.deadline != 0 {
		shown.RemainingMs = uint32(max(d.deadline-d.room.shared.now(), 0).Milliseconds())
	}
	return shown
}
