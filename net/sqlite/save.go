package sqlite

import (
	"database/sql"
	"encoding/json"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/store"
)

// Save queues a result, and never blocks. It calls done once: with nil when the result
// is on the disk, or else with why it never will be. Done must not block.
func (s *Store) Save(result store.Result, done func(error)) {
	if err := s.queue.addResult(result.Normalized(), done); err != nil {
		done(err)
	}
}

// Flush waits for the writes that were queued before it. If they are failing, it gives up after five seconds.
func (s *Store) Flush() {
	target := s.queue.end()
	progress := s.queue.progressTo(target)
	if progress == nil {
		return
	}
	check := time.NewTicker(s.busyTimeout)
	defer check.Stop()
	for ; progress != nil; progress = s.queue.progressTo(target) {
		select {
		case <-progress:
		case <-check.C:
			if s.Ready() != nil {
				return
			}
		}
	}
}

// writeLoop opens the database if Open could not, and then writes the queue until that is closed.
func (s *Store) writeLoop(connected bool) {
	// Once abandoned is set, every write fails with it.
	var abandoned error
	if !connected {
		if abandoned = s.retry(s.connect, func(err error) bool { return !isFatal(err) }); isFatal(abandoned) {
			s.giveUp(abandoned)
		}
	}
	complain, unsaved := rate.Sometimes{Interval: time.Minute}, 0
	finish := func(b batch, err error) {
		s.queue.finish(b, err)
		lost := s.queue.takeRefused()
		if err != nil {
			lost += b.size()
		} else {
			err = errBehind
		}
		if unsaved += lost; lost > 0 {
			complain.Do(func() {
				s.log.Error("results or players' data were not saved, and play goes on", "unsaved", unsaved, "error", err)
			})
		}
	}
	// A store in memory that is full stays so.
	transient := func(err error) bool { return s.Durable() && isTransient(err) }
	write := func(b batch) error {
		if abandoned != nil {
			return abandoned
		}
		err := s.retry(func() error { return s.writeBatch(b) }, transient)
		if transient(err) { // The store is closing.
			abandoned = err
		}
		return err
	}
	for b := s.queue.next(); b.size() > 0; b = s.queue.next() {
		if err := write(b); err == nil || b.size() == 1 {
			finish(b, err)
			continue
		}
		// One bad write must not fail the others.
		for i := range b.results {
			one := batch{results: b.results[i : i+1]}
			finish(one, write(one))
		}
		players := batch{players: b.players}
		finish(players, write(players))
	}
	if unsaved > 0 {
		s.log.Error("some results or players' data of this run were not saved", "unsaved", unsaved)
	}
}

// retry repeats an attempt while its error may pass, and once more when the store closes.
func (s *Store) retry(attempt func() error, mayPass func(error) bool) error {
	complain, closing := rate.Sometimes{Interval: time.Minute}, false
	for delay := minRetryDelay; ; delay = min(2*delay, maxRetryDelay) {
		err := attempt()
		if err == nil && s.stalled.get() != nil {
			s.log.Info("the database can be written again", "path", s.path)
		}
		if err == nil || !mayPass(err) {
			s.stalled.set(nil)
			return err
		}
		if s.stalled.set(err); closing {
			return err
		}
		complain.Do(func() {
			s.log.Error("the database cannot be written: play goes on, and results wait until it can", "error", err)
		})
		select {
		case <-time.After(delay):
		case <-s.queue.closing:
			closing = true
		}
	}
}

// writeBatch may be repeated after a commit whose outcome is unknown: each result counts once.
func (s *Store) writeBatch(b batch) error {
	results := make([]store.Result, len(b.results))
	for i, queued := range b.results {
		results[i] = queued.result
	}
	return s.write(func(tx *sql.Tx) error {
		if err := writePlayers(tx, b.players); err != nil || len(results) == 0 {
			return err
		}
		fresh, err := takeNew(tx, results)
		if err == nil {
			err = s.markLives(tx, fresh)
		}
		if err == nil {
			err = count(tx, fresh)
		}
		if err != nil || !s.Durable() {
			return err
		}
		return s.journal(tx, fresh)
	})
}

func (s *Store) journal(tx *sql.Tx, results []store.Result) error {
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
	if s.holdUnsent.Load() {
		_, err = tx.Exec(`UPDATE journal_hold SET through = (SELECT coalesce(max(id), 0) FROM journal)`)
		return err
	}
	_, err = tx.Exec(`DELETE FROM journal WHERE id > (SELECT through FROM journal_hold) AND id <= (SELECT max(id) FROM journal) - ?`, s.journalLimit.Load())
	return err
}
