package fleet

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/morula-engine/morula/net/server"
)

// claim is a move's entry in the bucket of moves. It is opened with no owner, and gets one by compare-and-set.
//
// A cluster of nats-server 2.9 can accept two such writes that come at the same moment. So the bucket keeps
// each key's history, and the first entry that has an owner is the one that holds.
type claim struct {
	Owner server.Side `json:"owner,omitempty"`
	// URL is the taker's WebSocket.
	URL string `json:"url,omitempty"`
	// To is the id of the taker. With Link and Seats, it lets a gateway send the room's players after it.
	To string `json:"to,omitempty"`
	// Link is the room's name, if it is private.
	Link  string   `json:"link,omitempty"`
	Seats []string `json:"seats,omitempty"`
}

// Claim implements server.Mover. Once the claim has an owner, it also removes the room from the object store.
func (m *Member) Claim(ctx context.Context, id string, side server.Side) (server.Claim, error) {
	if !m.bus.conn.IsConnected() {
		return server.Claim{}, errAway
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	claims, err := m.bus.moves(ctx)
	if err != nil {
		return server.Claim{}, err
	}
	stream, err := m.bus.js.Stream(ctx, bucketPrefix+movesBucket)
	if err != nil {
		return server.Claim{}, err
	}
	for {
		c, revision, err := readClaim(ctx, stream, id)
		if err != nil {
			return server.Claim{}, err
		} else if c.Owner != "" {
			m.removeObject(ctx, id)
			return server.Claim{Owner: c.Owner, URL: c.URL}, nil
		}
		// A replica may lack the claim. Only the leader can say that it is gone, by accepting a first entry.
		if c.Owner = side; revision == 0 {
			c.Owner = server.Nobody
		}
		if err := writeClaim(ctx, claims, id, c, revision); errors.Is(err, jetstream.ErrKeyRevisionMismatch) {
			sleep(ctx, replicaLag)
		} else if err != nil {
			return server.Claim{}, err
		}
	}
}

var errAway = errors.New("NATS is away")

// replicaLag is the wait before asking again for something that a replica may not have had yet.
const replicaLag = 20 * time.Millisecond

// readClaim returns the first entry that has an owner, or else the last. The revision is 0 if there is none.
func readClaim(ctx context.Context, stream jetstream.Stream, id string) (c claim, revision uint64, _ error) {
	for c.Owner == "" {
		message, err := stream.GetMsg(ctx, revision+1, jetstream.WithGetMsgSubject("$KV."+movesBucket+"."+id))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			break
		} else if err != nil {
			return c, 0, err
		}
		if revision = message.Sequence; message.Header.Get(operationHeader) != "" { // An operator has deleted it.
			c.Owner = server.Nobody
		} else if c, err = unpack[claim](message.Data); err != nil {
			return c, 0, err
		}
	}
	return c, revision, nil
}

// writeClaim fails unless the key's last entry has this revision.
func writeClaim(ctx context.Context, claims jetstream.KeyValue, id string, c claim, revision uint64) error {
	value, err := pack(c)
	if err == nil {
		_, err = claims.Update(ctx, id, value, revision)
	}
	return err
}

// removeObject may fail: the object then expires.
func (m *Member) removeObject(ctx context.Context, id string) {
	if objects, err := m.bus.saves(ctx); err == nil {
		_ = objects.Delete(ctx, id)
	}
}
