package gems

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

type seat = kit.Seat[player]

type player struct {
	// body is the index among the bodies, while alive.
	body int
	// speed is in units a millisecond.
	angle, speed float32
	movedAtMs    float64

	life     life
	botState botState
}

// life holds the statistics of the current life or the last one.
type life struct {
	bornMs, diedMs float64
	gems           uint32
	meals          uint16
	killer         core.PlayerID
	// score and size are set at death.
	score, size float32
}

const (
	spawnTries = 20
	// spawnGap is the room that a new player gets, if the map has it.
	spawnGap = 200
	// partyReach is how far from a friend they may be.
	partyReach = 450
)

// walk applies one input. The client's motion.ts does the same, to the same bits.
func (g *game) walk(p *seat, angle float32) {
	sin, cos := core.SinCos(angle)
	stride := p.Data.stride()
	p.Data.angle = angle
	g.arrive(p, p.X+float32(cos*stride), p.Y+float32(sin*stride))
}

// stride is the distance that one input covers.
func (p *player) stride() float32 { return p.speed * inputMs }

// arrive ends a move, within the walls. Each step picks up what it touches, so a batch cannot jump a trap.
func (g *game) arrive(p *seat, x, y float32) {
	b, i := g.bodies, p.Data.body
	p.X = core.Clamp(x, b.R[i]-g.HalfWidth, g.HalfWidth-b.R[i])
	p.Y = core.Clamp(y, b.R[i]-g.HalfHeight, g.HalfHeight-b.R[i])
	b.X[i], b.Y[i], p.Data.movedAtMs = p.X, p.Y, g.nowMs
	g.pickUp(p)
}

func (g *game) size(p *seat) float32 { return g.bodies.R[p.Data.body] }

// area is the square of a player's radius.
func (g *game) area(p *seat) float32 { return float32(g.size(p) * g.size(p)) }

func (g *game) setArea(p *seat, area float32) {
	size := core.Clamp(core.Sqrt(area), g.MinSize, g.MaxSize)
	g.bodies.R[p.Data.body] = size
	p.Data.speed = float32(g.Speed/1000) * core.Pow(g.StartSize/size, g.Slowdown)
}

func (g *game) spawnPlayers() {
	for p := range g.players.All() {
		if !p.SpawnDue(g.nowMs) {
			continue
		}
		x, y := g.safePlace(p)
		p.Spawn(x, y)
		p.Data = player{body: g.bodies.Add(x, y, g.StartSize, p), life: life{bornMs: g.nowMs}, movedAtMs: g.nowMs - stillMs}
		g.setArea(p, g.StartSize*g.StartSize)
		if p.Bot {
			p.Data.botState = newBotState(&p.Rand)
		}
	}
}

// safePlace looks for a place far from players and off traps. On a crowded map it asks for less with each try.
func (g *game) safePlace(p *seat) (x, y float32) {
	area := g.players.SpawnArea(p, g.parties, asm.BoxAround(0, 0, g.HalfWidth-g.StartSize, g.HalfHeight-g.StartSize), partyReach)
	for left := spawnTries - 1; left >= 0; left-- {
		x, y = p.Rand.Between(area.MinX, area.MaxX), p.Rand.Between(area.MinY, area.MaxY)
		reach := g.StartSize + float32(spawnGap*left/spawnTries)
		if g.query(g.tree, x, y, reach) == 0 && g.query(g.traps.grid, x, y, 2*g.StartSize) == 0 {
			break
		}
	}
	return x, y
}

func (g *game) randomPlace(rand *core.Rand, size float32) (x, y float32) {
	return rand.Between(size-g.HalfWidth, g.HalfWidth-size), rand.Between(size-g.HalfHeight, g.HalfHeight-size)
}

func (g *game) die(p *seat, killer core.PlayerID) {
	d := &p.Data
	d.life.diedMs, d.life.killer, d.life.score, d.life.size = g.nowMs, killer, p.Score, g.size(p)
	p.Die(g.scene, killer)
	if p.Bot {
		p.RespawnAt(g.nowMs + g.BotRespawnMs)
	}
	g.bodies.Remove(d.body)
	if d.body < g.bodies.Len() {
		g.bodies.Data[d.body].Data.body = d.body
	}
}

// index is the tree of players, or a grid of pickups.
type index interface {
	Query(found *asm.Circles, box asm.Box)
}

// query finds what overlaps a circle, and returns the count n. The first n of g.hits are their indices in g.found.
func (g *game) query(in index, x, y, r float32) int {
	f := &g.found
	f.Truncate(0)
	in.Query(f, asm.BoxAround(x, y, r, r))
	return asm.Overlap(g.hits, 0, f.X, f.Y, f.R, x, y, r)
}
