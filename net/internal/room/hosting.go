package room

import (
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// hosting is what the host of a private room has decided.
type hosting struct {
	// overruled says that the operator has paused this room, which its host cannot undo.
	overruled bool
	// maker is the Identity.Key of whoever made the room, who is its host whenever they are in it.
	maker       string
	teamsLocked bool
	// removed has the keys of those who were sent away.
	removed []string
	// rebuilds limits the actions that make a new world.
	rebuilds *rate.Limiter
}

func (h *hosting) claim(m *member) {
	if m.id == 1 && m.room.Private {
		h.maker = m.identity.Key()
	}
}

func (h *hosting) hasRemoved(who Identity) bool { return slices.Contains(h.removed, who.Key()) }

func removedByHost() *control.Problem {
	return control.Problemf(control.Reason_REASON_KICKED, "the host has removed you from this room")
}

// host is the member who has been there longest, or nil. In a private room its maker comes first, and a
// dropped connection does not pass the role on. Elsewhere it takes a connection and a seat.
func (r *Room) host() *member {
	i := slices.IndexFunc(r.members, func(m *member) bool {
		if r.Private {
			return r.hosting.maker != "" && m.identity.Key() == r.hosting.maker
		}
		return !m.away() && !m.spectator
	})
	if i < 0 && (!r.Private || len(r.members) == 0) {
		return nil
	}
	return r.members[max(i, 0)]
}

// describeLobby returns what every kind of lobby shows.
func (r *Room) describeLobby() *control.Lobby {
	shown := &control.Lobby{
		Hosted: r.Private, Teams: uint32(r.rules.Teams), TeamsLocked: r.hosting.teamsLocked, Paused: r.standsStill(), Respawns: r.Template.Game.Match == nil,
	}
	if host := r.host(); host != nil {
		shown.Host = host.id
	}
	for _, m := range r.members {
		shown.Members = append(shown.Members, m.shown())
	}
	return shown
}

func (r *Room) handleHost(m *member, request *control.HostAction) *control.Problem {
	if !r.Private || m != r.host() {
		return notAllowed("only the host of a private room may do that")
	}
	r.driver.membersChanged()
	switch action := request.GetAction().(type) {
	case *control.HostAction_Pause:
		if r.run == nil || r.pausedByOperator() {
			return notAllowed("no game is being played, or the server's operator has paused it")
		}
		r.setPaused(action.Pause)
	case *control.HostAction_LockTeams:
		r.hosting.teamsLocked = action.LockTeams
	case *control.HostAction_Remove:
		return r.removeForHost(m, r.member(action.Remove))
	case *control.HostAction_Restart:
		if problem := r.allowRebuild(); problem != nil {
			return problem
		}
		r.endHostsPause()
		if (Operator{r}).Restart() {
			r.driver.restarted()
		}
	case *control.HostAction_Mode:
		return r.reconfigure(Custom{Mode: action.Mode})
	case *control.HostAction_Settings:
		next := Custom{Mode: r.Rules().Mode, Changes: core.Values{}}
		maps.Copy(next.Changes, r.customized().Changes)
		maps.Copy(next.Changes, action.Settings.AsMap())
		return r.reconfigure(next)
	}
	return nil
}

func (r *Room) endHostsPause() {
	if r.Private && !r.pausedByOperator() {
		r.setPaused(false)
	}
}

func (r *Room) pausedByOperator() bool { return r.hosting.overruled || r.Template.Paused.Load() }

func (r *Room) allowRebuild() *control.Problem {
	if r.hosting.rebuilds == nil {
		r.hosting.rebuilds = rate.NewLimiter(rebuildsPerSecond, rebuildBurst)
	}
	if r.run != nil && !r.hosting.rebuilds.Allow() {
		return notAllowed("the world has only just started: wait a moment")
	}
	return nil
}

func (r *Room) removeForHost(host, m *member) *control.Problem {
	if m == nil || m == host {
		return notAllowed("there is no such person to remove")
	}
	if key := m.identity.Key(); key != "" && key != host.identity.Key() {
		// A snapshot may share the old list.
		r.hosting.removed = slices.Concat(r.hosting.removed[max(len(r.hosting.removed)+1-maxRemoved, 0):], []string{key})
	}
	r.removeAll(func(other *member) bool { return other == m || r.hosting.hasRemoved(other.identity) }, removedByHost())
	return nil
}

func (r *Room) reconfigure(asked Custom) *control.Problem {
	if r.Phase() == inGame {
		return notAllowed("the rules stay as they are until the match is over")
	}
	asked.Matches = r.FirstCustom.Matches
	custom, problem := r.Template.CheckCustom(asked)
	if problem == nil {
		problem = r.allowRebuild()
	}
	if problem != nil {
		return problem
	}
	r.setCustom(custom)
	r.broadcast(&control.ServerMessage{Body: &control.ServerMessage_Room{Room: r.Info()}})
	Operator{r}.ApplyRules()
	return nil
}

// EmptySince returns when the last member left a private room that is waiting for people to come back. It is zero otherwise.
func (r *Room) EmptySince() time.Time {
	if since := r.emptySince.Load(); since != nil {
		return *since
	}
	return time.Time{}
}

// closeIfEmpty ends a room that is not the operator's: at once or, if it is private, after EmptyFor.
func (r *Room) closeIfEmpty() {
	switch {
	case len(r.members) > 0:
		if r.emptySince.Load() != nil {
			r.emptySince.Store(nil)
		}
	case !r.visited || r.Permanent:
	case r.Private && r.EverAdmitted() && r.emptySince.Load() == nil:
		r.emptySince.Store(new(time.Now()))
	case time.Since(r.EmptySince()) >= EmptyFor:
		r.end(Closed())
	}
}

// Closed is the goodbye of a room that is no longer wanted.
func Closed() *control.Problem {
	return control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "the room has closed")
}
