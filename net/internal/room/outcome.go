package room

import (
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
)

// Outcome is the end of a match, of a person's life in an open world, or of their part in a match that they left.
type Outcome struct {
	Room, Game, Mode string
	// Match is set for a match, whose Results have everyone, best first. A life has one.
	Match   bool
	Results []*control.Result
	// Guests has the Caller.Guest of each result that counts for a leaderboard.
	Guests []string

	room *Room
}

// TellSaved tells the people of an outcome, if they are still there, what became of their
// scores. It may be called from any goroutine, and gives up rather than wait for a busy room.
func (o Outcome) TellSaved(failed bool) {
	tell := func() {
		for i, result := range o.Results {
			if m := o.room.memberByID(result.GetMember()); m != nil && o.Guests[i] != "" {
				m.tell(&control.ServerMessage{Body: &control.ServerMessage_Saved{Saved: &control.Saved{Score: result.GetScore(), Failed: failed}}})
			}
		}
	}
	select {
	case o.room.commands <- tell:
	default:
	}
}

func (r *Room) memberByID(id uint32) *member {
	if i := slices.IndexFunc(r.members, func(m *member) bool { return m.id == id }); i >= 0 {
		return r.members[i]
	}
	return nil
}

func (r *Room) reportDeath(event core.Event) {
	if r.lobby == nil {
		r.reportLife(event.Player, event.Value)
	}
}

// reportLeavers counts the scores that people take out of a world, which no death or end of a match will report.
func (r *Room) reportLeavers(members ...*member) {
	if r.play == nil || r.hub.options.Report == nil || len(members) == 0 {
		return
	}
	for _, row := range r.play.World.Game().Standings(nil) {
		if (row.Alive || r.lobby != nil) && slices.ContainsFunc(members, func(m *member) bool { return m.player == row.Player }) {
			r.reportLife(row.Player, row.Score)
		}
	}
}

func (r *Room) reportLife(player core.PlayerID, score float32) {
	if who := r.play.roster.players[player]; who.member != 0 && score > 0 && r.hub.options.Report != nil {
		r.report([]*control.Result{{Name: who.GetName(), Score: score, Member: who.member}}, false)
	}
}

func (r *Room) report(results []*control.Result, match bool) {
	if r.hub.options.Report == nil {
		return
	}
	guests := make([]string, len(results))
	for i, result := range results {
		if m := r.memberByID(result.GetMember()); m != nil && !m.favoured {
			guests[i] = m.caller.Guest
		}
	}
	r.hub.options.Report(Outcome{Room: r.name, Game: r.plan.Game.Name, Mode: r.plan.Mode, Match: match, Results: results, Guests: guests, room: r})
}
