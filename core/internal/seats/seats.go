// Package seats keeps a small game's people and bots: their ids, their random
// streams, their standings, and whom each one's camera follows.
package seats

import (
	"iter"

	"github.com/morula-engine/morula/core"
)

// Seat is one person or bot. The game keeps Score, X, Y and Alive up to date.
type Seat[T any] struct {
	core.Standing
	// Rand is the player's own stream, so that no player's draws change another's.
	Rand core.Rand
	// Data is the game's own. It is zero when the seat is taken.
	Data T

	taken, spectating bool
	watched           core.PlayerID
}

// Table holds a world's seats. People have the ids from 1, and bots those after them.
type Table[T any] struct {
	seats        []Seat[T]
	people, next int
	seed, joins  uint64
	leader       core.PlayerID
}

// New returns a table with room for so many people and bots. Its players' random
// streams are the seed's from 1 up, which leaves stream 0 to the world.
func New[T any](people, bots int, seed uint64) *Table[T] {
	return &Table[T]{seats: make([]Seat[T], people+bots), people: people, seed: seed}
}

// Join seats a person, who starts out following the leader, or returns 0 if there is no room.
// Ids go round in turn, so that what a leaver left behind is not soon taken for a newcomer's.
func (t *Table[T]) Join() core.PlayerID {
	for range t.people {
		i := t.next
		t.next = (t.next + 1) % t.people
		if !t.seats[i].taken {
			return t.take(i, false).Player
		}
	}
	return 0
}

// AddBot seats a bot and has the host name it, or returns nil if there is no room.
func (t *Table[T]) AddBot(scene *core.Scene) *Seat[T] {
	for i := t.people; i < len(t.seats); i++ {
		if !t.seats[i].taken {
			seat := t.take(i, true)
			scene.Emit(core.Event{Kind: core.EventBotJoined, Player: seat.Player})
			return seat
		}
	}
	return nil
}

func (t *Table[T]) take(i int, bot bool) *Seat[T] {
	t.joins++
	t.seats[i] = Seat[T]{
		Standing: core.Standing{Player: core.PlayerID(i + 1), Bot: bot},
		Rand:     core.NewRand(t.seed, t.joins), taken: true, spectating: true,
	}
	return &t.seats[i]
}

// Free empties the seat of a person or a bot.
func (t *Table[T]) Free(seat *Seat[T], scene *core.Scene) {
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
func (t *Table[T]) Get(id core.PlayerID) *Seat[T] {
	if id == 0 || int(id) > len(t.seats) || !t.seats[id-1].taken {
		return nil
	}
	return &t.seats[id-1]
}

// All yields the taken seats in order of id. The loop may free them.
func (t *Table[T]) All() iter.Seq[*Seat[T]] {
	return func(yield func(*Seat[T]) bool) {
		for i := range t.seats {
			if t.seats[i].taken && !yield(&t.seats[i]) {
				return
			}
		}
	}
}

// Standings is core.Game's.
func (t *Table[T]) Standings(rows []core.Standing) []core.Standing {
	for seat := range t.All() {
		rows = append(rows, seat.Standing)
	}
	return rows
}

// Hash takes in all of every seat but its Data and its camera.
func (t *Table[T]) Hash(h *core.Hash) {
	for seat := range t.All() {
		stream := seat.Rand
		h.Add(uint64(seat.Player), stream.Uint64())
		h.AddFloats(seat.Score, seat.X, seat.Y)
		if seat.Alive {
			h.Add(1)
		}
	}
}
