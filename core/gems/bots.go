package gems

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// A bot looks around a few times a second and turns no faster than a hand would,
// so it can be surprised, cornered and led into traps.
const (
	quickestLookMs, slowestLookMs = 120, 320
	turnPerMs                     = 0.009

	// These are measured from a bot's rim.
	playerSight, gemSight, trapSight, wallSight = 260, 220, 70, 60
	// These weigh against the pull of a gem, which is 1.
	fear, trapDread, wallDread = 5, 3, 2

	// A bot hunts only what is clearly smaller, and only in spells, so no chase lasts for ever.
	preyShare                       = 0.9
	shortestSpellMs, longestSpellMs = 2000, 6000
	// amble is the share of its speed that a bot uses outside a chase, so that it can be caught.
	amble = 0.75
)

type botState struct {
	// boldness, from 0 to 1, makes a bot hunt more often and flee later.
	boldness             float32
	goal                 float32
	hunting, chasing     bool
	lookAtMs, spellEndMs float64
}

func newBotState(rand *core.Rand) botState { return botState{boldness: rand.Between(0, 1)} }

// steering sums the directions in which a bot is drawn.
type steering struct{ x, y float32 }

func (w *steering) add(dx, dy, weight float32) {
	if length := core.Length(dx, dy); length > 0 {
		w.x += float32(dx / length * weight)
		w.y += float32(dy / length * weight)
	}
}

func (g *game) moveBots(dtMs float32) {
	b := g.bodies
	asm.Advance(b.X, b.Y, b.VX, b.VY, dtMs) // People have no velocity: their inputs move them.
	for i, p := range b.Data {
		if p.Bot {
			g.arrive(p, b.X[i], b.Y[i])
		}
	}
}

func (g *game) steerBots(dtMs float32) {
	for i, p := range g.bodies.Data {
		if !p.Bot {
			continue
		}
		d := &p.Data
		if g.nowMs >= d.botState.lookAtMs {
			g.look(p)
		}
		limit := float32(turnPerMs * dtMs)
		d.angle = wrap(d.angle + core.Clamp(wrap(d.botState.goal-d.angle), -limit, limit))
		sin, cos := core.SinCos(d.angle)
		g.bodies.VX[i], g.bodies.VY[i] = cos*g.pace(p), sin*g.pace(p)
	}
}

// pace is the speed at which a player really moves.
func (g *game) pace(p *seat) float32 {
	switch {
	case !p.Bot:
		return p.Data.speed
	case p.Data.botState.chasing:
		return p.Data.speed * g.BotSpeed
	}
	return p.Data.speed * g.BotSpeed * amble
}

// wrap returns the same direction, from -π to π.
func wrap(angle float32) float32 {
	return float32(math.Remainder(float64(angle), 2*math.Pi))
}

func (g *game) look(p *seat) {
	m := &p.Data.botState
	m.lookAtMs = g.nowMs + float64(p.Rand.Between(quickestLookMs, slowestLookMs))
	if g.nowMs >= m.spellEndMs {
		m.hunting = !m.hunting && p.Rand.Between(0, 1) < m.boldness
		m.spellEndMs = g.nowMs + float64(p.Rand.Between(shortestSpellMs, longestSpellMs))
	}
	var w steering
	if m.chasing = g.reactToPlayers(p, &w); !m.chasing {
		g.seekGems(p, &w)
	}
	g.avoidHazards(p, &w)
	m.goal = core.Atan2(w.y, w.x)
}

// reactToPlayers flees the bigger and, in a hunting spell, chases the nearest smaller. It reports whether there is a chase.
func (g *game) reactToPlayers(p *seat, w *steering) bool {
	size, m := g.size(p), &p.Data.botState
	alarm := playerSight/2 - float32(m.boldness*(playerSight/3))
	var prey *seat
	nearest := float32(playerSight)
	for _, hit := range g.hits[:g.query(g.tree, p.X, p.Y, size+playerSight)] {
		other := g.playerAt(hit)
		if other == nil || g.players.Allied(p.Player, other.Player) {
			continue
		}
		gap := core.Length(other.X-p.X, other.Y-p.Y) - size - g.size(other)
		if g.size(other) > size && gap < alarm {
			w.add(p.X-other.X, p.Y-other.Y, fear*(1-gap/alarm))
		} else if m.hunting && g.size(other) < size*preyShare && gap < nearest {
			prey, nearest = other, gap
		}
	}
	if prey != nil {
		// Aim where it is going, which is what makes a slower hunter dangerous.
		sin, cos := core.SinCos(prey.Data.angle)
		lead := max(nearest, 0)
		w.add(prey.X+float32(cos*lead)-p.X, prey.Y+float32(sin*lead)-p.Y, 1)
	}
	return prey != nil
}

// seekGems heads for a near gem, and prefers one that needs little turning. With none in sight it wanders.
func (g *game) seekGems(p *seat, w *steering) {
	sin, cos := core.SinCos(p.Data.angle + p.Rand.Between(-0.3, 0.3))
	toX, toY, least := cos, sin, float32(math.MaxFloat32)
	for _, hit := range g.hits[:g.query(g.gems.grid, p.X, p.Y, g.size(p)+gemSight)] {
		dx, dy := g.found.X[hit]-p.X, g.found.Y[hit]-p.Y
		if cost := core.Length(dx, dy) - float32(core.Dot(dx, dy, cos, sin)*0.6); cost < least {
			toX, toY, least = dx, dy, cost
		}
	}
	w.add(toX, toY, 1)
}

func (g *game) avoidHazards(p *seat, w *steering) {
	size := g.size(p)
	for _, hit := range g.hits[:g.query(g.traps.grid, p.X, p.Y, size+trapSight)] {
		dx, dy := p.X-g.found.X[hit], p.Y-g.found.Y[hit]
		w.add(dx, dy, trapDread*(1-(core.Length(dx, dy)-size-g.TrapSize)/trapSight))
	}
	w.add(-p.X, 0, wallDread*max(1-(g.HalfWidth-size-max(p.X, -p.X))/wallSight, 0))
	w.add(0, -p.Y, wallDread*max(1-(g.HalfHeight-size-max(p.Y, -p.Y))/wallSight, 0))
}
