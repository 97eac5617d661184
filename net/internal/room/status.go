package room

import (
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// ClientPath is the folder, relative to the page, from which a game's client must be served.
func ClientPath(game core.Definition) string { return "games/" + game.Name + "/" }

// Info returns the room's line in the directory.
func (r *Room) Info() *control.RoomInfo {
	t, rules, listing := r.Template, r.Rules(), r.Template.Listing()
	info := &control.RoomInfo{
		Name: r.Name, Title: r.shownTitle(), Game: t.Game.Name, Mode: rules.Mode, Private: r.Private, Permanent: r.Permanent,
		Players: uint32(r.Players()), Seats: uint32(r.seats(rules)), Phase: r.Phase(),
		Locked: listing.Password != "" && !r.Private, Unlisted: listing.Unlisted, NameLength: uint32(rules.NameLength),
	}
	if t.Game.Client != nil {
		info.Client = ClientPath(t.Game) + "game.js"
	}
	return info
}

// shownTitle is the maker's title, or else the operator's with the number of the copy.
func (r *Room) shownTitle() string {
	title := r.Template.Listing().Title
	if r.Owned || title == "" {
		return r.Title
	}
	if _, number, isCopy := strings.Cut(r.Name, "~"); isCopy {
		return title + " " + number
	}
	return title
}

// Players counts the seats that are taken or held.
func (r *Room) Players() int { return max(r.Occupied()-int(r.spectators.Load()), 0) }

// Occupied counts those and the spectators.
func (r *Room) Occupied() int { return int(r.occupied.Load()) }

// Population counts the bots, and the people who are in play.
func (r *Room) Population() (bots, alive int) { return int(r.bots.Load()), int(r.alive.Load()) }

// Phase is PHASE_OPEN unless the room has matches.
func (r *Room) Phase() control.Phase { return control.Phase(r.phase.Load()) }

// Paused reports whether the room's world is stopped.
func (r *Room) Paused() bool { return r.paused.Load() }

// Suspended reports whether the room has been stopped, to go on elsewhere or later.
func (r *Room) Suspended() bool { return r.suspended.Load() }

// Stuck reports whether a tick has been running for seconds.
func (r *Room) Stuck() bool { return r.watchdog.isStuck() }

// EverAdmitted reports whether anyone has had a seat.
func (r *Room) EverAdmitted() bool { return r.admitted.Load() > 0 }

// FreeSeats counts the seats that were neither taken nor held a moment ago.
func (r *Room) FreeSeats() int { return r.seats(r.Rules()) - r.Players() }

// HasSeat reports whether the room had a seat to give a moment ago.
func (r *Room) HasSeat() bool {
	return r.FreeSeats() > 0 && r.Phase() != inGame && !r.Stuck() && !r.Suspended()
}

func (r *Room) publish() {
	count := int32(len(r.members))
	if before := r.occupied.Swap(count); before != count {
		r.metrics.players.Add(float64(count - before))
		if r.Template.HasGame() {
			r.shared.Edition.Add(1)
		}
	}
}

// countStandings publishes what the last leaderboard says of the world.
func (r *Room) countStandings() {
	var bots, alive int32
	if r.run != nil {
		for _, row := range r.run.Boards.Standings {
			if row.Bot {
				bots++
			} else if row.Alive {
				alive++
			}
		}
	}
	r.bots.Store(bots)
	r.alive.Store(alive)
}
