package cells

import (
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const (
	// Lists start with room for a busy world, and grow once if it gets busier.
	roomyList  = 4096
	roomyCrowd = 32768

	// lanes is how many independent turns asm.Separate takes at once.
	lanes = 16
	// A team stays in the first-level cache. Threads get smaller ones, to even out their shares.
	cellsPerTeam       = 2048
	cellsPerSharedTeam = 1024
	// Below this many player cells, waking a thread costs more than it saves.
	cellsWorthSharing = 2000
)

// threads shares out the phases in which each player is on its own. Such a phase
// takes no ids, draws no random numbers and writes only that player's cells,
// so neither who runs it nor who is in a team can change the result.
type threads struct {
	executor core.Executor
	scratch  []scratch
	run      func(worker, task int)

	// bySize lists the players, most cells first, and teams cuts it into runs of like size.
	bySize []*player
	teams  [][]*player
	shared bool

	each  func(*Game, []*player, *scratch)
	aside func(*Game, *scratch)
}

// scratch is one worker's memory.
type scratch struct {
	arrange            pool.Scratch
	order              []int32
	keys, misplaced    []uint64
	turns, mixed       []asm.Turn
	pairs              []asm.Pair
	stage, near, found asm.Circles
	_                  [64]byte // Keeps workers off each other's cache lines.
}

func (g *Game) startThreads(executor core.Executor) {
	players := cap(g.playing)
	g.threads = threads{
		executor: executor, scratch: make([]scratch, executor.Workers()), run: g.runTask,
		bySize: make([]*player, 0, players), teams: make([][]*player, 0, players/lanes+2*pool.MaxSlots/cellsPerSharedTeam+1),
	}
	for i := range g.threads.scratch {
		s := &g.threads.scratch[i]
		s.arrange.Reserve(roomyCrowd)
		s.stage.Reserve(roomyCrowd + 100)
		s.near.Reserve(roomyList)
		s.found.Reserve(roomyCrowd)
		s.order, s.pairs = make([]int32, 0, roomyCrowd), make([]asm.Pair, pool.MaxSlots)
		s.keys, s.misplaced = make([]uint64, 0, max(players, roomyList)), make([]uint64, 0, roomyList)
		s.turns, s.mixed = make([]asm.Turn, 0, roomyCrowd), make([]asm.Turn, 0, roomyCrowd)
	}
}

// ownScratch is for the phases that run on one thread.
func (g *Game) ownScratch() *scratch { return &g.threads.scratch[0] }

// formTeams groups the players whose pushes will run side by side.
func (g *Game) formTeams() {
	t, s := &g.threads, g.ownScratch()
	s.keys = s.keys[:0]
	for i, p := range g.playing {
		s.keys = append(s.keys, uint64(p.Len())<<32|uint64(i))
	}
	slices.Sort(s.keys)
	t.shared = len(t.scratch) > 1 && g.playerCells >= cellsWorthSharing
	room := cellsPerTeam
	if t.shared {
		room = cellsPerSharedTeam
	}
	t.bySize, t.teams = t.bySize[:0], t.teams[:0]
	first, cells := 0, 0
	for i := range s.keys {
		p := g.playing[uint32(s.keys[len(s.keys)-1-i])]
		t.bySize = append(t.bySize, p)
		if cells += p.Len(); cells >= room || i+1-first == lanes || i+1 == len(s.keys) {
			t.teams = append(t.teams, t.bySize[first:])
			first, cells = i+1, 0
		}
	}
}

// forTeams calls each for every team, and aside, if any, once beside them.
func (g *Game) forTeams(each func(*Game, []*player, *scratch), aside func(*Game, *scratch)) {
	t := &g.threads
	t.each, t.aside = each, aside
	if t.shared {
		t.executor.Run(1+len(t.teams), t.run)
		return
	}
	for task := range 1 + len(t.teams) {
		g.runTask(0, task)
	}
}

func (g *Game) runTask(worker, task int) {
	t := &g.threads
	if task > 0 {
		t.each(g, t.teams[task-1], &t.scratch[worker])
	} else if t.aside != nil {
		t.aside(g, &t.scratch[worker])
	}
}
