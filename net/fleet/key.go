package fleet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/morula-engine/morula/net/store"
)

const (
	keyEntry = "signing"
	keyNote  = "fleet key"
)

// sharedKey signs the fleet's tickets and guest tokens. It is nil until it is known.
type sharedKey struct{ current atomic.Pointer[store.Key] }

func (k *sharedKey) get() store.Key {
	if key := k.current.Load(); key != nil {
		return *key
	}
	return nil
}

func (k *sharedKey) take(entry jetstream.KeyValueEntry) error {
	key, err := unpack[store.Key](entry.Value())
	if err == nil && len(key) != store.KeyBytes {
		err = fmt.Errorf("it has %d bytes, not %d", len(key), store.KeyBytes)
	}
	if err != nil {
		return fmt.Errorf("the key in the bucket %s: %w", keysBucket, err)
	}
	k.current.Store(&key)
	return nil
}

// fleetID tells one fleet from another, and reveals nothing of the key.
func fleetID(key store.Key) string { return shortHash("morula/fleet/" + string(key)) }

// loadKey starts from the server's copy, so that it can seat players while the bucket is unavailable.
func (m *Member) loadKey() {
	if saved, _ := m.store.Note(keyNote); len(saved) == store.KeyBytes { // A store that fails has logged why.
		m.key.current.Store(new(store.Key(saved)))
	}
}

func (m *Member) followKey(ctx context.Context) error {
	return repeat(ctx, auditEvery, func() error {
		defer m.keyAsked.Store(true)
		return m.agreeOnKey(ctx)
	})
}

// agreeOnKey takes the fleet's key or, if there is none, offers one. The first
// server offers its own, so that its guests stay who they are as it grows into a
// fleet. Each keeps a copy to offer again, in case NATS loses its disk.
func (m *Member) agreeOnKey(ctx context.Context) error {
	bucket, err := m.bus.keys(ctx)
	if err != nil {
		return err
	}
	saved, _ := m.store.Note(keyNote) // A store that fails has said so, and then there is no copy.
	entry, err := bucket.Get(ctx, keyEntry)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		entry, err = offerKey(ctx, bucket, m.key.get(), saved, m.store.Key())
	}
	if err == nil {
		err = m.key.take(entry)
	}
	if err == nil && !bytes.Equal(saved, m.key.get()) {
		if err := m.store.SetNote(keyNote, m.key.get()); err != nil {
			m.bus.log.Warn("keeping no copy of the fleet's key", "cause", err)
		}
	}
	return err
}

// offerKey offers the first of the keys that there is, and returns whichever the fleet then has.
func offerKey(ctx context.Context, bucket jetstream.KeyValue, keys ...store.Key) (jetstream.KeyValueEntry, error) {
	if i := slices.IndexFunc(keys, func(key store.Key) bool { return len(key) == store.KeyBytes }); i >= 0 {
		value, err := pack(keys[i])
		if err == nil {
			_, err = bucket.Create(ctx, keyEntry, value)
		}
		if err != nil && !errors.Is(err, jetstream.ErrKeyExists) {
			return nil, err
		}
	}
	return bucket.Get(ctx, keyEntry)
}

func (g *Gateway) followKey(ctx context.Context) error {
	return repeat(ctx, heartbeatEvery, func() error { return g.fetchKey(ctx) })
}

var errNoKey = errors.New("no game server has joined yet")

func (g *Gateway) fetchKey(ctx context.Context) error {
	bucket, err := g.bus.keys(ctx)
	if err != nil {
		return err
	}
	entry, err := bucket.Get(ctx, keyEntry)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return errNoKey
	} else if err != nil {
		return err
	}
	return g.key.take(entry)
}
