package sqlite

import (
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
)

// Migration N takes the schema from version N-1 to N. One that was released never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// applicationID marks a database as ours. It reads "Mrla".
const applicationID = 0x4d726c61

// prepareSchema checks the database, and migrates it.
func (s *Store) prepareSchema() error {
	steps, _ := fs.Glob(migrations, "migrations/*.sql") // The pattern is sound.
	// Nothing that could write touches the file until it has passed.
	if err := inTransaction(s.reader, func(tx *sql.Tx) error { return inspect(tx, len(steps)) }); err != nil {
		return err
	}
	return inTransaction(s.writer, func(tx *sql.Tx) error { return migrate(tx, steps) })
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
		return errForeign
	case version < 0:
		return fmt.Errorf("%w: its schema is version %d", errDamaged, version)
	case version > latest:
		return fmt.Errorf("its schema is version %d, and this release knows up to %d: %w", version, latest, ErrNewer)
	}
	if err := tx.QueryRow(`PRAGMA quick_check(1)`).Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("%w: %q", errDamaged, verdict)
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
