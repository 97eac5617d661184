package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// noTempFiles keeps SQLite's statement journals and sorting in memory. A container may have no temporary folder.
const noTempFiles = "_pragma=temp_store(memory)"

// makePools touches no file: database/sql connects at the first use.
func (s *Store) makePools() (err error) {
	if s.path == "" {
		const pageBytes = 4096
		s.writer, err = openPool(fmt.Sprintf("file::memory:?%s&_pragma=page_size(%d)&_pragma=max_page_count(%d)", noTempFiles, pageBytes, maxMemoryBytes/pageBytes), 1)
		s.reader = s.writer
		return err
	}
	absolute, err := filepath.Abs(s.path)
	if err != nil {
		return err
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: fmt.Sprintf("_pragma=busy_timeout(%d)&%s", s.busyTimeout.Milliseconds(), noTempFiles),
	}
	if s.reader, err = openPool(address.String()+"&mode=ro", maxReaders); err != nil {
		return err
	}
	s.writer, err = openPool(address.String()+"&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)", 1)
	return err
}

func openPool(address string, connections int) (*sql.DB, error) {
	db, err := sql.Open("sqlite", address)
	if err == nil {
		db.SetMaxOpenConns(connections)
	}
	return db, err
}

// connect makes one attempt to open the files.
func (s *Store) connect() error {
	err := s.openFiles()
	if err == nil {
		err = s.named(s.prepareSchema())
	}
	s.notOpen.set(err)
	if isFatal(err) && !errors.Is(err, ErrNewer) {
		s.giveUp(err)
	}
	return err
}

func (s *Store) openFiles() error {
	if s.path == "" {
		s.key.Store(new(newKey()))
		return nil
	}
	if err := s.loadKey(); err != nil {
		return err
	}
	// SQLite would let everyone read a new file, and bans hold addresses.
	file, err := os.OpenFile(s.path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	switch {
	case errors.Is(err, fs.ErrExist):
		return nil
	case err != nil:
		return err
	}
	return file.Close()
}

// disconnect closes the writer last, which lets it fold the log into the file.
// After a fault it goes first, so that it does not.
func (s *Store) disconnect() error {
	first, last := s.reader, s.writer
	if s.fault.get() != nil {
		first, last = last, first
	}
	return s.named(errors.Join(first.Close(), last.Close()))
}
