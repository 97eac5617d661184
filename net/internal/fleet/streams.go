package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

// What a fleet has in NATS. Whoever needs one first makes it, and nobody changes
// one that exists, so an operator may give them replicas or limits.
const (
	roomsBucket = "morula_rooms"
	keysBucket  = "morula_keys"
	// A stream's name is its subject too.
	resultsStream = "morula_results"
	bansStream    = "morula_bans"
	// Gateways answer listingSubject with the fleet's rooms.
	listingSubject = "morula_listing"
)

// formatVersion is in everything that goes through NATS.
const formatVersion = 1

type envelope[Body any] struct {
	Version int  `json:"version"`
	Body    Body `json:"body"`
}

func pack[Body any](body Body) ([]byte, error) {
	return json.Marshal(envelope[Body]{formatVersion, body})
}

func unpack[Body any](data []byte) (body Body, _ error) {
	var e envelope[json.RawMessage]
	switch err := json.Unmarshal(data, &e); {
	case err != nil:
		return body, err
	case e.Version > formatVersion:
		return body, fmt.Errorf("a message is of version %d: %w", e.Version, errNewer)
	case e.Version != formatVersion:
		return body, errors.New("a message has no version")
	}
	err := json.Unmarshal(e.Body, &body)
	return body, err
}

var errNewer = errors.New("a newer release of Morula sent it, so update this one")

func (b *bus) bucket(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	bucket, err := b.js.KeyValue(ctx, config.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		bucket, err = b.js.CreateKeyValue(ctx, config)
	}
	if err != nil {
		return nil, fmt.Errorf("JetStream's bucket %s: %w", config.Bucket, err)
	}
	return bucket, nil
}

func (b *bus) rooms(ctx context.Context) (jetstream.KeyValue, error) {
	return b.bucket(ctx, jetstream.KeyValueConfig{Bucket: roomsBucket, TTL: serverExpiry, Storage: jetstream.MemoryStorage})
}

func (b *bus) stream(ctx context.Context, name string) (jetstream.Stream, error) {
	stream, err := b.js.Stream(ctx, name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = b.js.CreateStream(ctx, jetstream.StreamConfig{Name: name, Subjects: []string{name}})
	}
	if err != nil {
		return nil, fmt.Errorf("JetStream's stream %s: %w", name, err)
	}
	return stream, nil
}

// publish returns once the stream has stored the body.
func (b *bus) publish(ctx context.Context, stream string, body any) error {
	data, err := pack(body)
	if err == nil {
		_, err = b.js.Publish(ctx, stream, data)
	}
	return err
}

// follow hands over a stream's bodies after a sequence number, in order, as many at a time as have come.
// It skips what is garbled, but stops at what a newer release sent, which must not be lost.
func follow[Body any](ctx context.Context, b *bus, stream jetstream.Stream, after uint64, take func(bodies []Body, last uint64) error) error {
	consumer, err := stream.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: after + 1, InactiveThreshold: 5 * requestTimeout,
	})
	if err != nil {
		return err
	}
	arrived := make(chan jetstream.Msg, readAhead)
	reading, err := consumer.Consume(func(m jetstream.Msg) {
		select {
		case arrived <- m:
		case <-ctx.Done():
		}
	}, jetstream.PullMaxMessages(readAhead))
	if err != nil {
		return err
	}
	defer reading.Stop()
	for {
		var messages []jetstream.Msg
		select {
		case <-ctx.Done():
			return nil
		case first := <-arrived:
			messages = append(messages, first)
		}
		for range len(arrived) {
			messages = append(messages, <-arrived)
		}
		bodies, last, err := unpackAll[Body](b, messages)
		if last != 0 {
			err = errors.Join(err, take(bodies, last))
		}
		if err != nil {
			return err
		}
	}
}

func unpackAll[Body any](b *bus, messages []jetstream.Msg) (bodies []Body, last uint64, _ error) {
	for _, m := range messages {
		about, err := m.Metadata()
		if err != nil {
			return bodies, last, err
		}
		switch body, err := unpack[Body](m.Data()); {
		case errors.Is(err, errNewer):
			return bodies, last, err
		case err != nil:
			b.log.Warn("skipping a garbled message", "stream", about.Stream, "sequence", about.Sequence.Stream, "cause", err)
		default:
			bodies = append(bodies, body)
		}
		last = about.Sequence.Stream
	}
	return bodies, last, nil
}

// watch hands over a bucket's entries, and then each change, until ctx ends.
func watch(ctx context.Context, bucket jetstream.KeyValue, take func(jetstream.KeyValueEntry) error) error {
	watcher, err := bucket.WatchAll(ctx)
	if err != nil {
		return err
	}
	// The watcher stops with ctx, but not while it waits to hand over an entry.
	defer func() {
		go func() {
			for range watcher.Updates() {
			}
		}()
	}()
	for {
		select {
		case <-ctx.Done():
			return nil
		case entry, open := <-watcher.Updates():
			if !open {
				return errors.New("the watch ended")
			}
			if entry == nil { // It marks the end of what was there at the start.
				continue
			}
			if err := take(entry); err != nil {
				return err
			}
		}
	}
}
