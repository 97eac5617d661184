package kit

import (
	"math"

	"github.com/morula-engine/morula/core"
)

// A change to what these methods list needs a new save format in package core.

// Fields lists the taken seats for saving and loading, and calls data for each, to list the fields of its Data.
func (t *Seats[T]) Fields(c *core.Codec, data func(*Seat[T])) {
	if c.Loading() {
		clear(t.seats)
	}
	c.Uint64(&t.seed, &t.joins)
	c.Int(&t.next, 0, max(t.people-1, 0))
	c.Player(&t.leader)
	taken := 0
	for range t.All() {
		taken++
	}
	i := -1
	for left := c.Len(taken, len(t.seats)); left > 0; left-- {
		next := i + 1
		for !c.Loading() && !t.seats[next].taken {
			next++
		}
		if c.Int(&next, i+1, len(t.seats)-left); c.Failed() {
			return
		}
		i = next
		s := &t.seats[i]
		if c.Loading() {
			s.Player, s.Bot, s.taken = core.PlayerID(i+1), i >= t.people, true
		}
		c.Float(&s.Score, &s.Base, &s.X, &s.Y)
		c.Bool(&s.Alive, &s.spectating, &s.wantsSpawn)
		c.Rand(&s.Rand)
		c.Float64(-math.MaxFloat64, math.Inf(1), &s.spawnAtMs)
		c.Player(&s.watched)
		if data(s); c.Failed() {
			return
		}
	}
}

// SeatField lists a pointer to a taken seat, after the seats' own Fields. It is nil only if loading has failed.
func (t *Seats[T]) SeatField(c *core.Codec, seat **Seat[T]) {
	var id core.PlayerID
	if *seat != nil {
		id = (*seat).Player
	}
	if c.Player(&id); c.Loading() {
		*seat = t.Get(id)
		c.Check(*seat != nil, "something belongs to a player who is not there")
	}
}

// WantsSpawn reports whether a spawn has been asked for, whether or not it is due.
func (s *Seat[T]) WantsSpawn() bool { return s.wantsSpawn }

// Fields lists the remainder for saving and loading. stepMs is what Due is given.
func (f *FixedStep) Fields(c *core.Codec, stepMs float64) { c.Float64(-SilenceMs, stepMs, &f.owedMs) }

// Fields lists the countdown for saving and loading.
func (m *MatchEnd) Fields(c *core.Codec) {
	c.Bool(&m.decided)
	c.Millis(&m.leftMs)
}

// Fields lists the trigger for saving and loading.
func (t *Trigger) Fields(c *core.Codec) {
	c.Bool(&t.pressed)
	c.Millis(&t.readyAtMs)
}

// AngleFields lists angles for saving and loading.
func AngleFields(c *core.Codec, angles ...*Angle) {
	for _, a := range angles {
		core.IntField(c, a, math.MinInt32, math.MaxInt32)
	}
}
