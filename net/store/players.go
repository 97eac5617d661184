package store

import (
	"context"
	"fmt"
)

const (
	// MaxPlayerData is the most bytes that a game may keep for one player.
	MaxPlayerData = 4 << 10
	// MaxPlayerKey is the most bytes in a player's key.
	MaxPlayerKey = 1 << 10
)

// Players keeps a little data for each player of each game between visits.
// A player's key is an opaque string, such as "guest:ID" or "account:NAME".
type Players interface {
	// LoadPlayer returns a copy of what was last saved, even if that is still queued, or nil. It may block.
	LoadPlayer(ctx context.Context, game, player string) ([]byte, error)
	// SavePlayer queues a copy of data, and never blocks. The latest save wins, and empty data deletes.
	// If it returns an error, the earlier data stays.
	SavePlayer(game, player string, data []byte) error
}

// CheckPlayer returns the error that SavePlayer gives for a key or data that is out of bounds.
func CheckPlayer(player string, data []byte) error {
	switch {
	case player == "" || len(player) > MaxPlayerKey:
		return fmt.Errorf("a player's key has %d bytes: it must have 1 to %d", len(player), MaxPlayerKey)
	case len(data) > MaxPlayerData:
		return fmt.Errorf("a player's data has %d bytes: the limit is %d", len(data), MaxPlayerData)
	}
	return nil
}
