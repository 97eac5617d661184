package store

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"sync"
)

// The limits of a Memory. docs/leaderboards.md lists them too.
const (
	memoryMaxBoards      = 100
	memoryMaxWins        = 10_000
	memoryMaxLives       = 100_000
	memoryMaxRemovals    = 10_000
	memoryMaxPlayerBytes = 64 << 20
	// playerOverhead is roughly what an entry of the players' map costs beside its key and data.
	playerOverhead = 128
)

// Memory is a Store that lasts until the process ends. It holds up to 100 boards, the top MaxRank
// guests and latest MaxMatches matches of each, and 64 MiB of players' data.
type Memory struct {
	memoryBans
	memoryResults
	key Key

	playersMu   sync.Mutex
	players     map[playerID][]byte
	playerBytes int
}

type playerID struct{ game, player string }

var _ Store = (*Memory)(nil)

// NewMemory returns an empty store with a new key.
func NewMemory() *Memory {
	m := &Memory{key: make(Key, KeyBytes), players: map[playerID][]byte{}}
	m.boards, m.forgotten, m.lives = map[Board]*memoryBoard{}, Forgotten{}, Lives{}
	_, _ = rand.Read(m.key) // It never fails.
	return m
}

// Key returns the key of guests' tokens.
func (m *Memory) Key() Key { return m.key }

// Durable returns false.
func (*Memory) Durable() bool { return false }

// Ready returns nil.
func (*Memory) Ready() error { return nil }

// Flush does nothing, because nothing is queued.
func (*Memory) Flush() {}

// LoadPlayer implements Players.
func (m *Memory) LoadPlayer(_ context.Context, game, player string) ([]byte, error) {
	m.playersMu.Lock()
	defer m.playersMu.Unlock()
	return bytes.Clone(m.players[playerID{game, player}]), nil
}

// SavePlayer implements Players.
func (m *Memory) SavePlayer(game, player string, data []byte) error {
	if err := CheckPlayer(player, data); err != nil {
		return err
	}
	cost := func(data []byte) int {
		if len(data) == 0 {
			return 0
		}
		return playerOverhead + len(player) + len(data)
	}
	m.playersMu.Lock()
	defer m.playersMu.Unlock()
	id := playerID{game, player}
	total := m.playerBytes - cost(m.players[id]) + cost(data)
	if total > memoryMaxPlayerBytes {
		return fmt.Errorf("a store in memory holds at most %d MiB of players' data", memoryMaxPlayerBytes>>20)
	}
	if m.playerBytes = total; len(data) == 0 {
		delete(m.players, id)
	} else {
		m.players[id] = bytes.Clone(data)
	}
	return nil
}
