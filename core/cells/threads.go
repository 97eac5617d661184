package cells

import "github.com/morula-engine/morula/core"

const (
	// A chunk stays in the second-level cache. Threads get smaller ones, to even out their shares.
	maxChunkCells, minChunkCells = 8192, 1280
	maxChunkPlayers              = 256
	chunksPerWorker              = 3
	// Below this many player cells, waking a thread costs more than it saves.
	cellsWorthSharing = 2000
)

// threads runs in parallel the phases in which players do not affect each other, a chunk of players to a task.
// Such a phase takes no ids, draws no shared random numbers and writes only that player's cells,
// so neither who runs it nor who is in a chunk can change the result.
type threads struct {
	executor  core.Executor
	lender    core.Lender
	run, show func(worker, task int)
	chunks    []chunk
	shared    bool

	each   func(*Game, *chunk, *scratch)
	aside  func(*Game, int, *scratch)
	asides int

	// workers has nil for a worker that has had no task yet.
	workers []*scratch
}

// chunk is a run of Game.playing that holds whole seats, and what a phase leaves for the one thread that comes after.
type chunk struct {
	players []*player
	// first is the index of the first of them in Game.playing.
	first int
	// noted lists, in order, the players that need that thread.
	noted []*player
	// merged lists the cells that have merged into others, and still have their ids.
	merged   []core.Meal
	leader   *seat
	topScore float32
	// unordered says that some player's meals must be listed again, in the order of the tree.
	unordered bool
}

func (g *Game) startThreads(executor core.Executor) {
	g.threads.executor, g.threads.run, g.threads.show = executor, g.runTask, g.showTask
	g.threads.lender, _ = executor.(core.Lender)
}

// chunkCells decides whether the step is shared among threads, and returns how many cells a chunk should have.
func (g *Game) chunkCells() int {
	t := &g.threads
	if t.shared = g.playerCells >= cellsWorthSharing && t.executor.Workers() > 1; !t.shared {
		return maxChunkCells
	}
	workers := t.executor.Workers()
	if len(t.workers) < workers {
		t.workers = growTo(t.workers, workers)
	}
	return min(max(g.playerCells/(chunksPerWorker*workers), minChunkCells), maxChunkCells)
}

// forChunks calls each for every chunk.
func (g *Game) forChunks(each func(*Game, *chunk, *scratch)) { g.forChunksBeside(each, 0, nil) }

// forChunksBeside also calls aside so many times, in parallel with the chunks.
func (g *Game) forChunksBeside(each func(*Game, *chunk, *scratch), asides int, aside func(*Game, int, *scratch)) {
	t := &g.threads
	if t.shared {
		t.each, t.asides, t.aside = each, asides, aside
		t.executor.Run(asides+len(t.chunks), t.run)
		return
	}
	for i := range asides {
		aside(g, i, &g.work.scratch)
	}
	for i := range t.chunks {
		each(g, &t.chunks[i], &g.work.scratch)
	}
}

func (g *Game) runTask(worker, task int) {
	switch t := &g.threads; {
	case task >= t.asides:
		t.each(g, &t.chunks[task-t.asides], g.workerScratch(worker))
	case task == t.asides-1: // The last may be all of the ejected cells.
		t.aside(g, task, &g.work.scratch)
	default:
		t.aside(g, task, g.workerScratch(worker))
	}
}

func (g *Game) workerScratch(worker int) *scratch {
	s := g.threads.workers[worker]
	if s == nil {
		s = new(scratch)
		g.threads.workers[worker] = s
	}
	if s.reserved.growTo(g.reserved) {
		s.reserveChunk()
	}
	return s
}

// collectCounts ends a step for every worker.
func (g *Game) collectCounts() {
	g.collectFrom(&g.work.scratch)
	for _, s := range g.threads.workers {
		if s != nil {
			g.collectFrom(s)
		}
	}
}

func (g *Game) collectFrom(s *scratch) {
	g.contacts += s.contacts
	for kind, count := range s.limited {
		g.limited[kind] += count
	}
	s.meals, s.merged, s.crossing, s.contacts, s.limited = s.meals[:0], s.merged[:0], s.crossing[:0], 0, [limitKinds]uint64{}
}
