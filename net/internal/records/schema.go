package records

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Migration N takes the schema from version N-1 to N. One that was released never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// applicationID marks a database as ours. It reads "Mrla".
const applicationID = 0x4d726c61

// ErrNewer says that a later release wrote the data, which this one would misread.
var ErrNewer = errors.New("a newer release of Morula wrote it: run that release, or use another data folder")

func (s *Store) connect() error {
	steps, _ := fs.Glob(migrations, "migrations/*.sql") // The pattern is sound.
	var err error
	if s.path == "" {
		const pageBytes = 4096
		s.writer, err = openDB(fmt.Sprintf("file::memory:?_pragma=page_size(%d)&_pragma=max_page_count(%d)", pageBytes, maxMemoryBytes/pageBytes), 1)
		s.reader = s.writer
	} else {
		err = s.connectFile(len(steps))
	}
	if err == nil {
		err = inTransaction(s.writer, func(tx *sql.Tx) error { return migrate(tx, steps) })
	}
	return s.named(err)
}

func (s *Store) connectFile(latest int) error {
	// SQLite would let everyone read a new file, and bans hold addresses.
	file, err := os.OpenFile(s.path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	absolute, err := filepath.Abs(s.path)
	if err != nil {
		return err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: "_pragma=busy_timeout(5000)"}
	if s.reader, err = openDB(address.String()+"&mode=ro", maxReaders); err != nil {
		return err
	}
	// Nothing that could write touches the file until it has passed.
	if err := inTransaction(s.reader, func(tx *sql.Tx) error { return inspect(tx, latest) }); err != nil {
		return err
	}
	s.writer, err = openDB(address.String()+"&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)", 1)
	return err
}

func openDB(address string, connections int) (*sql.DB, error) {
	db, err := sql.Open("sqlite", address)
	if err == nil {
		db.SetMaxOpenConns(connections)
	}
	return db, err
}

// disconnect closes the writer last, which lets it fold the log into the file.
// After a fault it goes first, so that it does not.
func (s *Store) disconnect() error {
	order := []*sql.DB{s.reader, s.writer}
	if s.Fault() != nil {
		order = []*sql.DB{s.writer, s.reader}
	}
	var err error
	for _, db := range order {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return s.named(err)
}

func inspect(tx *sql.Tx, latest int) error {
	var id, version, tables int
	var verdict string
	err := tx.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`).
		Scan(&id, &version, &tables)
	switch {
	case err != nil:
		return err
	case id != applicationID && (id != 0 || version != 0 || tables != 0):
		return errors.New("it is another program's database")
	case version < 0:
		return fmt.Errorf("it is damaged: its schema is version %d", version)
	case version > latest:
		return fmt.Errorf("its schema is version %d, and this release knows up to %d: %w", version, latest, ErrNewer)
	}
	if err := tx.QueryRow(`PRAGMA quick_check(1)`).Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("it is damaged: %q", verdict)
}

func migrate(tx *sql.Tx, steps []string) error {
	var version int
	if err := tx.QueryRow(`PRAGMA user_version`).Scan(&version); err != nil {
		return err
	}
	for ; version < len(steps); version++ {
		script, err := migrations.ReadFile(steps[version])
		if err == nil {
			_, err = tx.Exec(fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d", script, applicationID, version+1))
		}
		if err != nil {
			return fmt.Errorf("bring the schema to version %d: %w", version+1, err)
		}
	}
	return nil
}
