package fleet

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/morula-engine/morula/net/internal/records"
)

// A result is sent until the stream has confirmed it, so it may be there twice.
// But each server sends in order, which lets a store count it exactly once.

func (m *Member) sendResults(ctx context.Context) error {
	if _, err := m.bus.stream(ctx, resultsStream); err != nil {
		return err
	}
	return repeat(ctx, lookEvery, func() error { return m.flushResults(ctx) })
}

func (m *Member) flushResults(ctx context.Context) error {
	for {
		results, mark, err := m.store.Unsent(maxBatchBytes)
		if err != nil || len(results) == 0 {
			return err
		}
		if err := m.bus.publish(ctx, resultsStream, results); err != nil {
			return err
		}
		if err := m.store.MarkSent(mark); err != nil {
			return err
		}
	}
}

const bookmarkNote = "fleet results"

// bookmark is how far a gateway has read. Reading anything again does no harm.
type bookmark struct {
	// Created tells the stream from one that replaced it, whose numbers start again.
	Created  time.Time `json:"created"`
	Sequence uint64    `json:"sequence"`
}

func (g *Gateway) followResults(ctx context.Context) error {
	stream, err := g.bus.stream(ctx, resultsStream)
	if err != nil {
		return err
	}
	note, err := g.store.Note(bookmarkNote)
	if err != nil {
		return err
	}
	var mark bookmark
	if info := stream.CachedInfo(); json.Unmarshal(note, &mark) != nil || !mark.Created.Equal(info.Created) || mark.Sequence > info.State.LastSeq {
		mark = bookmark{Created: info.Created}
	}
	return follow(ctx, g.bus, stream, mark.Sequence, func(batches [][]records.Result, last uint64) error {
		if err := g.store.Adopt(slices.Concat(batches...)); err != nil {
			return err
		}
		note, err := json.Marshal(bookmark{mark.Created, last})
		if err != nil {
			return err
		}
		return g.store.SetNote(bookmarkNote, note)
	})
}
