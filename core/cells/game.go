package cells

import (
	"math"
	"slices"
	"strings"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/pool"
)

// Game is one world of cells. It is the core.Game that Definition makes.
type Game struct {
	settings
	feedRate feedRate
	area     asm.Box
	scene    *core.Scene
	parties  *core.Parties
	threads  threads

	worldState

	// hooks is nil unless the game is a Variant, and eatRule unless its rules are one.
	hooks   *World
	eatRule EatRule

	ids              *pool.IDs
	cells            *solver.Cells
	viruses, mothers solver.Block
	ejected, dead    crowd
	pellets          pellets

	// seats is indexed by player id. A free one has no id.
	seats  []*seat
	leader *seat
	// playing lists the players that have cells, in the order in which they eat.
	playing []*player
	// playerCells is how many they had when they were listed.
	playerCells int

	// acting lists those of playing that may split or feed in this step, and waiting the players that look for a place.
	acting, waiting []*player
	// noted is the memory of the chunks' lists.
	noted []*player
	// topScore is the highest of any player after the step.
	topScore float32

	strips []strip
	// spawned holds what has appeared since the bodies were listed.
	spawned asm.Circles
	pops    []pop
	seen    []Cell

	// These are what Show works with.
	shown      []shownBlock
	shownEnd   int
	shownOrder []uint64

	reserved room
	// work is nil between the steps of a world that borrows it.
	work         *workspace
	betweenSteps *scratch
	limited      [limitKinds]uint64

	codec core.Codec
}

// worldState is all of a world's state that is neither a cell nor a seat.
type worldState struct {
	seed   uint64
	random core.Rand
	// nowMs and dtMs are real time. The step's game time is motion.Dt.
	nowMs, dtMs float64
	motion      solver.MotionRules
	round       round

	joins                 uint64
	people, bots, minions int
	contacts              int
	// minionsWanted is set once anyone has been granted a minion.
	minionsWanted bool
	// No seat below firstFreeSeat is free.
	firstFreeSeat int
}

func newGame(config core.Config) *Game {
	g := &Game{scene: config.Scene, parties: config.Parties}
	g.applySettings(core.Read[settings](config.Values))
	g.enterPhase(0)
	g.area = asm.BoxAround(0, 0, g.HalfWidth, g.HalfHeight)
	g.seed, g.random = config.Seed, core.NewRand(config.Seed, 0)
	g.ids = pool.NewIDs(g.slots())
	g.cells = solver.NewCells(g.ids)
	g.pellets = newPellets(g.area, g.PelletCount)
	g.reserveSeats(2 + g.Bots)
	g.resizeSeats(1)
	g.startThreads(config.Executor)
	return g
}

// applySettings stores the settings, and the values that are derived from them.
func (g *Game) applySettings(s settings) {
	if s.Hunters > 0 {
		g.seen = kernel.WithCapacity(g.seen, minFoundReserve)
	}
	// Settings spell a player's name as OgarX does.
	s.OversizeMessage = strings.ReplaceAll(s.OversizeMessage, "${c.name}", core.NamePlaceholder)
	s.RoundMessage = strings.ReplaceAll(s.RoundMessage, "${c.name}", core.NamePlaceholder)
	g.settings, g.feedRate = s, newFeedRate(s.TimeScale, s.FeedDelayMs)
}

// commonBlocks returns the blocks that belong to no player.
func (g *Game) commonBlocks() [4]*solver.Block {
	return [...]*solver.Block{&g.ejected.Block, &g.dead.Block, &g.viruses, &g.mothers}
}

// Spec returns the world's periods and sizes.
func (g *Game) Spec() core.Spec { return specOf(g.settings) }

func specOf(s settings) core.Spec {
	tickMs := 1000 / s.TickRate
	return core.Spec{
		StepMs: tickMs, SendMs: tickMs, InputMs: tickMs, BatchMs: tickMs,
		Seats: s.Seats, Teams: s.Teams, Slots: s.slots(),
		HalfWidth: s.HalfWidth, HalfHeight: s.HalfHeight, Quantum: 1, MinorKinds: 1<<KindEjected | 1<<KindDead,
	}
}

// Step advances the world by dtMs of real time.
func (g *Game) Step(dtMs float64) {
	g.reserve()
	g.takeWorkspace()
	g.contacts = 0
	steps := math.Ceil(dtMs / min(longestStepRealMs, longestStepGameMs/g.TimeScale))
	for range int(steps) {
		g.advanceClock(dtMs / steps)
		g.step()
	}
	g.returnWorkspace()
}

func (g *Game) step() {
	g.steerBots()
	g.steerMinions()
	g.listPlayers()
	g.spawn()
	g.splitAndFeed()
	g.limited[limitCells] += uint64(boolToInt(g.spareSlots() <= 0))
	g.moveAndPush()
	g.pushTeammates()
	g.eat()
	g.updateMothers()
	g.feedViruses()
	g.popPlayers()
	if g.hooks != nil {
		g.hooks.runRules()
	}
	g.settlePlayers()
	if g.hooks != nil {
		g.hooks.placeAdded()
	}
	g.endOversize()
	g.runRound()
	g.weighTeams()
	g.collectCounts()
}

// notANumber marks the place and radius of a cell that is gone, so that no kernel finds it.
func notANumber() float32 { return math.Float32frombits(0x7fc00000) }

func isGone(r float32) bool { return r != r }

// remove takes cell i out of play. Its block drops it when it is next arranged.
func (g *Game) remove(i int) {
	g.cells.X[i], g.cells.R[i] = notANumber(), notANumber()
	g.cells.Release(i)
}

// circlesOf returns the circles of a block.
func (g *Game) circlesOf(b *solver.Block) (x, y, r []float32) {
	from, to := b.Start(), b.End()
	return g.cells.X[from:to], g.cells.Y[from:to], g.cells.R[from:to]
}

// biggestCell returns the index of a living player's biggest cell. It is for between steps, when a block has no gaps.
func (g *Game) biggestCell(p *player) int {
	_, _, radii := g.circlesOf(&p.Block)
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
