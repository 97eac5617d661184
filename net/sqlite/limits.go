package sqlite

import "time"

// docs/leaderboards.md lists these too.
const (
	// maxQueued results, and the data of maxQueuedPlayers, may wait for the disk. Past that a save fails,
	// rather than hold up a tick.
	maxQueued, maxQueuedPlayers = 100_000, 20_000
	// maxMemoryBytes bounds a store that has no folder, to which every new guest adds a line.
	maxMemoryBytes = 256 << 20
	// maxBatch results share a transaction.
	maxBatch = 512
	// maxJournal results are kept outside a fleet, beside the totals that they went into.
	maxJournal = 100_000
	// maxLives ids are remembered, so that a life that is reported again counts once.
	maxLives = 1_000_000
	// keptMatches are kept for each board.
	keptMatches = 1000
	maxReaders  = 2

	// defaultBusyTimeout is how long one transaction waits for another process's lock.
	defaultBusyTimeout = 5 * time.Second
	// The wait between attempts doubles from minRetryDelay to maxRetryDelay.
	minRetryDelay, maxRetryDelay = 10 * time.Millisecond, time.Second
)
