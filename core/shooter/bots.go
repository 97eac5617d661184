package shooter

import (
	"math"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
)

// A bot holds the keys that a person would. It looks around only twice a second
// or so, and lines up with where a target was, so a quick person beats it.
const (
	quickestLookMs, slowestLookMs = 350, 800
	aimError, fireWithin, slack   = 45, 30, 14
	// It takes no notice of what is further ahead than this share of the field.
	sightShare = 0.62
	// It sidesteps what will come within berth in the next alarmMs.
	alarmMs, berth, sidestep = 600, 14, 110
	// grudge is how often it picks on a rival who is ahead of it.
	grudge = 0.5
	// nerve is how often it fires at what it has lined up with.
	nerve = 0.5
)

type botState struct {
	goalX, goalY float32
	firing       bool
	lookAtMs     float64
}

// botKeys returns what a bot holds for its next input. A person who sends no input holds no keys.
func (g *game) botKeys(p *seat) uint8 {
	if !p.Bot || g.nowMs < 0 {
		return 0
	}
	m := &p.Data.botState
	if g.nowMs >= m.lookAtMs {
		g.look(p)
	}
	dy := m.goalY - p.Y
	held := kit.KeysToward(m.goalX-p.X, dy, slack)
	if m.firing && max(dy, -dy) < fireWithin {
		held |= kit.KeyFire
	}
	return held
}

func (g *game) look(p *seat) {
	m := &p.Data.botState
	m.lookAtMs = g.nowMs + float64(p.Rand.Between(quickestLookMs, slowestLookMs))
	m.goalX = core.Clamp(p.X+p.Rand.Between(-90, 90), startGap/2-g.HalfWidth, -g.HalfWidth/4)
	m.goalY, m.firing = g.chooseLine(p)
	m.firing = m.firing && p.Rand.Between(0, 1) < nerve
	m.goalY += p.Rand.Between(-aimError, aimError)
	if y, comes := threatTo(p, g.bolts); comes {
		g.dodge(p, y)
	} else if y, comes := threatTo(p, g.enemies); comes {
		g.dodge(p, y)
	}
}

// chooseLine returns the height of the target that is least out of a bot's way, if it sees one.
func (g *game) chooseLine(p *seat) (y float32, found bool) {
	y, least := p.Y, float32(math.MaxFloat32)
	consider := func(targetX, targetY float32) {
		ahead, aside := targetX-p.X, max(targetY-p.Y, p.Y-targetY)
		if ahead > shipSize && ahead < 2*sightShare*g.HalfWidth && aside < least {
			y, least, found = targetY, aside, true
		}
	}
	for i, x := range g.enemies.X {
		if g.enemies.Data[i].kind != kindMeteor {
			consider(x, g.enemies.Y[i])
		}
	}
	if p.Rand.Between(0, 1) < grudge {
		for rival := range g.players.All() {
			if rival.Alive && rival.Score > p.Score && !g.shielded(rival) && !g.players.Allied(rival.Player, p.Player) {
				consider(rival.X, rival.Y)
			}
		}
	}
	return y, found
}

// threatTo returns the height of something that is about to hit a ship.
func threatTo[T any](p *seat, b *pool.Bodies[T]) (y float32, comes bool) {
	for i, size := range b.R {
		if kit.PathOf(b, i, alarmMs).HitsCircle(kit.Path{X: p.X, Y: p.Y}, size+shipSize+berth) != kit.Miss {
			return b.Y[i], true
		}
	}
	return 0, false
}

func (g *game) dodge(p *seat, threatY float32) {
	step := float32(sidestep)
	if threatY > p.Y {
		step = -step
	}
	if y := p.Y + step; max(y, -y) > g.HalfHeight-shipSize {
		step = -step
	}
	p.Data.botState.goalY = p.Y + step
}
