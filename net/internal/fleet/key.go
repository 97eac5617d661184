package fleet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/morula-engine/morula/net/internal/records"
)

const (
	keyEntry = "signing"
	keyNote  = "fleet key"
)

// sharedKey signs the fleet's tickets and guest tokens. It is nil until NATS has been reached.
type sharedKey struct{ current atomic.Pointer[records.Key] }

func (k *sharedKey) get() records.Key {
	if key := k.current.Load(); key != nil {
		return *key
	}
	return nil
}

func (k *sharedKey) take(entry jetstream.KeyValueEntry) error {
	if entry.Key() != keyEntry || entry.Operation() != jetstream.KeyValuePut {
		return nil
	}
	key, err := unpack[records.Key](entry.Value())
	if err == nil && len(key) != records.KeyBytes {
		err = fmt.Errorf("it has %d bytes, not %d", len(key), records.KeyBytes)
	}
	if err != nil {
		return fmt.Errorf("the key in the bucket %s: %w", keysBucket, err)
	}
	k.current.Store(&key)
	return nil
}

func (b *bus) keys(ctx context.Context) (jetstream.KeyValue, error) {
	return b.bucket(ctx, jetstream.KeyValueConfig{Bucket: keysBucket})
}

// agreeOnKey takes the fleet's key or, if there is none, offers one. The first
// server offers its own, so that its guests stay who they are as it grows into a
// fleet. Each keeps a copy to offer again, in case NATS loses its disk.
func (m *Member) agreeOnKey(ctx context.Context) error {
	bucket, err := m.bus.keys(ctx)
	if err != nil {
		return err
	}
	kept, _ := m.store.Note(keyNote) // A store that fails has said so, and then there is no copy.
	entry, err := bucket.Get(ctx, keyEntry)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		entry, err = offerKey(ctx, bucket, m.key.get(), kept, m.store.Key())
	}
	if err == nil {
		err = m.key.take(entry)
	}
	if err == nil && !bytes.Equal(kept, m.key.get()) {
		if err := m.store.SetNote(keyNote, m.key.get()); err != nil {
			m.bus.log.Warn("keeping no copy of the fleet's key", "cause", err)
		}
	}
	return err
}

// offerKey offers the first of the keys that there is, and returns whichever the fleet then has.
func offerKey(ctx context.Context, bucket jetstream.KeyValue, keys ...records.Key) (jetstream.KeyValueEntry, error) {
	if i := slices.IndexFunc(keys, func(key records.Key) bool { return len(key) == records.KeyBytes }); i >= 0 {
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
	bucket, err := g.bus.keys(ctx)
	if err != nil {
		return err
	}
	return watch(ctx, bucket, g.key.take)
}
