package records

// docs/leaderboards.md lists these too.
const (
	// maxQueued results may wait for the disk. Past that they fail, rather than hold up a tick.
	maxQueued = 8192
	// maxMemoryBytes bounds a store that has no folder, to which every new guest adds a line.
	maxMemoryBytes = 256 << 20
	// maxBatch results share a transaction.
	maxBatch = 512
	// maxJournal results are kept outside a fleet, beside the totals that they went into.
	maxJournal = 100_000
	// maxMatches are kept for each board, and shownMatches are listed.
	maxMatches, shownMatches = 1000, 20
	// maxPlayers of a match are recorded, from the top.
	maxPlayers  = 1000
	shownScores = 100
	// A guest below maxRank has a line, but no rank.
	maxRank    = 10_000
	maxReaders = 2
)
