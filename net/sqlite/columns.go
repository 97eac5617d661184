package sqlite

import (
	"database/sql"
	"encoding/json"
	"time"
)

// jsonColumn reads JSON text into a value.
type jsonColumn struct{ to any }

func (c jsonColumn) Scan(value any) error {
	var text sql.NullString
	if err := text.Scan(value); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), c.to)
}

// timeColumn reads milliseconds since 1970.
type timeColumn struct{ to *time.Time }

func (c timeColumn) Scan(value any) error {
	var ms sql.NullInt64
	err := ms.Scan(value)
	*c.to = time.UnixMilli(ms.Int64).UTC()
	return err
}
