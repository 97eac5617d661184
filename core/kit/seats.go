package kit

import (
	"iter"

	"github.com/morula-engine/morula/core"
)

// Seats holds a world's people and bots. People have the ids from 1, and bots
// those after them. A game that embeds it gets its Join and Standings methods.
type Seats[T any] struct {
	seats        []Seat[T]
	people, next int
	// With teams there is a seat for everyone on each, and maxPeople and maxBots bound how many are taken.
	teams, maxPeople, maxBots int
	seed, joins               uint64
	leader                    core.PlayerID
}

// NewSeats returns seats for so many people and bots. The players' random streams
// are the seed's streams from 1 up, which leaves stream 0 to the world.
func NewSeats[T any](people, bots int, seed uint64) *Seats[T] {
	return NewTeamSeats[T](people, bots, 0, seed)
}

// Join seats a person, who starts out following the leader, or returns 0 if all seats are taken.
// Ids are handed out in rotation, so that a leaver's id is not soon reused. With teams, they join the smallest.
func (t *Seats[T]) Join() core.PlayerID { return t.JoinTeam(t.smallestTeam()) }

// JoinTeam is Join for one team, or for team 0 in a world that has none.
func (t *Seats[T]) JoinTeam(team core.Team) core.PlayerID {
	if t.teams > 0 && countTaken(t.seats[:t.people]) >= t.maxPeople {
		return 0
	}
	for range t.people {
		i := t.next
		t.next = (t.next + 1) % t.people
		if !t.seats[i].taken && t.TeamOf(core.PlayerID(i+1)) == team {
			return t.take(i, false).Player
		}
	}
	return 0
}

// AddBot seats a bot and has the host name it, or returns nil if all seats for bots are taken.
func (t *Seats[T]) AddBot(scene *core.Scene) *Seat[T] {
	if t.teams > 0 && countTaken(t.seats[t.people:]) >= t.maxBots {
		return nil
	}
	team := t.smallestTeam()
	for i := t.people; i < len(t.seats); i++ {
		if !t.seats[i].taken && t.TeamOf(core.PlayerID(i+1)) == team {
			seat := t.take(i, true)
			scene.Emit(core.Event{Kind: core.EventBotJoined, Player: seat.Player})
			return seat
		}
	}
	return nil
}

// FillWithBots adds bots until there are so many players, people included.
func (t *Seats[T]) FillWithBots(players int, scene *core.Scene) {
	for range t.All() {
		players--
	}
	for players > 0 && t.AddBot(scene) != nil {
		players--
	}
}

func (t *Seats[T]) take(i int, bot bool) *Seat[T] {
	t.joins++
	t.seats[i] = Seat[T]{
		Standing: core.Standing{Player: core.PlayerID(i + 1), Bot: bot},
		Rand:     core.NewRand(t.seed, t.joins), taken: true, spectating: true,
	}
	return &t.seats[i]
}

// Free empties the seat of a person or a bot.
func (t *Seats[T]) Free(seat *Seat[T], scene *core.Scene) {
	if seat.Bot {
		scene.Emit(core.Event{Kind: core.EventBotLeft, Player: seat.Player})
	}
	for other := range t.All() {
		if other.watched == seat.Player {
			other.watched = 0
		}
	}
	*seat = Seat[T]{}
}

// Get returns a player's seat, or nil if nobody has that id.
func (t *Seats[T]) Get(id core.PlayerID) *Seat[T] {
	if id == 0 || int(id) > len(t.seats) || !t.seats[id-1].taken {
		return nil
	}
	return &t.seats[id-1]
}

// Living returns a player's seat, or nil unless that player is alive.
func (t *Seats[T]) Living(id core.PlayerID) *Seat[T] {
	if seat := t.Get(id); seat != nil && seat.Alive {
		return seat
	}
	return nil
}

// All yields the taken seats in order of id. The loop may free them.
func (t *Seats[T]) All() iter.Seq[*Seat[T]] {
	return func(yield func(*Seat[T]) bool) {
		for i := range t.seats {
			if t.seats[i].taken && !yield(&t.seats[i]) {
				return
			}
		}
	}
}

// Standings appends one row for each person and bot.
func (t *Seats[T]) Standings(rows []core.Standing) []core.Standing {
	for seat := range t.All() {
		rows = append(rows, seat.Standing)
	}
	return rows
}

// UpdateLeader finds the living player with the best score. Call it at the end of each step.
// The leader keeps the lead in a tie, so that cameras do not jump back and forth.
func (t *Seats[T]) UpdateLeader() {
	best := t.Living(t.leader)
	for seat := range t.All() {
		if seat.Alive && (best == nil || seat.Score > best.Score) {
			best = seat
		}
	}
	if t.leader = 0; best != nil {
		t.leader = best.Player
	}
}

// Followed returns the seat that a viewer's camera is on, which may be their own. It is safe to call from View.
func (t *Seats[T]) Followed(viewer *Seat[T]) *Seat[T] {
	if viewer.Alive || !viewer.spectating {
		return viewer
	}
	if watched := t.Living(viewer.watched); watched != nil {
		return watched
	}
	if leader := t.Living(t.leader); leader != nil {
		return leader
	}
	return viewer
}

// AddToHash adds each seat's id, random stream, score and place, and whether it is alive. The game adds the Data.
func (t *Seats[T]) AddToHash(h *core.Hash) {
	for seat := range t.All() {
		h.Add(uint64(seat.Player), seat.Rand.Peek())
		h.AddFloats(seat.Score, seat.X, seat.Y)
		if seat.Alive {
			h.Add(1)
		}
	}
}
