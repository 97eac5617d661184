package cells

import (
	"math"

	"github.com/morula-engine/morula/core"
)

// feedRate is the rate that OgarX gives at 20 ticks a second. Here it holds at any tick rate.
type feedRate struct {
	volleys  int
	periodMs float64
}

func newFeedRate(timeScale, delayMs float64) feedRate {
	const tickMs = 50
	stepMs := float64(tickMs * timeScale)
	volleys := math.Ceil(stepMs / delayMs)
	ticks := max(1, math.Ceil((float64(volleys*delayMs)-stepMs)/tickMs))
	return feedRate{int(volleys), tickMs * ticks}
}

func (g *Game) feed(p *player) {
	if !p.feedHeld && p.feeds == 0 || g.nowMs <= p.poppedMs+g.NoFeedAfterPopMs {
		return
	}
	// A tick that comes a little early must not delay its feeds until the next one.
	dueMs := g.nowMs + float64(g.dtMs/4)
	if p.nextFeedMs <= dueMs-g.dtMs {
		p.nextFeedMs = g.nowMs
	}
	for ; p.nextFeedMs <= dueMs && (p.feedHeld || p.feeds > 0); p.nextFeedMs += g.feedRate.periodMs {
		for n := 0; n < g.feedRate.volleys && (p.feedHeld || p.feeds > 0); n++ {
			p.feeds = max(p.feeds-1, 0)
			g.volley(p)
		}
	}
}

func (g *Game) volley(p *player) {
	c := g.cells
	for place, slots := 0, g.spareSlots(); place < p.Len() && slots > 0; place++ {
		i := p.Start() + place
		r := c.R[i]
		scale := g.scale(massOf(r))
		loss := scale * g.FeedLoss
		left := float32(r*r) - float32(loss*loss)
		if r < scale*g.MinFeedSize || c.Age[i] < g.NoFeedMs || left < 1 {
			continue
		}
		dirX, dirY := g.heading(p, i)
		c.R[i] = core.Sqrt(left)
		e := c.Add(&g.ejected.Block, c.X[i]+float32(dirX*r), c.Y[i]+float32(dirY*r), scale*g.FeedSize)
		if g.FeedSpread > 0 {
			sin, cos := core.SinCos(p.seat.random.Between(-g.FeedSpread, g.FeedSpread))
			dirX, dirY = core.Dot(dirX, dirY, cos, -sin), core.Dot(dirX, dirY, sin, cos)
		} else {
			dirX, dirY = addRoundingError(dirX, dirY)
		}
		c.DirX[e], c.DirY[e], c.Boost[e], c.Tag[e] = dirX, dirY, scale*g.FeedBoost, uint32(p.seat.id)
		slots--
	}
}

// addRoundingError gives a direction along an axis the rounding error that it has in OgarX, which takes it
// through an angle from +y. Pushes widen that, so a stream fans out and does not back up in one line.
func addRoundingError(dirX, dirY float32) (x, y float32) {
	const cosOfRightAngle = 6.123234e-17
	switch {
	case dirY == 0:
		return dirX, cosOfRightAngle
	case dirX == 0 && dirY < 0:
		return 2 * cosOfRightAngle, dirY
	}
	return dirX, dirY
}
