// Package records keeps what outlasts a server: leaderboards, match results and
// bans in SQLite, and the key that signs guests' tokens.
//
// A store whose file is damaged still opens. It leaves the file alone and says
// why from each method that needs it, so that play goes on.
package records

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// FileName is the database's name in the data folder.
const FileName = "records.db"

// Store may be used from any goroutine.
type Store struct {
	path string // Empty if all is in memory.
	log  *slog.Logger
	key  Key
	// Readers have connections of their own, so that they never hold up a write.
	writer, reader *sql.DB
	// fault, once set, keeps everything away from the file.
	fault atomic.Pointer[error]
	// journalLimit is how many results are kept for a fleet that the server may join one day.
	journalLimit atomic.Int64

	// run and sequence name each result. A new run at every start keeps a restored backup from reusing a name.
	run      string
	sequence uint64
	queueMu  sync.RWMutex
	closed   bool
	queue    chan queued
	dropped  atomic.Uint64
	pending  sync.WaitGroup
	writing  sync.WaitGroup

	bansMu sync.Mutex
	bans   map[netip.Prefix]keptBan
}

// Open opens the store in a folder, which it makes if need be, or in memory if dir is empty.
// It fails if there can be no such folder, or with ErrNewer. For other trouble, see Fault.
func Open(dir string, log *slog.Logger) (*Store, error) {
	s := &Store{log: log, run: rand.Text(), queue: make(chan queued, maxQueued), bans: map[netip.Prefix]keptBan{}}
	s.journalLimit.Store(maxJournal)
	if dir != "" {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, fmt.Errorf("the data folder: %w", err)
		}
		s.path = filepath.Join(dir, FileName)
	}
	var keyErr error
	s.key, keyErr = loadKey(dir)
	err := errors.Join(keyErr, s.connect())
	if errors.Is(err, ErrNewer) {
		return nil, errors.Join(err, s.disconnect())
	}
	if err == nil {
		err = s.loadBans()
	}
	if err != nil {
		s.giveUp(err)
	}
	s.writing.Go(s.writeQueue)
	return s, nil
}

// Lasts reports whether the store is on disk.
func (s *Store) Lasts() bool { return s.path != "" }

// Key returns the key of guests' tokens. It is nil if its file could not be used.
func (s *Store) Key() Key { return s.key }

// Fault returns why nothing can be read or saved until the next start, or nil.
func (s *Store) Fault() error {
	if fault := s.fault.Load(); fault != nil {
		return *fault
	}
	return nil
}

// Close saves the results that wait, and closes the file. It may be called again.
func (s *Store) Close() error {
	s.queueMu.Lock()
	if !s.closed {
		s.closed = true
		close(s.queue)
	}
	s.queueMu.Unlock()
	s.writing.Wait()
	return s.disconnect()
}

func (s *Store) giveUp(cause error) {
	if s.fault.CompareAndSwap(nil, &cause) {
		s.log.Error("no scores or bans will be saved until this is put right and the server restarts: play goes on, and the file is left as it is", "error", cause)
	}
}

// write runs a transaction, and returns once it is on the disk.
func (s *Store) write(change func(*sql.Tx) error) error { return s.transact(s.writer, change) }

func (s *Store) read(query func(*sql.Tx) error) error { return s.transact(s.reader, query) }

func (s *Store) transact(db *sql.DB, work func(*sql.Tx) error) error {
	if fault := s.Fault(); fault != nil {
		return fault
	}
	err := s.named(inTransaction(db, work))
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		if code := failure.Code() & 0xff; code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB {
			s.giveUp(err)
		}
	}
	return err
}

func (s *Store) named(err error) error {
	switch {
	case err == nil:
		return nil
	case s.path == "":
		return fmt.Errorf("the leaderboards, which have no folder and so %d MiB of memory: %w", maxMemoryBytes>>20, err)
	}
	return fmt.Errorf("%s: %w", s.path, err)
}

func inTransaction(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // After some errors SQLite has already done so.
		return err
	}
	return tx.Commit()
}

// collect runs a query, and reads each of its rows.
func collect[Row any](tx *sql.Tx, scan func(*sql.Rows, *Row) error, query string, args ...any) ([]Row, error) {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []Row{}
	for rows.Next() {
		var row Row
		if err := scan(rows, &row); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
