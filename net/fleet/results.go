package fleet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A result is sent until the stream has confirmed it, and again if the stream loses it.
// So it may be there twice, and a gateway's store counts it once.

const receiptsNote = "fleet receipts"

// receipt says that the journal, up to Mark, was in the stream up to a position.
type receipt struct {
	Mark int64 `json:"mark"`
	position
}

func latest(receipts []receipt) receipt {
	if len(receipts) == 0 {
		return receipt{}
	}
	return receipts[len(receipts)-1]
}

func (m *Member) sendResults(ctx context.Context) error {
	stream, err := m.bus.stream(ctx, resultsStream)
	if err != nil {
		return err
	}
	var auditedAt time.Time
	return repeat(ctx, pollEvery, func() error {
		if time.Since(auditedAt) > auditEvery {
			auditedAt = time.Now()
			if _, err := m.dropLostReceipts(ctx, stream); err != nil {
				return err
			}
		}
		return m.sendJournal(ctx, stream)
	})
}

func (m *Member) flushResults(ctx context.Context) error {
	stream, err := m.bus.stream(ctx, resultsStream)
	if err != nil {
		return err
	}
	return m.sendJournal(ctx, stream)
}

// sendJournal sends all that comes after the latest receipt.
func (m *Member) sendJournal(ctx context.Context, stream jetstream.Stream) error {
	for {
		if err := m.loadReceipts(ctx, stream); err != nil {
			return err
		}
		results, mark, err := m.store.Journal(latest(m.receipts).Mark, maxBatchBytes)
		if err != nil || len(results) == 0 {
			return err
		}
		at, err := m.publishResults(ctx, stream, results)
		if err != nil {
			return err
		}
		// The new receipt vouches for all earlier results, so they must have been there after it was issued.
		lost, err := m.dropLostReceipts(ctx, stream)
		if err == nil && !lost {
			err = m.addReceipt(receipt{mark, at})
		}
		if err != nil {
			return err
		}
	}
}

func (m *Member) publishResults(ctx context.Context, stream jetstream.Stream, results []json.RawMessage) (position, error) {
	data, err := packAs(resultsVersion, results)
	if err != nil {
		return position{}, err
	}
	ack, err := m.bus.js.Publish(ctx, resultsStream, data)
	if err != nil {
		return position{}, err
	}
	stored, err := stream.GetMsg(ctx, ack.Sequence) // The ack has no time.
	if err != nil {
		return position{}, err
	}
	if !bytes.Equal(stored.Data, data) {
		return position{}, errLost
	}
	return position{stored.Sequence, stored.Time}, nil
}

// loadReceipts takes the saved receipts if they are ahead and still hold. They come from
// an earlier run, or from another server that shares the data folder, and so the journal.
func (m *Member) loadReceipts(ctx context.Context, stream jetstream.Stream) error {
	note, err := m.store.Note(receiptsNote)
	var saved []receipt
	if err != nil || bytes.Equal(note, m.receiptsSeen) || json.Unmarshal(note, &saved) != nil {
		return err
	}
	if latest(saved).Mark > latest(m.receipts).Mark {
		if saved, err = stillHeld(ctx, stream, saved); err != nil {
			return err
		}
		if latest(saved).Mark > latest(m.receipts).Mark {
			m.receipts = saved
		}
	}
	m.receiptsSeen = note
	return nil
}

// dropLostReceipts goes back to the last receipt that holds, so that what followed is sent again.
func (m *Member) dropLostReceipts(ctx context.Context, stream jetstream.Stream) (lost bool, _ error) {
	held, err := stillHeld(ctx, stream, m.receipts)
	if err != nil || len(held) == len(m.receipts) {
		return false, err
	}
	m.bus.log.Warn("NATS has lost results, so this server sends them again")
	m.receipts = held
	return true, nil
}

func stillHeld(ctx context.Context, stream jetstream.Stream, receipts []receipt) ([]receipt, error) {
	for ; len(receipts) > 0; receipts = receipts[:len(receipts)-1] {
		if held, err := holds(ctx, stream, latest(receipts).position); held || err != nil {
			return receipts, err
		}
	}
	return nil, nil
}

func (m *Member) addReceipt(r receipt) error {
	if n := len(m.receipts); n > 1 && m.receipts[n-1].Time.Sub(m.receipts[n-2].Time) < receiptSpacing {
		m.receipts = m.receipts[:n-1]
	} else if n == maxReceipts {
		m.receipts = slices.Delete(m.receipts, 0, 1)
	}
	m.receipts = append(m.receipts, r)
	note, err := json.Marshal(m.receipts)
	if err != nil {
		return err
	}
	return errors.Join(m.store.SetNote(receiptsNote, note), m.store.MarkSent(r.Mark))
}
