package fleet

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// Streams are read by sequence number, with no consumer. A consumer lives on one node,
// which may die, and does not notice when its stream is replaced or cut short.

// position names one message. Its time tells it from a message that got the same
// number after the stream lost it.
type position struct {
	Sequence uint64    `json:"sequence"`
	Time     time.Time `json:"time"`
}

// holds reports whether a stream still has all that it had up to a position. What the
// operator's limits removed is not counted as lost.
func holds(ctx context.Context, stream jetstream.Stream, p position) (bool, error) {
	if p.Sequence == 0 {
		return true, nil
	}
	message, err := stream.GetMsg(ctx, p.Sequence)
	if err == nil {
		return message.Time.Equal(p.Time), nil
	} else if !errors.Is(err, jetstream.ErrMsgNotFound) {
		return false, err
	}
	info, err := leaderInfo(ctx, stream)
	return err == nil && info.State.FirstSeq > p.Sequence && !info.Created.After(p.Time), err
}

// leaderInfo refuses the answer that a replica gives during an election, which may be stale.
func leaderInfo(ctx context.Context, stream jetstream.Stream) (*jetstream.StreamInfo, error) {
	info, err := stream.Info(ctx)
	if err == nil && info.Config.Replicas > 1 && info.Cluster != nil && info.Cluster.Leader == "" {
		return nil, fmt.Errorf("the stream %s has no leader", info.Config.Name)
	}
	return info, err
}

// reader hands over a stream's bodies in order. It skips what is garbled, but stops at
// what a newer release sent, which must not be lost.
type reader[Body any] struct {
	bus    *bus
	stream jetstream.Stream
	// at is the last message that was handed over.
	at position
	// take gets the bodies, and the position of the last.
	take func([]Body, position) error
}

// errLost says that a stream has lost messages. Reading it again starts from its beginning.
var errLost = errors.New("the stream was replaced, or has lost messages")

// follow hands over a stream's bodies after a sequence number, until ctx ends or it fails.
func follow[Body any](ctx context.Context, b *bus, stream jetstream.Stream, after uint64, take func(bodies []Body, last uint64) error) error {
	r := reader[Body]{bus: b, stream: stream, take: func(bodies []Body, last position) error { return take(bodies, last.Sequence) }}
	if after > 0 {
		message, err := stream.GetMsg(ctx, after)
		if err != nil {
			return err
		}
		r.at = position{after, message.Time}
	}
	return repeat(ctx, pollEvery, func() error { return r.catchUp(ctx) })
}

// catchUp returns nil once it has handed over all that the stream had when it was called.
func (r *reader[Body]) catchUp(ctx context.Context) error {
	info, err := leaderInfo(ctx, r.stream)
	if err != nil || info.State.LastSeq == r.at.Sequence && info.State.LastTime.Equal(r.at.Time) {
		return err
	}
	for {
		messages, err := r.fetch(ctx, info.State.LastSeq)
		if err != nil {
			return err
		}
		// Checked after the fetch, so that the messages are known to come from the same stream.
		anchor := r.at
		if anchor.Sequence == 0 && len(messages) > 0 {
			anchor = position{messages[0].Sequence, messages[0].Time}
		}
		if held, err := holds(ctx, r.stream, anchor); err != nil {
			return err
		} else if !held {
			return errLost
		}
		if err := r.deliver(messages); err != nil || len(messages) == 0 || r.at.Sequence >= info.State.LastSeq {
			return err
		}
	}
}

// fetch returns the next messages, up to about maxReadBytes of them, or to the one numbered last.
func (r *reader[Body]) fetch(ctx context.Context, last uint64) (messages []*jetstream.RawStreamMsg, _ error) {
	// With a subject, a request for a message that was deleted gets the next one.
	orNext := jetstream.WithGetMsgSubject(r.stream.CachedInfo().Config.Name)
	for next, bytes := r.at.Sequence+1, 0; next <= last && bytes < maxReadBytes; {
		var answers [readAhead]*jetstream.RawStreamMsg
		var errs [readAhead]error
		var requests sync.WaitGroup
		count := min(readAhead, last-next+1)
		for i := range count {
			requests.Go(func() { answers[i], errs[i] = r.stream.GetMsg(ctx, next+i, orNext) })
		}
		requests.Wait()
		for i, message := range answers[:count] {
			switch {
			case errors.Is(errs[i], jetstream.ErrMsgNotFound):
				return messages, nil
			case errs[i] != nil:
				return nil, errs[i]
			case message.Sequence >= next:
				messages, next, bytes = append(messages, message), message.Sequence+1, bytes+len(message.Data)
			}
		}
	}
	return messages, nil
}

func (r *reader[Body]) deliver(messages []*jetstream.RawStreamMsg) error {
	var bodies []Body
	var newer error
	last := r.at
	for _, message := range messages {
		body, err := unpack[Body](message.Data)
		if errors.Is(err, errNewer) {
			newer = err
			break
		} else if err != nil {
			r.bus.log.Warn("skipping a garbled message", "stream", message.Subject, "sequence", message.Sequence, "cause", err)
		} else {
			bodies = append(bodies, body)
		}
		last = position{message.Sequence, message.Time}
	}
	if last.Sequence != r.at.Sequence {
		if err := r.take(bodies, last); err != nil {
			return err
		}
		r.at = last
	}
	return newer
}
