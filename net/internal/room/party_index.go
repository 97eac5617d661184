package room

import (
	"slices"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/control"
)

// partyIndex finds the parties of all rooms by their codes. A party is where one of its members last joined a game.
type partyIndex struct {
	mu    sync.Mutex
	joins map[string][]partyJoin
}

type partyJoin struct {
	member *member
	name   string
	at     time.Time
}

// add returns the way to take the member out again.
func (x *partyIndex) add(code string, join partyJoin) (remove func()) {
	x.change(code, func(joins []partyJoin) []partyJoin { return append(joins, join) })
	return func() {
		x.change(code, func(joins []partyJoin) []partyJoin {
			return slices.DeleteFunc(joins, func(other partyJoin) bool { return other.member == join.member })
		})
	}
}

// change has the party sent again in each of its rooms, unless that room is too busy to hear of it.
func (x *partyIndex) change(code string, edit func([]partyJoin) []partyJoin) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.joins == nil {
		x.joins = map[string][]partyJoin{}
	}
	joins := edit(x.joins[code])
	if x.joins[code] = joins; len(joins) == 0 {
		delete(x.joins, code)
	}
	told := map[*Room]bool{}
	for _, join := range joins {
		if r := join.member.room; !told[r] {
			told[r] = true
			r.postUnlessBusy(func() { r.partyChanged(join.member) })
		}
	}
}

func (x *partyIndex) latest(code string) (partyJoin, bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	return latestOf(x.joins[code])
}

func latestOf(joins []partyJoin) (latest partyJoin, found bool) {
	for _, join := range joins {
		if r := join.member.room; r.Template.HasGame() && !r.Ended() && !r.Suspended() && !join.at.Before(latest.at) {
			latest, found = join, true
		}
	}
	return latest, found
}

// PartyRoom returns the room of the party with a code, or nil.
func (s *Shared) PartyRoom(typed string) *Room {
	code, _ := control.PartyCode(typed)
	if code == "" {
		return nil
	}
	if latest, found := s.parties.latest(code); found {
		return latest.member.room
	}
	return nil
}

// Parties returns, by control.PartyHash, when each party's latest member joined.
func (s *Shared) Parties() map[string]time.Time {
	s.parties.mu.Lock()
	defer s.parties.mu.Unlock()
	all := make(map[string]time.Time, len(s.parties.joins))
	for code, joins := range s.parties.joins {
		if latest, found := latestOf(joins); found {
			all[control.PartyHash(code)] = latest.at
		}
	}
	return all
}
