package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"errors"

	"github.com/morula-engine/morula/net/store"
)

// LoadPlayer returns what was last saved for a player, even if that is still queued, or nil.
func (s *Store) LoadPlayer(ctx context.Context, game, player string) (data []byte, err error) {
	if queued := s.queue.player(playerID{game, player}); queued != nil {
		return append([]byte(nil), *queued...), nil
	}
	err = s.use(func() error {
		return s.reader.QueryRowContext(ctx, `SELECT data FROM players WHERE game = ? AND player = ?`, game, player).Scan(&data)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return data, err
}

// SavePlayer queues a copy of a player's data, and never blocks. The latest save wins, and empty data deletes.
func (s *Store) SavePlayer(game, player string, data []byte) error {
	if err := errors.Join(store.CheckPlayer(player, data), s.fault.get()); err != nil {
		return err
	}
	return s.queue.addPlayer(playerID{game, player}, bytes.Clone(data))
}

func writePlayers(tx *sql.Tx, players map[playerID]*[]byte) (err error) {
	for id, data := range players {
		if len(*data) == 0 {
			_, err = tx.Exec(`DELETE FROM players WHERE game = ? AND player = ?`, id.game, id.player)
		} else {
			_, err = tx.Exec(`REPLACE INTO players VALUES (?, ?, ?)`, id.game, id.player, *data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
