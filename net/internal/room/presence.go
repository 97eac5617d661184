package room

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// presence holds the members of all rooms by presenceKey.
type presence struct {
	mu      sync.Mutex
	members map[string][]*member
}

// presenceKey falls back on the address, for a client that can bring no guest token.
func presenceKey(who Identity) string { return cmp.Or(who.Key(), "address:"+who.Address.String()) }

// add returns the way to take the member out again.
func (p *presence) add(m *member) (remove func()) {
	key := presenceKey(m.identity)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.members == nil {
		p.members = map[string][]*member{}
	}
	// Two joins at once may both have read the data.
	m.dataUnread = m.dataUnread || m.room.rules.WantsIdentity && p.holdsData(m.room.Template.Game.Name, m.identity)
	p.members[key] = append(p.members[key], m)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		removeFrom(p.members, key, m)
	}
}

func (p *presence) holdsData(game string, who Identity) bool {
	return slices.ContainsFunc(p.members[who.Key()], func(m *member) bool { return m.room.Template.Game.Name == game && !m.dataUnread })
}

// DataInUse reports whether a seat has what a game keeps for a person. Only one may, or their saves would overwrite each other.
func (s *Shared) DataInUse(game string, who Identity) bool {
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	return s.presence.holdsData(game, who)
}

// supersedeOthers marks the same person's seats in other rooms.
func (p *presence) supersedeOthers(m *member) {
	p.mu.Lock()
	defer p.mu.Unlock()
	m.superseded.Store(false)
	for _, other := range p.members[m.identity.Key()] {
		if other.room != m.room {
			other.superseded.Store(true)
		}
	}
}

// FreeHeldSeats frees the seats that are held for a person, in rooms of one game or of all, and reports whether there were any.
func (s *Shared) FreeHeldSeats(ctx context.Context, game string, who Identity) bool {
	s.presence.mu.Lock()
	seats := slices.Clone(s.presence.members[presenceKey(who)])
	s.presence.mu.Unlock()
	var rooms []*Room
	for _, m := range seats {
		if (game == "" || m.room.Template.Game.Name == game) && !slices.Contains(rooms, m.room) {
			rooms = append(rooms, m.room)
		}
	}
	freed, _ := Visit(ctx, rooms, func(o Operator) []bool { // A room that does not answer must not stop a join.
		before := len(o.room.members)
		o.room.removeAll(func(m *member) bool { return m.away() && slices.Contains(seats, m) }, nil)
		return []bool{len(o.room.members) < before}
	})
	return slices.Contains(freed, true)
}
