package cells

const (
	// The first two are the upper limits of MAX_PLAYERS and BOTS.
	maxSeats, maxBots = 4000, 2000
	// A world has at most maxMinions, of which a person has at most maxOwnMinions.
	maxMinions, maxOwnMinions = 2000, 100

	// Pellets, viruses and feed leave this many slots for splits, and splits
	// this many for spawns, so that no flood can lock a player out.
	slotsKeptForSplits = 4096
	slotsKeptForSpawns = 1024

	// spawnTriesPerStep bounds the places tried for all players, and again for all viruses.
	spawnTriesPerStep = 8192

	// maxQueuedPresses bounds each of a player's queues of splits and feeds.
	maxQueuedPresses = 64

	// A longer dt is cut into equal steps no longer than either of these.
	longestStepRealMs = 100
	longestStepGameMs = 200

	// maxScore is oversize whatever the settings, which keeps every square finite.
	maxScore = 1e10
	// maxDecay is the most of its radius that a cell loses in a step.
	maxDecay = 0.5
	// Decay stops at this radius whatever the settings, or a mass would reach 0.
	leastDecaying = 1

	// A pile of n cells has n² contacts. So a turn pushes at most asm.MaxMeetings
	// cells, and fewer in a step with so many turns that pushBudget would not
	// cover them, down to minMeetings. The pile then spreads over more steps.
	// While the budget covers every turn, a dense pile pushes all its pairs, at no more cost.
	pushBudget  = 1_500_000
	minMeetings = 4
	// maxCrowdRun is how many cells of one row of the map an ejected or dead cell looks at.
	maxCrowdRun = 256
)
