package cells

import (
	"fmt"
	"math"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

// saveVersion is raised whenever the fields change. Earlier versions must still load.
const saveVersion = 1

// What a save may hold. Each is well beyond what any settings can produce.
const (
	maxSavedLength       = 1e12
	maxSavedPlayerRadius = 1e8
	maxSavedSeats        = math.MaxUint16 + 1
)

// CanSave is false for a variant whose rules are no SaveRule.
func (g *Game) CanSave() bool {
	if g.hooks == nil {
		return true
	}
	_, ok := g.hooks.rules.(SaveRule)
	return ok
}

// Save appends the world, for core.World.Save.
func (g *Game) Save(dst []byte) []byte { return g.codec.Save(dst, saveVersion, g.fields) }

// load fills a new game.
func load(g *Game, data []byte) (core.Game, error) {
	if !g.CanSave() {
		return nil, fmt.Errorf("%s cannot be loaded: its rules have no Fields method", g.hooks.variant.Name)
	}
	return g, g.codec.Load(data, saveVersion, g.fields)
}

// fields leaves out what each step makes before it uses it: the motion rules, the list of players, the tree and the tiles.
func (g *Game) fields(c *core.Codec) {
	c.Rand(&g.random)
	c.Uint64(&g.seed, &g.joins)
	c.Millis(&g.nowMs)
	c.Int(&g.contacts, 0, math.MaxInt)
	g.round.fields(c)
	c.Check(g.round.phaseMs <= g.nowMs, "a round starts in the future")
	c.IDs(g.ids)
	g.pelletFields(c)
	gaps := g.blockFields(c, &g.ejected.Block, maxSavedLength) + g.blockFields(c, &g.dead.Block, maxSavedLength)
	c.Check(gaps <= g.ids.Slots(), "too many cells have just been eaten")
	c.Check(g.blockFields(c, &g.viruses, maxSavedLength)+g.blockFields(c, &g.mothers, maxSavedLength) == 0, "a virus has no id")
	g.seatsFields(c)
	if g.hooks != nil {
		g.hooks.fields(c)
	}
}

func (r *round) fields(c *core.Codec) {
	core.IntField(c, &r.Phase, 0, RoundWon)
	c.Int(&r.SecondsLeft, 0, math.MaxInt)
	c.Int(&r.Contenders, 0, maxSavedSeats)
	c.Player(&r.Winner)
	c.Float32(0, 1, &r.Border, &r.swept)
	c.Millis(&r.phaseMs)
	for team := range c.Len(maxTeams, maxTeams) {
		c.Float32(0, 2, &r.TeamShares[team])
	}
}

// blockFields lists a block as runs of cells and of gaps, and returns the number of gaps.
// Gaps are kept because a crowd's length, gaps included, sets the size of its tiles.
func (g *Game) blockFields(c *core.Codec, b *solver.Block, maxRadius float32) (allGaps int) {
	cells, count := g.cells, b.Len()
	if c.Int(&count, 0, 2*g.ids.Slots()); count == 0 || c.Loading() && !c.Check(cells.Restore(b, count), "it has too many cells") {
		return 0
	}
	for at, end := b.Start(), b.End(); at < end && !c.Failed(); {
		var living, gaps int
		if !c.Loading() {
			for at+living < end && cells.ID[at+living] != 0 {
				living++
			}
			for at+living+gaps < end && cells.ID[at+living+gaps] == 0 {
				gaps++
			}
		}
		c.Int(&living, 0, end-at)
		c.Int(&gaps, boolToInt(living == 0), end-at-living)
		g.cellFields(c, at, at+living, maxRadius)
		at += living
		for i := at; c.Loading() && i < at+gaps; i++ {
			cells.X[i], cells.R[i] = notANumber(), notANumber()
		}
		at, allGaps = at+gaps, allGaps+gaps
	}
	if c.Loading() {
		cells.CountIDs(b)
	}
	return allGaps
}

func (g *Game) cellFields(c *core.Codec, from, to int, maxRadius float32) {
	cells := g.cells
	for i := from; i < to; i++ {
		c.IDWhile(true, &cells.ID[i])
		core.IntField(c, &cells.Tag[i], 0, math.MaxUint32)
	}
	c.Column(-maxSavedLength, maxSavedLength, cells.X[from:to])
	c.Column(-maxSavedLength, maxSavedLength, cells.Y[from:to])
	c.Column(0, maxRadius, cells.R[from:to])
	c.Column(-math.MaxFloat32, math.MaxFloat32, cells.Age[from:to])
	c.Column(-2, 2, cells.DirX[from:to])
	c.Column(-2, 2, cells.DirY[from:to])
	c.Column(0, maxSavedLength, cells.Boost[from:to])
}

func (g *Game) seatsFields(c *core.Codec) {
	count := c.Len(len(g.seats), maxSavedSeats)
	for id := 1; id < count && !c.Failed(); id++ {
		if c.Loading() {
			g.resizeSeats(id + 1)
		}
		g.seatFields(c, id, count)
	}
	// The leader is as of the last step, and may have died or left since.
	leader := max(slices.Index(g.seats, g.leader), 0)
	if c.Int(&leader, 0, len(g.seats)-1); c.Loading() {
		if leader > 0 {
			g.leader = g.seats[leader]
		}
		g.countSeats(c)
	}
}

func (g *Game) seatFields(c *core.Codec, id, count int) {
	s := g.seats[id]
	// The hash has these even for a free seat.
	c.Rand(&s.random)
	for half := range s.players {
		p := &s.players[half]
		c.Int(&p.splits, 0, maxQueuedPresses)
		c.Int(&p.feeds, 0, maxQueuedPresses)
		c.Float32(-maxSavedLength, maxSavedLength, &p.aimX, &p.aimY)
	}
	taken := s.id != 0
	if c.Bool(&taken); !taken {
		return
	}
	if c.Loading() {
		s.id, s.players[0].seat, s.players[1].seat = core.PlayerID(id), s, s
	}
	lastID := core.PlayerID(count - 1)
	core.IntField(c, &s.role, person, minion)
	core.IntField(c, &s.owner, 0, lastID)
	core.IntField(c, &s.life.killer, 0, lastID)
	c.Player(&s.watched)
	c.Int(&s.active, 0, halves-1)
	c.Int(&s.minions.wanted, 0, maxOwnMinions)
	c.Int(&s.spreadCells, 0, math.MaxInt32)
	c.Bool(&s.left, &s.alive, &s.spectating, &s.minions.frozen)
	c.Millis(&s.nextDecisionMs, &s.life.startMs, &s.life.endMs)
	c.Float(&s.centreX, &s.centreY, &s.viewReach, &s.spread)
	for _, b := range [...]*asm.Box{&s.body, &s.view} {
		c.Float(&b.MinX, &b.MinY, &b.MaxX, &b.MaxY)
	}
	c.Float32(0, math.MaxFloat32, &s.life.peak, &s.life.recorded, &s.life.startMass[0], &s.life.startMass[1])
	core.IntField(c, &s.life.kills, 0, math.MaxUint32)
	core.IntField(c, &s.life.eaten, 0, math.MaxUint32)
	a, b := &s.players[0], &s.players[1]
	g.playerFields(c, a)
	g.playerFields(c, b)
	c.Check(s.alive == (a.Len()+b.Len() > 0), "a player is alive with no cells, or dead with some")
	c.Check(!s.left || s.alive && !a.wantsSpawn && !b.wantsSpawn, "a player who has left is still playing")
	c.Check((s.role == minion) == (s.owner != 0) && (s.role == person || s.minions.wanted == 0), "a minion has no person")
}

func (g *Game) playerFields(c *core.Codec, p *player) {
	c.Bool(&p.feedHeld, &p.wantsSpawn, &p.fresh, &p.dying, &p.lock.on)
	c.Millis(&p.nextFeedMs, &p.poppedMs, &p.searchedMs)
	c.Float64(math.Inf(-1), math.MaxFloat64, &p.changedMs)
	c.Float32(-2, 2, &p.lock.dirX, &p.lock.dirY)
	core.IntField(c, &p.births, 0, math.MaxUint32)
	c.Check(g.blockFields(c, &p.Block, maxSavedPlayerRadius) == 0, "a player's cell has no id")
	if c.Check(p.Len() <= maxOwnCells, "a player has too many cells"); c.Loading() && p.Len() > 0 {
		g.measure(p)
	}
}

// countSeats works out the counts that follow from loaded seats.
func (g *Game) countSeats(c *core.Codec) {
	for _, s := range g.seats {
		switch {
		case !s.seated():
		case s.role == person:
			g.people++
			g.minionsWanted = g.minionsWanted || s.minions.wanted > 0
		case s.role == bot:
			g.bots++
		default:
			owner := g.seats[s.owner]
			c.Check(owner.seated() && owner.role == person, "a minion has no person")
			g.minions, g.minionsWanted = g.minions+1, true
			owner.minions.count++
		}
	}
	c.Check(g.people <= g.Seats && g.bots <= maxBots && g.minions <= maxMinions, "it has too many players")
}

func (w *World) fields(c *core.Codec) {
	c.Rand(&w.random)
	core.SliceField(c, &w.markers, MaxMarkers, func(m *core.Entity) {
		if c.ID(&m.ID); m.ID == 0 {
			return
		}
		core.IntField(c, &m.Kind, KindMarker, KindMarker)
		core.IntField(c, &m.Extra, 0, math.MaxUint32)
		c.Float(&m.X, &m.Y)
		c.Float32(0, maxSavedLength, &m.Size)
	})
	c.Versioned(w.variant.Version, w.rules.(SaveRule).Fields)
}
