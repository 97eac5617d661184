package room

import (
	"cmp"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// Person describes a member of a room, or a bot, at one moment.
type Person struct {
	// ID is never given to anyone else while the server runs.
	ID          uint64     `json:"id"`
	Room        string     `json:"room"`
	Name        string     `json:"name"`
	Address     netip.Addr `json:"address"`
	Account     string     `json:"account"`
	Guest       string     `json:"guest"`
	Score       float32    `json:"score"`
	RoundTripMs uint32     `json:"roundTripMs"`
	Bot         bool       `json:"bot"`
	Agent       bool       `json:"agent"`
	Alive       bool       `json:"alive"`
	Away        bool       `json:"away"`
	Moderator   bool       `json:"moderator"`
	Muted       bool       `json:"muted"`
	// Left marks someone who is no longer in the room.
	Left       bool      `json:"left"`
	Game       string    `json:"-"`
	GuestSince time.Time `json:"-"`

	player core.PlayerID
	member uint32
}

// Identity returns who the person is.
func (p Person) Identity() Identity {
	return Identity{Address: p.Address, Account: p.Account, Guest: p.Guest, GuestSince: p.GuestSince}
}

func (r *Room) describe(m *member) Person {
	who := m.identity
	person := Person{
		ID: m.number, Room: r.Name, Game: r.Template.Game.Name, Name: m.name,
		Address: who.Address, Account: who.Account, Guest: who.Guest, GuestSince: who.GuestSince,
		Agent: m.agent, Away: m.away(), Moderator: m.isModerator(), Muted: r.shared.muted(who) != nil, player: m.player, member: m.id,
	}
	if m.session != nil {
		person.RoundTripMs = m.session.roundTripMs.Load()
	}
	return person
}

func (r *Room) describeRow(row core.Standing) (person Person) {
	if m := r.run.member(row.Player); m != nil {
		person = r.describe(m)
	} else {
		bot := r.run.roster.players[row.Player]
		person = Person{ID: bot.number, Room: r.Name, Game: r.Template.Game.Name, Name: bot.GetName(), Bot: true, player: row.Player}
	}
	person.Score, person.Alive = row.Score, row.Alive
	return person
}

// departed remembers recent leavers, so that they can still be banned. Those who have
// chatted have a list of their own, which a flood of silent joins cannot push them out of.
type departed struct {
	mu              sync.Mutex
	silent, chatted []departure
}

type departure struct {
	Person
	at time.Time
	// goodbye is set for someone who was expelled, and seat is then the seat that they had.
	goodbye *control.Problem
	seat    SeatHash
}

func (d *departed) add(gone departure, chatted bool) {
	gone.at = time.Now()
	d.mu.Lock()
	defer d.mu.Unlock()
	list := &d.silent
	if chatted {
		list = &d.chatted
	}
	*list = append((*list)[max(len(*list)+1-maxDeparted, 0):], gone)
}

// Expulsion returns the goodbye of a token's seat if that was recently kicked or banned, for a client that missed it.
func (s *Shared) Expulsion(token string) *control.Problem {
	seat := HashSeat(token)
	s.departed.mu.Lock()
	defer s.departed.mu.Unlock()
	for _, list := range [][]departure{s.departed.silent, s.departed.chatted} {
		if i := slices.IndexFunc(list, func(d departure) bool { return d.goodbye != nil && d.seat == seat }); i >= 0 {
			return list[i].goodbye
		}
	}
	return nil
}

// Departed lists those who left a room in the last hour, latest first.
func (s *Shared) Departed() (people []Person) {
	s.departed.mu.Lock()
	all := slices.Concat(s.departed.silent, s.departed.chatted)
	s.departed.mu.Unlock()
	slices.SortFunc(all, func(a, b departure) int { return cmp.Or(b.at.Compare(a.at), cmp.Compare(b.ID, a.ID)) })
	for _, d := range all {
		if time.Since(d.at) < departedFor {
			d.Muted = s.muted(d.Identity()) != nil
			people = append(people, d.Person)
		}
	}
	return people
}
