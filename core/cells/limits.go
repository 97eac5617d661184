package cells

import "github.com/morula-engine/morula/core"

const (
	// The first two are the upper limits of MAX_PLAYERS and BOTS.
	maxSeats, maxBots = 16000, 2000
	// maxOwnCells bounds one player's cells. Only bursts can come near it.
	maxOwnCells = 1 << 16
	// A world has at most maxMinions, of which a person has at most maxOwnMinions.
	maxMinions, maxOwnMinions = 2000, 100

	// Pellets, viruses and feed leave this many slots for splits, and splits
	// this many for spawns, so that no flood can lock a player out.
	slotsKeptForSplits = 4096
	slotsKeptForSpawns = 1024

	// spawnTriesPerStep bounds the places tried for all players, and again for all viruses.
	spawnTriesPerStep = 8192

	// maxSpawnSearchMs is for how long a player looks for a free place, before taking the least bad one.
	maxSpawnSearchMs = 1500

	// maxQueuedPresses bounds each of a player's queues of splits and feeds.
	maxQueuedPresses = 64

	// A longer dt is cut into equal steps no longer than either of these.
	longestStepRealMs = 100
	longestStepGameMs = 200

	// A player above maxScore is oversize whatever the settings, which keeps squared sizes finite.
	maxScore = 1e10
	// maxDecay is the most of its radius that a cell loses in a step.
	maxDecay = 0.5
	// Decay stops at this radius whatever the settings, or a mass would reach 0.
	minDecayRadius = 1

	// A pile of n cells has n² contacts. So a range pushes at most solver.MaxContacts
	// cells, and fewer if one player has so many ranges that pushBudget would not
	// cover them, down to minContacts. The pile then spreads over more steps.
	// A dense pile pushes all its pairs, at no more cost.
	pushBudget  = 1_500_000
	minContacts = 4
	// maxMergePairs is how many pairs of a player's cells are considered for merging in a step.
	maxMergePairs = 1 << 16
	// maxCrowdRun is how many cells of one row of the map an ejected or dead cell looks at.
	maxCrowdRun = 256
)

// limit is a bound that is counted when it bites. docs/cells.md says what each counts.
type limit int

const (
	limitCells limit = iota
	limitPushes
	limitNeighbours
	limitTeammates
	limitMerges
	limitKinds
)

// LimitCounts makes the game a core.Limiter.
func (g *Game) LimitCounts(counts []core.LimitCount) []core.LimitCount {
	for kind, name := range [limitKinds]string{"cells", "pushes", "neighbours", "teammates", "merges"} {
		counts = append(counts, core.LimitCount{Name: name, Count: g.limited[kind]})
	}
	return counts
}
