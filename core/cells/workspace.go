package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/quadtree"
)

const (
	// A world that has reserved more cells than this keeps a workspace of its own.
	maxBorrowingCells = 8192
	// minFoundReserve covers the pellets under a big player.
	minFoundReserve = 512
)

// workspace is the memory that is needed only during a step. Small worlds borrow one from
// the host, if it is a core.Lender, so that they share it and find it in the cache.
type workspace struct {
	// scratch is for the work that one thread does at a time, which may span the whole world.
	scratch
	bodies                  bodies
	ejectedTiles, deadTiles quadtree.Tiles
}

// scratch is one worker's memory.
type scratch struct {
	buffer, near, found asm.Circles
	order               []int32
	keys, misplaced     []uint64
	pairs               []solver.Pair
	bySize              []*player
	groups              solver.GroupScratch
	arrange             solver.Scratch
	ranges              []solver.ContactRange
	covers              quadtree.Covers

	// These lists and counts grow through a step.
	meals    []solver.Pair
	merged   []core.Meal
	crossing []solver.ContactRange
	contacts int
	limited  [limitKinds]uint64

	reserved room
	_        [64]byte // Keeps workers off each other's cache lines.
}

// workspaceKey names workspaces to a core.Lender.
type workspaceKey struct{}

// takeWorkspace starts a step.
func (g *Game) takeWorkspace() {
	if g.borrows() {
		g.work, _ = g.threads.lender.Borrow(workspaceKey{}).(*workspace)
	}
	if g.work == nil {
		g.work = new(workspace)
	}
	w := g.work
	g.ejected.tiles, g.dead.tiles = &w.ejectedTiles, &w.deadTiles
	if w.reserved.growTo(g.reserved) {
		w.reserve()
	}
}

// returnWorkspace ends a step.
func (g *Game) returnWorkspace() {
	if g.borrows() {
		g.threads.lender.Return(workspaceKey{}, g.work)
		g.work = nil
	}
}

func (g *Game) borrows() bool {
	return g.threads.lender != nil && g.reserved.cells <= maxBorrowingCells
}

// ownScratch is for the thread that runs the world. It may be used between steps too.
func (g *Game) ownScratch() *scratch {
	if g.work != nil {
		return &g.work.scratch
	}
	if g.betweenSteps == nil {
		g.betweenSteps = new(scratch)
	}
	return g.betweenSteps
}

func (w *workspace) reserve() {
	r := w.reserved
	w.ejectedTiles.Reserve(r.cells)
	w.deadTiles.Reserve(r.cells / 4)
	w.bodies.loose.Reserve(r.bodies)
	w.bodies.tree.Reserve(r.treeBodies, r.treeNodes)
	w.reserveRun(r.ranges)
	w.reserveChunk()
}

// reserveChunk is for a worker, which holds one chunk at a time and its share of a step's meals.
func (s *scratch) reserveChunk() {
	r := s.reserved
	cells := min(r.cells, maxChunkCells)
	s.reserveRun(cells)
	s.groups.Reserve(cells, 2*r.ownCells)
	s.near.Truncate(0)
	s.near.Reserve(max(cells/4, r.bodies/4, min(r.bodies, minFoundReserve)))
	s.found.Truncate(0)
	s.found.Reserve(max(cells/2, minFoundReserve))
	s.keys, s.misplaced, s.pairs = kernel.WithCapacity(s.keys, 2*r.ownCells), kernel.WithCapacity(s.misplaced, 2*r.ownCells), kernel.WithCapacity(s.pairs, cells/2)
	s.bySize = kernel.WithCapacity(s.bySize, 2*min(halves*r.players, maxChunkPlayers+1))
	s.meals = kernel.WithCapacity(s.meals, r.cells/2+mealsPerCell*r.ownCells+mealsPerPlayer)
	s.merged, s.crossing = kernel.WithCapacity(s.merged, r.cells/8), kernel.WithCapacity(s.crossing, r.cells/32)
}

// reserveRun makes room for sorting and pushing so many cells at once.
func (s *scratch) reserveRun(cells int) {
	s.arrange.Reserve(cells)
	s.resizeBuffer(cells + solver.RangeSlack)
	s.order, s.ranges = kernel.WithCapacity(s.order, cells), kernel.WithCapacity(s.ranges, cells)
	s.groups.Reserve(cells, 0)
	s.covers.Reserve(cells)
}
