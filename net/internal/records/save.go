package records

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/time/rate"
)

var (
	errBehind = fmt.Errorf("the disk is more than %d results behind", maxQueued)
	errClosed = errors.New("the store is closed")
)

type queued struct {
	result Result
	done   func(error)
}

// Save queues a result, and never waits. It calls done once: with nil when the
// result is on the disk, or else with why it is not. Done must not block.
func (s *Store) Save(result Result, done func(error)) {
	s.queueMu.RLock()
	defer s.queueMu.RUnlock()
	if s.closed {
		done(errClosed)
		return
	}
	s.pending.Add(1)
	select {
	case s.queue <- queued{result, done}:
	default:
		s.dropped.Add(1) // The writer logs it: the log may be on the same slow disk.
		s.pending.Done()
		done(errBehind)
	}
}

// Flush waits for the results that are queued. No Save may run meanwhile.
func (s *Store) Flush() { s.pending.Wait() }

func (s *Store) writeQueue() {
	complain, unsaved := rate.Sometimes{Interval: time.Minute}, uint64(0)
	for first := range s.queue {
		batch := []queued{first}
		for range min(len(s.queue), maxBatch-1) {
			batch = append(batch, <-s.queue)
		}
		err := s.writeBatch(batch)
		for _, q := range batch {
			q.done(err)
			s.pending.Done()
		}
		dropped := s.dropped.Swap(0)
		unsaved += dropped
		switch {
		case err != nil:
			unsaved += uint64(len(batch))
		case dropped > 0:
			err = errBehind
		default:
			continue
		}
		complain.Do(func() { s.log.Error("results are not being saved, and play goes on", "unsaved", unsaved, "error", err) })
	}
}

func (s *Store) writeBatch(batch []queued) error {
	results := make([]Result, len(batch))
	for i, q := range batch {
		s.sequence++
		r := q.result
		r.Run, r.Sequence, r.Players = s.run, s.sequence, slices.Clone(r.Players[:min(len(r.Players), maxPlayers)])
		for j := range r.Players {
			r.Players[j].Score = finite(r.Players[j].Score)
		}
		results[i] = r
	}
	return s.write(func(tx *sql.Tx) error {
		if err := count(tx, results); err != nil || !s.Lasts() {
			return err
		}
		return s.journal(tx, results)
	})
}

// finite keeps one game's bad number, which JSON cannot hold, from failing everyone's batch.
func finite(score float32) float32 {
	if math.IsNaN(float64(score)) {
		return 0
	}
	return min(max(score, -math.MaxFloat32), math.MaxFloat32)
}

func (s *Store) journal(tx *sql.Tx, results []Result) error {
	add, err := tx.Prepare(`INSERT INTO journal (result) VALUES (?)`)
	if err != nil {
		return err
	}
	defer add.Close()
	for _, r := range results {
		body, err := json.Marshal(r)
		if err == nil {
			_, err = add.Exec(string(body))
		}
		if err != nil {
			return err
		}
	}
	_, err = tx.Exec(`DELETE FROM journal WHERE id <= (SELECT max(id) FROM journal) - ?`, s.journalLimit.Load())
	return err
}
