package room

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
)

// Outcome is the end of a person's life, or of a match.
type Outcome struct {
	Room, Game, Mode string
	// Match is set for a match, whose Results have everyone, best first. A life has one.
	Match   bool
	Results []*control.Result
}

func (r *Room) reportDeath(event core.Event) {
	if who := r.play.roster.players[event.Player]; who.member != 0 && r.hub.options.Report != nil {
		r.report([]*control.Result{{Name: who.GetName(), Score: event.Value, Member: who.member}}, false)
	}
}

func (r *Room) report(results []*control.Result, match bool) {
	if hear := r.hub.options.Report; hear != nil {
		hear(Outcome{Room: r.name, Game: r.plan.Game.Name, Mode: r.plan.Mode, Match: match, Results: results})
	}
}
