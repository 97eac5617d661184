package fleet

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// Heartbeats are plain messages on the subjects of the bucket of rooms. Gateways subscribe
// to those, so the list stays live while JetStream elects a leader. The bucket stores them
// too, which gives a gateway the whole list as it starts.
const heartbeatSubject = "$KV." + roomsBucket + "."

// A bucket marks a deletion with this header.
const operationHeader = "KV-Operation"

// announce sends the server's status when it changes, and as a heartbeat.
func (m *Member) announce(ctx context.Context) error {
	var sent *snapshot
	var sentAt time.Time
	return repeat(ctx, pollEvery, func() error {
		own := m.own.Load()
		// The saved key may be another fleet's, so NATS gets a chance to correct it.
		if own == nil || !m.keyAsked.Load() || m.key.get() == nil || own == sent && time.Since(sentAt) < heartbeatEvery {
			return nil
		}
		sent, sentAt = own, time.Now()
		return m.bus.conn.Publish(heartbeatSubject+serverPrefix+m.id, own.data)
	})
}

// withdraw takes the server off the list.
func (m *Member) withdraw(ctx context.Context) error {
	err := m.bus.conn.PublishMsg(&nats.Msg{Subject: heartbeatSubject + serverPrefix + m.id, Header: nats.Header{operationHeader: {"DEL"}}})
	return errors.Join(err, m.bus.conn.FlushWithContext(ctx))
}

// followServers keeps the list of servers. The gateway also sends itself a pulse by the same
// route, and expires servers only when that arrives: otherwise a silent NATS would look like dead servers.
func (g *Gateway) followServers(ctx context.Context) error {
	pulseSubject := heartbeatSubject + gatewayPrefix + rand.Text()
	g.servers.reconnected()
	subscription, err := g.bus.conn.Subscribe(heartbeatSubject+">", func(message *nats.Msg) {
		switch id, isServer := strings.CutPrefix(message.Subject, heartbeatSubject+serverPrefix); {
		case message.Subject == pulseSubject:
			g.servers.expire(time.Now())
		case isServer && message.Header.Get(operationHeader) == "":
			g.servers.update(id, message.Data, time.Now())
		case isServer:
			g.servers.remove(id)
		}
	})
	if err != nil {
		return err
	}
	if g.servers.count() == 0 {
		g.bus.readServers(ctx, g.servers.update) // If that fails, the heartbeats fill the list within a second.
	}
	err = repeat(ctx, pulseEvery, func() error { return g.bus.conn.Publish(pulseSubject, nil) })
	return errors.Join(err, subscription.Unsubscribe())
}

// readServers reads each server's entry from the bucket, or as many as it can within a second.
func (b *bus) readServers(ctx context.Context, found func(id string, entry []byte, at time.Time)) {
	ctx, cancel := context.WithTimeout(ctx, heartbeatEvery)
	defer cancel()
	bucket, err := b.rooms(ctx)
	if err != nil {
		return
	}
	watcher, err := bucket.Watch(ctx, serverPrefix+"*")
	if err != nil {
		return
	}
	// The channel closes when ctx ends. A nil entry follows those that were stored.
	for entry := range watcher.Updates() {
		if entry == nil {
			cancel()
		} else if len(entry.Value()) > 0 && ctx.Err() == nil {
			found(strings.TrimPrefix(entry.Key(), serverPrefix), entry.Value(), time.Now())
		}
	}
}
