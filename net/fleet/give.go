package fleet

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/store"
)

var _ server.Mover = (*Member)(nil)

// parcel is a move's object.
type parcel struct {
	server.MovingRoom
	// Counted are those of the room's lives that the giver has counted.
	Counted store.Lives `json:"counted,omitempty"`
}

// answer is a taker's reply to an invitation.
type answer struct {
	// Declined says why it has not taken the room, or is empty.
	Declined string `json:"declined,omitempty"`
}

// takers is a giver's view of the other servers.
type takers struct {
	mu       sync.Mutex
	all      []*taker
	listedAt time.Time
	// offers are those that have not been answered, by the move's id.
	offers map[string]offered
}

type taker struct {
	listedServer
	// declined has the operator's rooms of which it has declined one. A silent server is offered none.
	declined []string
	silent   bool
}

type offered struct {
	to      *taker
	like    string
	players int
}

// list reads the other servers once for a whole drain, which then keeps its own count of their players. The caller holds mu.
func (t *takers) list(ctx context.Context, m *Member) []*taker {
	if len(t.all) == 0 || time.Since(t.listedAt) > takersAge {
		t.all, t.listedAt = nil, time.Now()
		m.bus.readServers(ctx, func(id string, entry []byte, _ time.Time) {
			if v := (&taker{listedServer: listedServer{id: id}}); id != m.id && v.read(entry) == nil && v.TakesRooms && v.takesPlayers() {
				t.all = append(t.all, v)
			}
		})
	}
	return t.all
}

func (v *taker) fits(room server.MovingRoom) bool {
	return !v.silent && !slices.Contains(v.declined, room.Like) && v.Players+len(room.Seats) <= v.Capacity &&
		slices.ContainsFunc(v.directory.GetRooms(), func(r *control.RoomInfo) bool { return r.GetGame() == room.Game && r.GetMode() == room.Mode })
}

// better prefers a region, and then the least load.
func (v *taker) better(other *taker, region string) bool {
	if near := v.Region == region; near != (other.Region == region) {
		return near
	}
	return v.Players*other.Capacity < other.Players*v.Capacity
}

// reserve chooses the taker of a move, and counts the room's players in.
func (t *takers) reserve(ctx context.Context, m *Member, id string, room server.MovingRoom) (best *taker) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, v := range t.list(ctx, m) {
		if v.fits(room) && (best == nil || v.better(best, m.config.Region)) {
			best = v
		}
	}
	if best != nil {
		best.Players += len(room.Seats)
		t.offers[id] = offered{best, room.Like, len(room.Seats)}
	}
	return best
}

// settle ends an offer. A taker that did not answer is passed over from then on.
func (t *takers) settle(id string, taken, answered bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	o := t.offers[id]
	if delete(t.offers, id); !taken {
		o.to.Players -= o.players
		o.to.declined, o.to.silent = append(o.to.declined, o.like), o.to.silent || !answered
	}
}

// CanMove implements server.Mover.
func (m *Member) CanMove(ctx context.Context) bool {
	m.takers.mu.Lock()
	defer m.takers.mu.Unlock()
	return m.bus.conn.IsConnected() && len(m.takers.list(ctx, m)) > 0
}

// Offer implements server.Mover.
func (m *Member) Offer(ctx context.Context, room server.MovingRoom) (server.Move, error) {
	if len(room.Save) > maxSaveBytes {
		return server.Move{}, fmt.Errorf("its save has %d MiB, and at most %d can move", len(room.Save)>>20, maxSaveBytes>>20)
	}
	if !m.bus.conn.IsConnected() {
		return server.Move{}, errAway
	}
	ctx, cancel := context.WithTimeout(ctx, moveTimeout)
	defer cancel()
	id := rand.Text()
	to := m.takers.reserve(ctx, m, id, room)
	if to == nil {
		return server.Move{}, errors.New("no other server has its game and mode, and space for its players")
	}
	if err := m.publishOffer(ctx, id, to, room); err != nil {
		m.takers.settle(id, false, true)
		return server.Move{}, err
	}
	return server.Move{ID: id, URL: to.Socket}, nil
}

func (m *Member) publishOffer(ctx context.Context, id string, to *taker, room server.MovingRoom) error {
	counted, err := m.store.Lives(room.Lives)
	if err != nil {
		return err
	}
	object, err := pack(parcel{room, counted})
	if err != nil {
		return err
	}
	objects, err := m.bus.saves(ctx)
	if err != nil {
		return err
	}
	claims, err := m.bus.moves(ctx)
	if err != nil {
		return err
	}
	c := claim{URL: to.Socket, To: to.id, Seats: room.Seats}
	if room.Private {
		c.Link = room.Name
	}
	if _, err = objects.PutBytes(ctx, id, object); err == nil {
		err = writeClaim(ctx, claims, id, c, 0)
	}
	if err != nil {
		m.removeObject(ctx, id)
	}
	return err
}

// Invite implements server.Mover.
func (m *Member) Invite(ctx context.Context, move server.Move) error {
	ctx, cancel := context.WithTimeout(ctx, moveTimeout)
	defer cancel()
	m.takers.mu.Lock()
	to := m.takers.offers[move.ID].to
	m.takers.mu.Unlock()
	if to == nil {
		return errors.New("that move is not on offer")
	}
	var a answer
	reply, err := m.bus.conn.RequestWithContext(ctx, takeSubject+to.Instance, []byte(move.ID))
	if err == nil {
		a, err = unpack[answer](reply.Data)
	}
	switch m.takers.settle(move.ID, err == nil && a.Declined == "", err == nil); {
	case err != nil:
		return fmt.Errorf("%s did not answer: %w", move.URL, err)
	case a.Declined != "":
		return fmt.Errorf("%s declined: %s", move.URL, a.Declined)
	}
	return nil
}
