package fleet

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/morula-engine/morula/net/server"
)

// Receive implements server.Mover.
func (m *Member) Receive(take func(context.Context, string, server.MovingRoom) error) { m.take = take }

// startTaking comes before the first heartbeat, so that an old server can be stopped as soon as its successor is listed.
func (m *Member) startTaking(ctx context.Context) {
	invitations := make(chan *nats.Msg, maxInvitations)
	if _, err := m.bus.conn.ChanSubscribe(takeSubject+m.tickets.instance, invitations); err != nil {
		m.bus.log.Error("this server cannot take other servers' rooms", "error", err)
		return
	}
	m.takesRooms = true
	m.bus.supervise(ctx, "take rooms", func(ctx context.Context) error { return m.answerInvitations(ctx, invitations) })
}

// answerInvitations takes the rooms that other servers offer, several at a time.
func (m *Member) answerInvitations(ctx context.Context, invitations <-chan *nats.Msg) error {
	// Making these takes a cluster a while, which is better spent before any players wait.
	_, claimsErr := m.bus.moves(ctx)
	if _, err := m.bus.saves(ctx); err != nil || claimsErr != nil {
		return errors.Join(err, claimsErr)
	}
	var workers sync.WaitGroup
	for range maxTaking {
		workers.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case invitation := <-invitations:
					m.answerInvitation(ctx, invitation)
				}
			}
		})
	}
	workers.Wait()
	return nil
}

func (m *Member) answerInvitation(ctx context.Context, invitation *nats.Msg) {
	ctx, cancel := context.WithTimeout(ctx, moveTimeout)
	defer cancel()
	var a answer
	if err := m.takeRoom(ctx, string(invitation.Data)); err != nil {
		a.Declined = err.Error()
	}
	if reply, err := pack(a); err == nil {
		_ = invitation.Respond(reply) // Without it, the giver asks the claim.
	}
}

func (m *Member) takeRoom(ctx context.Context, id string) error {
	p, err := m.fetchParcel(ctx, id)
	if err != nil {
		return err
	}
	seats := int64(len(p.Seats))
	defer m.arriving.Add(-seats)
	if m.arriving.Add(seats)+m.players.Load() > int64(m.config.Capacity) {
		return errors.New("it is full")
	}
	if err := m.store.AdoptLives(p.Counted); err != nil {
		return err
	}
	if err = m.take(ctx, id, p.MovingRoom); err == nil {
		m.players.Add(seats)
	}
	return err
}

func (m *Member) fetchParcel(ctx context.Context, id string) (parcel, error) {
	objects, err := m.bus.saves(ctx)
	if err != nil {
		return parcel{}, err
	}
	object, err := objects.Get(ctx, id)
	for try := 0; errors.Is(err, jetstream.ErrObjectNotFound) && try < 10 && sleep(ctx, replicaLag); try++ {
		object, err = objects.Get(ctx, id)
	}
	if err != nil {
		return parcel{}, err
	}
	defer object.Close()
	// The save is in base64, beside the seats and lives. Anything longer is cut, and so refused.
	data, err := io.ReadAll(io.LimitReader(object, 2*maxSaveBytes))
	if err != nil {
		return parcel{}, err
	}
	return unpack[parcel](data)
}
