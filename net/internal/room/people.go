package room

import (
	"context"
	"net/netip"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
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
	Alive       bool       `json:"alive"`
	Away        bool       `json:"away"`
	Moderator   bool       `json:"moderator"`
	Muted       bool       `json:"muted"`

	player core.PlayerID
}

// People lists the people and then the bots of each named room.
func (h *Hub) People(ctx context.Context, name string) ([]Person, error) {
	return visit(ctx, h, name, (*Room).people)
}

func (r *Room) people() []Person {
	var people []Person
	place := map[core.PlayerID]int{}
	for i, m := range r.members {
		people, place[m.player] = append(people, r.describe(m)), i
	}
	if r.play == nil {
		return people
	}
	for _, row := range r.play.World.Game().Standings(nil) {
		i, isMember := place[row.Player]
		if !isMember {
			bot := r.play.roster.players[row.Player]
			i, people = len(people), append(people, Person{ID: bot.number, Room: r.name, Name: bot.GetName(), Bot: true, player: row.Player})
		}
		people[i].Score, people[i].Alive = row.Score, row.Alive
	}
	return people
}

func (r *Room) describe(m *member) Person {
	person := Person{
		ID: m.number, Room: r.name, Name: m.profile.GetName(), Address: m.caller.Address, Account: m.caller.Account, Guest: m.caller.Guest,
		Away: m.away, Moderator: m.isModerator(), Muted: r.hub.mutes.has(m), player: m.player,
	}
	if m.seat != nil {
		person.RoundTripMs = m.seat.roundTripMs.Load()
	}
	return person
}

// Expel frees the seat, held or not, of everyone for whom goodbye returns one, and lists them.
// It is called on the rooms' goroutines, several at once.
func (h *Hub) Expel(ctx context.Context, goodbye func(Person) *control.Problem) ([]Person, error) {
	return visit(ctx, h, "", func(r *Room) (expelled []Person) {
		for _, m := range slices.Clone(r.members) {
			person := r.describe(m)
			if problem := goodbye(person); problem != nil {
				r.remove(m, problem)
				expelled = append(expelled, person)
			}
		}
		return expelled
	})
}

func (m *member) isModerator() bool { return m.moderator.Load() != nil }

// Caller returns who took the seat. One that was resumed has the account and guest that first took it.
func (s *Seat) Caller() Caller { return s.caller }

// Room returns the name of the seat's room.
func (s *Seat) Room() string { return s.room.name }

// Moderator returns the name under which the member has logged in, if any.
func (s *Seat) Moderator() string {
	if name := s.member.moderator.Load(); name != nil {
		return *name
	}
	return ""
}

// SetModerator gives the member the badge for as long as they stay, or takes it away if name is empty.
func (s *Seat) SetModerator(name string) {
	if name == "" {
		s.member.moderator.Store(nil)
	} else {
		s.member.moderator.Store(&name)
	}
	s.post(func() { s.room.showAnew(s.member) })
}

// Whisper shows lines in this member's chat alone.
func (s *Seat) Whisper(lines ...string) {
	s.post(func() {
		for _, line := range lines {
			s.member.tell(chatMessage(&control.Chat{Notice: control.Notice_NOTICE_TEXT, Text: clean(line, maxChatLength, false)}))
		}
	})
}
