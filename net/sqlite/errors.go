package sqlite

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrNewer says that a later release wrote the data, which this one would misread.
var ErrNewer = errors.New("a newer release of Morula wrote it: run that release, or use another data folder")

var (
	errDamaged = errors.New("it is damaged")
	errForeign = errors.New("it is another program's database")
	errBehind  = errors.New("too many writes are waiting for the disk")
	errClosed  = errors.New("the store is closed")
)

// resultCode returns SQLite's primary result code, or SQLITE_OK for an error that is not SQLite's.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

// isFatal reports whether an error means that the files must be left alone.
func isFatal(err error) bool {
	code := resultCode(err)
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB ||
		errors.Is(err, errDamaged) || errors.Is(err, errForeign) || errors.Is(err, ErrNewer)
}

func isBusy(err error) bool { return resultCode(err) == sqlite3.SQLITE_BUSY }

// isTransient reports whether a write failed because of the disk or another process, and not for what it holds.
func isTransient(err error) bool {
	switch resultCode(err) {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR,
		sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		return true
	}
	return false
}

// named adds the database's path to an error.
func (s *Store) named(err error) error {
	switch {
	case err == nil:
		return nil
	case s.path == "":
		return fmt.Errorf("the leaderboards, which have no folder and so %d MiB of memory: %w", maxMemoryBytes>>20, err)
	}
	return fmt.Errorf("%s: %w", s.path, err)
}
