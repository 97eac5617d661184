package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

// Game is one world of cells. It is the core.Game that Definition makes.
type Game struct {
	settings
	feedRate feedRate
	area     asm.Box
	seed     uint64
	scene    *core.Scene
	threads  threads

	random core.Rand
	// nowMs and dtMs are real time. The step's game time is motion.Dt.
	nowMs, dtMs float64
	motion      asm.TickRules

	ids           *pool.IDs
	cells         *pool.Cells
	viruses       pool.Block
	ejected, dead crowd
	pellets       pellets

	// seats is indexed by player id. A free one has no id.
	seats        []*seat
	joins        uint64
	people, bots int
	leader       *seat
	// playing lists the players that have cells, in the order of their turns.
	playing     []*player
	playerCells int

	// tree holds a square around each of playing, and each virus and dead cell.
	tree *quadtree.Tree
	// spawned holds what has appeared since the tree was built.
	spawned  asm.Circles
	meals    []asm.Pair
	pops     []pop
	contacts int
}

func newGame(config core.Config) *Game {
	g := &Game{settings: core.Read[settings](config.Values), seed: config.Seed, scene: config.Scene}
	g.feedRate = newFeedRate(g.TimeScale, g.FeedDelayMs)
	g.area = asm.BoxAround(0, 0, g.HalfWidth, g.HalfHeight)
	g.random = core.NewRand(g.seed, 0)
	g.ids = pool.NewIDs(pool.MaxSlots)
	players := halves * (g.Seats + g.Bots)
	g.cells = pool.NewCells(g.ids, players+firstPlayerGroup)
	g.pellets = newPellets(g.area, g.PelletCount)
	g.ejected.tiles.Reserve(roomyCrowd)
	g.dead.tiles.Reserve(roomyCrowd)
	g.seats = []*seat{{}}
	g.playing = make([]*player, 0, players)
	g.tree = quadtree.New(players+2*g.VirusCount+roomyList, g.LeafSize, g.TreeDepth)
	g.spawned.Reserve(roomyList)
	g.meals = make([]asm.Pair, 0, mealsPerCell*roomyCrowd)
	g.pops = make([]pop, 0, roomyList)
	g.startThreads(config.Executor)
	return g
}

// Spec returns the world's periods and sizes.
func (g *Game) Spec() core.Spec {
	tickMs := 1000 / g.TickRate
	return core.Spec{
		StepMs: tickMs, SendMs: tickMs, InputMs: tickMs, BatchMs: tickMs,
		Seats: g.Seats, Slots: pool.MaxSlots,
		HalfWidth: g.HalfWidth, HalfHeight: g.HalfHeight, Quantum: 1,
	}
}

// Step advances the world by dtMs of real time.
func (g *Game) Step(dtMs float64) {
	g.contacts = 0
	steps := math.Ceil(dtMs / min(longestStepRealMs, longestStepGameMs/g.TimeScale))
	for range int(steps) {
		g.advanceClock(dtMs / steps)
		g.step()
	}
}

func (g *Game) step() {
	g.steerBots()
	g.spawn()
	g.splitAndFeed()
	g.moveAndPush()
	g.eat()
	g.feedViruses()
	g.pushCrowds()
	g.popPlayers()
	g.settlePlayers()
	g.endOversize()
}

// notANumber marks the place and radius of a cell that is gone, so that no kernel finds it.
func notANumber() float32 { return math.Float32frombits(0x7fc00000) }

func isGone(r float32) bool { return r != r }

// remove takes cell i out of play. Its block drops it when it is next arranged.
func (g *Game) remove(i int) {
	g.cells.X[i], g.cells.R[i] = notANumber(), notANumber()
	g.cells.Release(i)
}

// run returns the circles of a block.
func (g *Game) run(b *pool.Block) (x, y, r []float32) {
	from, to := b.Start(), b.End()
	return g.cells.X[from:to], g.cells.Y[from:to], g.cells.R[from:to]
}

func massOf(r float32) float32 { return r * r / 100 }

func radiusOf(mass float32) float32 { return core.Sqrt(mass * 100) }

// scale is how much bigger than normal everything is for a player or a cell of this mass.
func (g *Game) scale(mass float32) float32 {
	if g.NormalMass == 0 || mass <= g.NormalMass {
		return 1
	}
	return core.Sqrt(mass / max(g.NormalMass, 1))
}
