// Package store defines what a server keeps between runs: leaderboards, bans, a little data for
// each player, and the key that signs guests' tokens.
//
// Memory keeps them until the process ends, and package sqlite keeps them on disk. To use another
// database, implement Store and check it with package storetest.
package store

// Store is where a server keeps its data. It may be used from any goroutine.
// Whoever opened it closes it, after the server has stopped.
type Store interface {
	Results
	Bans
	Players

	// Key returns the key of guests' tokens, or nil while it cannot be read.
	Key() Key
	// Durable reports whether the data outlasts the process.
	Durable() bool
	// Ready returns why the store cannot save at the moment, or nil. It does not block.
	Ready() error
	// Flush waits for the writes that were queued before it, and gives up if they keep failing.
	// It is called many times a second, so it must be cheap when there are none.
	Flush()
}
