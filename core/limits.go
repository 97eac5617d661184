package core

// Limiter is a Game that bounds its work, and counts how often each bound changed what happened.
// A server exports the counts as a metric. They are no part of the world's hash or save.
type Limiter interface {
	// LimitCounts appends the same limits, in the same order, at every call.
	LimitCounts([]LimitCount) []LimitCount
}

// LimitCount is how much a limit has left undone since the world was made or loaded.
type LimitCount struct {
	// Name is in lower case, with underscores.
	Name  string
	Count uint64
}
