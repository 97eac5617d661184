package fleet

import (
	"bytes"
	"cmp"
	"context"

	"github.com/nats-io/nats.go"
	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/control"
)

// snapshot is a list of rooms, with the bytes by which a change is seen.
type snapshot struct {
	data      []byte
	directory *control.Directory
}

// Listing returns the rooms for the waiting room to show, without waiting: the
// fleet's or, until a gateway has answered, this server's. The pointer changes when they do.
func (m *Member) Listing() *control.Directory {
	m.listingWanted.Store(true)
	if known := cmp.Or(m.all.Load(), m.own.Load()); known != nil {
		return known.directory
	}
	return nil
}

// followListing asks a gateway, and only while somebody looks: if every server
// watched the bucket, the traffic would grow with the square of their number.
func (m *Member) followListing(ctx context.Context) error {
	defer m.all.Store(nil)
	return repeat(ctx, heartbeatEvery, func() error {
		if !m.listingWanted.Swap(false) {
			m.all.Store(nil)
			return nil
		}
		ctx, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		answer, err := m.bus.conn.RequestWithContext(ctx, listingSubject, nil)
		if err != nil {
			return err
		}
		if last := m.all.Load(); last != nil && bytes.Equal(last.data, answer.Data) {
			return nil
		}
		directory := new(control.Directory)
		if err := proto.Unmarshal(answer.Data, directory); err != nil {
			return err
		}
		m.all.Store(&snapshot{answer.Data, directory})
		return nil
	})
}

func (g *Gateway) answerListings(ctx context.Context) error {
	asked, err := g.bus.conn.QueueSubscribe(listingSubject, listingSubject, func(request *nats.Msg) {
		if data, err := proto.Marshal(g.Directory(1)); err == nil {
			_ = request.Respond(data) // The server asks again.
		}
	})
	if err != nil {
		return err
	}
	<-ctx.Done()
	return asked.Unsubscribe()
}
