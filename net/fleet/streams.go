package fleet

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

// What a fleet has in NATS. Whoever needs one first makes it. An operator may give
// them limits or more replicas: the fleet changes nothing but too few replicas.
const (
	roomsBucket = "morula_rooms"
	keysBucket  = "morula_keys"
	// The bucket of moves has their claims, and the object store of saves has the rooms on their way.
	movesBucket, savesBucket = "morula_moves", "morula_saves"
	// A server is invited to take a room on this subject, with its instance after it.
	takeSubject = "morula_take."
	// A stream's name is its subject too.
	resultsStream = "morula_results"
	bansStream    = "morula_bans"
	// Gateways answer listingSubject with the fleet's rooms.
	listingSubject = "morula_listing"
	// A bucket or an object store is kept in a stream with this before its name.
	bucketPrefix, objectsPrefix = "KV_", "OBJ_"
)

func allStreams() []string {
	return []string{resultsStream, bansStream, bucketPrefix + keysBucket, bucketPrefix + roomsBucket, bucketPrefix + movesBucket, objectsPrefix + savesBucket}
}

func (b *bus) rooms(ctx context.Context) (jetstream.KeyValue, error) {
	return b.bucket(ctx, jetstream.KeyValueConfig{Bucket: roomsBucket, TTL: serverExpiry, Storage: jetstream.MemoryStorage})
}

func (b *bus) keys(ctx context.Context) (jetstream.KeyValue, error) {
	return b.bucket(ctx, jetstream.KeyValueConfig{Bucket: keysBucket})
}

func (b *bus) moves(ctx context.Context) (jetstream.KeyValue, error) {
	return b.bucket(ctx, jetstream.KeyValueConfig{Bucket: movesBucket, TTL: claimLife, History: jetstream.KeyValueMaxHistory})
}

func (b *bus) saves(ctx context.Context) (jetstream.ObjectStore, error) {
	objects, err := b.js.ObjectStore(ctx, savesBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		err = b.create(func(replicas int) (err error) {
			objects, err = b.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: savesBucket, TTL: objectLife, Replicas: replicas})
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("JetStream's object store %s: %w", savesBucket, err)
	}
	return objects, nil
}

func (b *bus) bucket(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	bucket, err := b.js.KeyValue(ctx, config.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		err = b.create(func(replicas int) (err error) {
			config.Replicas = replicas
			bucket, err = b.js.CreateKeyValue(ctx, config)
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("JetStream's bucket %s: %w", config.Bucket, err)
	}
	return bucket, nil
}

func (b *bus) stream(ctx context.Context, name string) (jetstream.Stream, error) {
	stream, err := b.js.Stream(ctx, name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		err = b.create(func(replicas int) (err error) {
			stream, err = b.js.CreateStream(ctx, jetstream.StreamConfig{Name: name, Subjects: []string{name}, Replicas: replicas})
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("JetStream's stream %s: %w", name, err)
	}
	return stream, nil
}

// create makes a stream with as many of the wanted replicas as NATS can place just now.
func (b *bus) create(try func(replicas int) error) error {
	b.creating.Lock()
	defer b.creating.Unlock()
	for replicas := b.maxReplicas(); ; replicas-- {
		if err := try(replicas); replicas == 1 || !cannotPlace(err) {
			return err
		}
	}
}

func (b *bus) maxReplicas() int {
	if b.conn.ConnectedClusterName() == "" {
		return 1
	}
	return wantedReplicas
}

// cannotPlace reports whether NATS lacks the nodes or the space for so many replicas.
func cannotPlace(err error) bool {
	const noPeers, noResources, noMemory, noStorage, notClustered = 10005, 10023, 10028, 10047, 10074
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		switch refusal.ErrorCode {
		case noPeers, noResources, noMemory, noStorage, notClustered:
			return true
		}
	}
	return false
}

// replicate adds replicas to what was made with too few: by an older release, on a
// single node, or while a node was down. It also makes the bucket of rooms.
func (b *bus) replicate(ctx context.Context) error {
	return repeat(ctx, auditEvery, func() error {
		_, err := b.rooms(ctx)
		if b.maxReplicas() > 1 {
			for _, name := range allStreams() {
				err = errors.Join(err, b.addReplicas(ctx, name))
			}
		}
		return err
	})
}

func (b *bus) addReplicas(ctx context.Context, name string) error {
	stream, err := b.js.Stream(ctx, name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil
	} else if err != nil {
		return fmt.Errorf("JetStream's stream %s: %w", name, err)
	}
	config := stream.CachedInfo().Config
	had := config.Replicas
	for config.Replicas = wantedReplicas; config.Replicas > had; config.Replicas-- {
		if _, err = b.js.UpdateStream(ctx, config); err == nil {
			b.log.Info("added replicas", "stream", name, "replicas", config.Replicas)
			return nil
		} else if !cannotPlace(err) {
			return fmt.Errorf("add replicas to %s: %w", name, err)
		}
	}
	if err != nil {
		b.fewReplicas.Do(func() {
			b.log.Warn("NATS cannot place three replicas yet", "stream", name, "replicas", had, "cause", err)
		})
	}
	return nil
}

// publish returns once the stream has stored the body.
func (b *bus) publish(ctx context.Context, stream string, body any) error {
	data, err := pack(body)
	if err == nil {
		_, err = b.js.Publish(ctx, stream, data)
	}
	return err
}
