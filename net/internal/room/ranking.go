package room

import (
	"sync/atomic"

	"github.com/morula-engine/morula/core"
)

// A person's results count for the leaderboards in one room at a time: the one where they
// last began to play. When they begin elsewhere, the score that they have so far is
// reported, and nothing more counts in the old room until they start a new life there.

// ranking decides whether a member's results count.
type ranking struct {
	// life is the id of the life or match under way, and lifeScore its score at the last checkpoint.
	life      string
	lifeScore float32
	// alive is as of the last standings or death.
	alive bool
	// unranked is set once a command has helped the member, and lasts until they leave.
	unranked bool
	// claimed is set while this is the room in which they count, and benched once another has taken over.
	claimed, benched bool
	// superseded is set by the room that takes over.
	superseded atomic.Bool
	// acted is set by any change of input. It keeps a forgotten tab, in a game that respawns by itself, from taking over.
	acted bool
	// lifeChanges has unusual settings that held for a part of this life, which so stays off the standard board.
	lifeChanges core.Values
}

func (m *member) isRanked() bool { return !m.room.Private && !m.agent && !m.unranked && !m.benched }

func (r *Room) claimRanking(m *member) {
	if !r.Private && !m.agent {
		m.claimed, m.benched = true, false
		r.shared.presence.supersedeOthers(m)
	}
}

func (r *Room) benchSuperseded() {
	for _, m := range r.members {
		if m.superseded.Swap(false) && m.claimed {
			r.reportLeavers(m)
			m.claimed, m.benched, m.acted = false, true, false
		}
	}
}

// noteLives finds the members who have spawned. Only the standings show that: a game may ignore or delay a press.
func (r *Room) noteLives(standings []core.Standing) {
	for _, row := range standings {
		if m := r.run.member(row.Player); m != nil {
			if row.Alive && !m.alive {
				r.applyProfile(m)
				r.beginLife(m)
			}
			m.alive = row.Alive
		}
	}
}

func (r *Room) beginLife(m *member) {
	if r.hasMatches() {
		return
	}
	m.lifeChanges = nil
	if !m.claimed && (!m.benched || m.acted) {
		r.claimRanking(m)
	}
}

// endLife takes nil for a bot.
func (r *Room) endLife(m *member, score float32) {
	if m == nil {
		return
	}
	if !m.alive { // It began and ended between two standings.
		r.beginLife(m)
	}
	m.alive = false
	if !r.hasMatches() {
		r.reportLife(m, score)
	}
}
