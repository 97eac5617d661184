package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const (
	// Lists start with room for a busy world, and grow once if it gets busier.
	roomyList  = 4096
	roomyCrowd = 32768

	// Below this many player cells, waking a thread costs more than it saves.
	cellsWorthSharing = 2000
	tasksPerWorker    = 16
)

// threads shares out the phases in which each player is on its own. Such a phase
// takes no ids, draws no random numbers and writes only that player's cells,
// so who runs it cannot change the result.
type threads struct {
	executor core.Executor
	scratch  []scratch
	run      func(worker, task int)

	tasks int
	each  func(*Game, *player, *scratch)
	aside func(*Game, *scratch)
}

// scratch is one worker's memory.
type scratch struct {
	arrange         pool.Scratch
	order           []int32
	keys, misplaced []uint64
	turns           []asm.Turn
	pairs           []asm.Pair
	near, found     asm.Circles
	before          []float32
	_               [64]byte // Keeps workers off each other's cache lines.
}

func (g *Game) startThreads(executor core.Executor) {
	g.threads = threads{executor: executor, scratch: make([]scratch, executor.Workers()), run: g.runTask}
	for i := range g.threads.scratch {
		s := &g.threads.scratch[i]
		s.arrange.Reserve(roomyCrowd)
		s.near.Reserve(roomyList)
		s.found.Reserve(roomyCrowd)
		s.order, s.before = make([]int32, 0, roomyCrowd), make([]float32, 0, 2*roomyCrowd)
		s.keys, s.misplaced = make([]uint64, 0, roomyList), make([]uint64, 0, roomyList)
		s.turns, s.pairs = make([]asm.Turn, 0, roomyList), make([]asm.Pair, pool.MaxSlots)
	}
}

// ownScratch is for the phases that run on one thread.
func (g *Game) ownScratch() *scratch { return &g.threads.scratch[0] }

// forPlayers calls each for everyone playing, and aside once beside them.
func (g *Game) forPlayers(each func(*Game, *player, *scratch), aside func(*Game, *scratch)) {
	t := &g.threads
	t.each, t.aside, t.tasks = each, aside, 1
	if len(t.scratch) > 1 && g.playerCells >= cellsWorthSharing {
		t.tasks = tasksPerWorker * len(t.scratch)
	}
	t.executor.Run(t.tasks, t.run)
}

func (g *Game) runTask(worker, task int) {
	t := &g.threads
	s := &t.scratch[worker]
	if task == 0 && t.aside != nil {
		t.aside(g, s)
	}
	n := len(g.playing)
	for _, p := range g.playing[task*n/t.tasks : (task+1)*n/t.tasks] {
		t.each(g, p, s)
	}
}
