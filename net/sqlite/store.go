// Package sqlite is a store.Store on disk: a SQLite database, and a file with the key of guests' tokens.
// Several servers on one machine may share a folder.
//
// Trouble with the files never stops play. While the database is locked or the disk is full, writes
// wait in a queue and are tried again. A damaged file is left alone. Ready reports both.
package sqlite

import (
	"cmp"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/morula-engine/morula/net/store"
)

// FileName is the database's name in the data folder.
const FileName = "records.db"

const folderMode = 0o700

// Store may be used from any goroutine.
type Store struct {
	path        string // Empty if all is in memory.
	log         *slog.Logger
	busyTimeout time.Duration
	key         atomic.Pointer[store.Key]
	// Readers have connections of their own, so that they never hold up a write.
	writer, reader *sql.DB
	// journalLimit is how many results are kept for a fleet that the server may join one day.
	journalLimit atomic.Int64
	holdUnsent   atomic.Bool
	livesLimit   atomic.Int64

	// fault, once set, keeps everything away from the files until the next start.
	fault atomicError
	// notOpen is set until the schema has been checked and migrated.
	notOpen atomicError
	// stalled is the error of an attempt to open or write that will be made again.
	stalled atomicError

	queue   *queue
	writing sync.WaitGroup

	unsavedBans unsavedBans
}

var _ store.Store = (*Store)(nil)

// Open opens the store in a folder, which it makes if need be, or in memory if dir is empty.
// It fails if there can be no such folder, or with ErrNewer. For other trouble, see Ready.
func Open(dir string, log *slog.Logger) (*Store, error) {
	return openWithTimeout(dir, log, defaultBusyTimeout)
}

func openWithTimeout(dir string, log *slog.Logger, busyTimeout time.Duration) (*Store, error) {
	s := &Store{log: log, busyTimeout: busyTimeout, queue: newQueue(rand.Text())}
	s.journalLimit.Store(maxJournal)
	s.livesLimit.Store(maxLives)
	if dir != "" {
		if err := os.MkdirAll(dir, folderMode); err != nil && !errors.Is(err, syscall.ENOSPC) && !errors.Is(err, syscall.EDQUOT) {
			return nil, fmt.Errorf("the data folder: %w", err)
		}
		s.path = filepath.Join(dir, FileName)
	}
	if err := s.makePools(); err != nil {
		return nil, err
	}
	// When two servers switch a new file to WAL together, SQLite refuses one without waiting.
	deadline := time.Now().Add(busyTimeout)
	err := s.connect()
	for ; isBusy(err) && time.Now().Before(deadline); err = s.connect() {
		time.Sleep(minRetryDelay)
	}
	if errors.Is(err, ErrNewer) {
		return nil, errors.Join(err, s.disconnect())
	}
	s.stalled.set(err)
	s.writing.Go(func() { s.writeLoop(err == nil) })
	return s, nil
}

// Durable reports whether the store is on disk.
func (s *Store) Durable() bool { return s.path != "" }

// Key returns the key of guests' tokens. It is nil while its file exists but cannot be read.
func (s *Store) Key() store.Key {
	if key := s.key.Load(); key != nil {
		return *key
	}
	return nil
}

// Ready returns why nothing can be saved at the moment, or nil. The error names the file.
func (s *Store) Ready() error { return cmp.Or(s.fault.get(), s.stalled.get()) }

// Close makes a last attempt at the writes that are queued, and closes the file. It may be called again.
func (s *Store) Close() error {
	s.queue.close()
	s.writing.Wait()
	return s.disconnect()
}

func (s *Store) giveUp(cause error) {
	if s.fault.CompareAndSwap(nil, &cause) {
		s.log.Error("no scores or bans will be saved until this is put right and the server restarts: play goes on, and the file is left as it is", "error", cause)
	}
}

type atomicError struct{ atomic.Pointer[error] }

func (a *atomicError) set(err error) { a.Store(&err) }

func (a *atomicError) get() error {
	if err := a.Load(); err != nil {
		return *err
	}
	return nil
}
