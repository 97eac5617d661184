package cells

import (
	"math"
	"slices"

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
	scene    *core.Scene
	threads  threads

	progress

	ids              *pool.IDs
	cells            *pool.Cells
	viruses, mothers pool.Block
	ejected, dead    crowd
	pellets          pellets

	// seats is indexed by player id. A free one has no id.
	seats  []*seat
	leader *seat
	// playing lists the players that have cells, in the order of their turns.
	playing     []*player
	playerCells int

	// tree holds a square around each of playing, and each virus and dead cell.
	tree *quadtree.Tree
	// waiting lists the players that look for a place in this step.
	waiting []*player
	// spawned holds what has appeared since the tree was built.
	spawned asm.Circles
	meals   []asm.Pair
	pops    []pop
	seen    []Cell
}

// progress is all of a world's state that is neither a cell nor a seat.
type progress struct {
	seed   uint64
	random core.Rand
	// nowMs and dtMs are real time. The step's game time is motion.Dt.
	nowMs, dtMs float64
	motion      asm.TickRules
	round       round

	joins                 uint64
	people, bots, minions int
	contacts              int
}

func newGame(config core.Config) *Game {
	g := &Game{scene: config.Scene}
	g.adopt(core.Read[settings](config.Values))
	g.enterPhase(0)
	g.area = asm.BoxAround(0, 0, g.HalfWidth, g.HalfHeight)
	g.seed, g.random = config.Seed, core.NewRand(config.Seed, 0)
	g.ids = pool.NewIDs(pool.MaxSlots)
	g.cells = pool.NewCells(g.ids, halves*maxSeats+maxBots+maxMinions+firstPlayerGroup)
	g.pellets = newPellets(g.area, g.PelletCount)
	g.ejected.tiles.Reserve(roomyCrowd)
	g.dead.tiles.Reserve(roomyCrowd)
	g.resizeSeats(1)
	g.playing = make([]*player, 0, halves*g.Seats+g.Bots)
	g.waiting = make([]*player, 0, cap(g.playing))
	g.spawned.Reserve(roomyList)
	g.meals = make([]asm.Pair, 0, mealsPerCell*roomyCrowd)
	g.pops = make([]pop, 0, roomyList)
	g.startThreads(config.Executor)
	return g
}

// adopt takes on settings, and what follows from them.
func (g *Game) adopt(s settings) {
	if s.LeafSize != g.LeafSize || s.TreeDepth != g.TreeDepth {
		g.tree = quadtree.New(halves*s.Seats+s.Bots+2*s.VirusCount+roomyList, s.LeafSize, s.TreeDepth)
	}
	if s.Hunters > 0 {
		g.seen = slices.Grow(g.seen[:0], roomyList)
	}
	g.settings, g.feedRate = s, newFeedRate(s.TimeScale, s.FeedDelayMs)
}

// commonBlocks returns the blocks that belong to no player.
func (g *Game) commonBlocks() [4]*pool.Block {
	return [...]*pool.Block{&g.ejected.Block, &g.dead.Block, &g.viruses, &g.mothers}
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
	g.steerMinions()
	g.spawn()
	g.splitAndFeed()
	g.moveAndPush()
	g.pushTeammates()
	g.eat()
	g.tendMothers()
	g.feedViruses()
	g.popPlayers()
	g.settlePlayers()
	g.endOversize()
	g.runRound()
	g.weighTeams()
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

// biggestCell returns the index of a living player's biggest cell. It is for between steps, when a block has no gaps.
func (g *Game) biggestCell(p *player) int {
	_, _, radii := g.run(&p.Block)
	return p.Start() + slices.Index(radii, slices.Max(radii))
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
