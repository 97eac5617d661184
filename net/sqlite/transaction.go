package sqlite

import (
	"cmp"
	"database/sql"
)

// write runs a transaction, and returns once it is on the disk.
func (s *Store) write(change func(*sql.Tx) error) error { return s.transact(s.writer, change) }

func (s *Store) read(query func(*sql.Tx) error) error { return s.transact(s.reader, query) }

func (s *Store) transact(db *sql.DB, work func(*sql.Tx) error) error {
	return s.use(func() error { return inTransaction(db, work) })
}

// use runs work if the database is open and sound, and gives the file up if work finds it damaged.
func (s *Store) use(work func() error) error {
	if err := cmp.Or(s.fault.get(), s.notOpen.get()); err != nil {
		return err
	}
	err := s.named(work())
	if isFatal(err) {
		s.giveUp(err)
	}
	return err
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
