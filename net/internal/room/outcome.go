package room

import (
	"cmp"
	"crypto/rand"
	"slices"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// Outcome is the end of a match, of a round in an open world, or of one person's life or part in a match.
type Outcome struct {
	// Room is the room's name, and Template that of the operator's room which it is a copy of.
	Room, Template, Game, Mode string
	// Changes has the game's settings that differ from the mode's.
	Changes core.Values
	// Started is when the world began.
	Started time.Time
	// Match is set for a match, whose Results have everyone, best first. Round is set for a
	// round, whose Results have its winner or its winning team, if any. A life has one result.
	Match, Round bool
	// CutShort marks a match that its host ended.
	CutShort bool
	// WinningTeam is 0 if no team won.
	WinningTeam core.Team
	// Private marks a private room, whose name is a secret, and Unlisted one of the operator's that is not listed.
	Private, Unlisted bool
	Title             string
	Results           []*control.Result
	// People has who each result belongs to.
	People []Person
	// Guests has the Identity.BoardID of each result that counts for a leaderboard.
	Guests []string
	// Lives has the id of each person's life, or of their part in the match.
	Lives []string

	room *Room
}

// TellSaved tells the people of an outcome, if they are still there, what became of their
// scores. It may be called from any goroutine, and gives up rather than wait for a busy room.
func (o Outcome) TellSaved(failed bool) {
	if o.room == nil { // It is from a snapshot.
		return
	}
	tell := func() {
		for i, result := range o.Results {
			j := slices.IndexFunc(o.room.members, func(m *member) bool { return m.id == result.GetMember() })
			if j >= 0 && o.Guests[i] != "" {
				o.room.members[j].send(&control.ServerMessage{Body: &control.ServerMessage_Saved{Saved: &control.Saved{Score: result.GetScore(), Failed: failed}}})
			}
		}
	}
	o.room.postUnlessBusy(tell)
}

func (r *Room) newOutcome() Outcome {
	t := r.Template
	return Outcome{
		Room: r.Name, Title: r.shownTitle(), Template: t.Name, Game: t.Game.Name, Mode: r.rules.Mode, Changes: r.rules.changes, Started: r.run.started,
		Private: r.Private, Unlisted: t.Listing().Unlisted, room: r,
	}
}

func (o *Outcome) add(row core.Standing) {
	person, guest, life := o.room.describeRow(row), "", ""
	if m := o.room.run.member(row.Player); m != nil {
		if life = m.life; m.isRanked() {
			guest = m.identity.BoardID()
		}
		if o.Changes == nil {
			o.Changes = m.lifeChanges
		}
	}
	team := core.TeamOf(row.Player, o.room.run.Spec.Teams)
	o.Results = append(o.Results, &control.Result{Name: person.Name, Score: row.Score, Bot: row.Bot, Agent: person.Agent, Member: person.member, Team: uint32(team)})
	o.People, o.Guests, o.Lives = append(o.People, person), append(o.Guests, guest), append(o.Lives, life)
}

// standingsOutcome has everyone on a team or, with 0, in the world, best first.
func (r *Room) standingsOutcome(team core.Team) Outcome {
	outcome, standings := r.newOutcome(), r.run.readStandings()
	slices.SortStableFunc(standings, func(a, b core.Standing) int { return cmp.Compare(b.Score, a.Score) })
	for _, row := range standings {
		if team == 0 || core.TeamOf(row.Player, r.run.Spec.Teams) == team {
			outcome.add(row)
		}
	}
	return outcome
}

func winningTeam(results []*control.Result) core.Team {
	var scores core.TeamScores
	for _, result := range results {
		scores.Add(core.Team(result.GetTeam()), result.GetScore())
	}
	return scores.Winner()
}

// reportRound counts for no leaderboard: the lives of the round do.
func (r *Room) reportRound(end core.Event) {
	if r.shared.Report == nil {
		return
	}
	outcome := r.newOutcome()
	if team := core.TeamOf(end.Player, r.run.Spec.Teams); team != 0 {
		outcome = r.standingsOutcome(team)
		outcome.WinningTeam = team
	} else if end.Player != 0 {
		outcome.add(core.Standing{Player: end.Player, Score: end.Value, Bot: r.run.member(end.Player) == nil})
	}
	outcome.Round = true
	clear(outcome.Guests)
	r.report(outcome)
}

// reportLeavers counts the scores that people take out of a world, which no death or end of a match will report.
func (r *Room) reportLeavers(leavers ...*member) {
	if r.run == nil || r.shared.Report == nil || len(leavers) == 0 {
		return
	}
	for _, row := range r.run.readStandings() {
		if m := r.run.member(row.Player); m != nil && slices.Contains(leavers, m) {
			r.reportLife(m, r.run.World.LifeScore(row))
		}
	}
}

func (r *Room) reportLife(m *member, score float32) {
	if score > 0 && r.shared.Report != nil {
		outcome := r.newOutcome()
		outcome.add(core.Standing{Player: m.player, Score: score})
		r.report(outcome)
		m.life = rand.Text()
	}
}

func (r *Room) report(outcome Outcome) {
	if r.shared.Report != nil {
		r.shared.Report(outcome)
	}
}
