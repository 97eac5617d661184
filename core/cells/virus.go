package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// fedEnough is a tolerance for the rounding error in a radius that has grown one feed at a time.
const fedEnough = 1 - 1e-5

// feedViruses lets viruses eat ejected cells. One that has had enough shoots another.
func (g *Game) feedViruses() {
	s, c := g.ownScratch(), g.cells
	if g.ejected.Len() > 0 {
		x, y, r := g.circlesOf(&g.viruses)
		g.ejected.tiles.Cover(&s.covers, x, y, r, 1)
		starts, columns := g.ejected.tiles.Starts()
		lasts, widths := s.covers.Last[:len(x)], s.covers.Width[:len(x)]
		for place, first := range s.covers.First {
			// Most viruses lie on one or two rows of tiles, which are empty.
			last, width := lasts[place], widths[place]
			if (starts[first+width]-starts[first])|(starts[last+width]-starts[last]) == 0 && last-first <= columns {
				continue
			}
			if i := g.viruses.Start() + place; !isGone(c.R[i]) && g.feedVirus(i, s) {
				g.shootVirus(i)
			}
		}
	}
	g.cells.DropGone(&g.viruses)
}

func (g *Game) feedVirus(i int, s *scratch) (full bool) {
	c := g.cells
	s.found.Truncate(0)
	g.findEjected(&s.found, asm.BoxAround(c.X[i], c.Y[i], c.R[i], c.R[i]))
	for _, tag := range s.found.Tag {
		food := g.ejected.Start() + placeOf(tag)
		if !g.canEat(i, food) || g.eatRule != nil && !g.eatRule.CanEat(g.cellAt(i, KindVirus, 0), g.foodAt(ejectedGroup, food)) {
			continue
		}
		g.contacts++
		g.swallow(i, food)
		if c.R[i]*c.R[i] >= core.Dot(g.VirusSize, g.VirusFeeds*g.FeedSize, g.VirusSize, g.FeedSize)*fedEnough {
			full, c.DirX[i], c.DirY[i] = true, c.DirX[food], c.DirY[food]
		}
		if g.VirusPush {
			g.blendDirection(i, c.Boost[i], food, g.VirusPushBoost)
			c.Boost[i] = min(c.Boost[i]+g.VirusPushBoost, g.VirusMaxBoost)
		}
		g.remove(food)
	}
	return full
}

func (g *Game) shootVirus(i int) {
	c := g.cells
	c.R[i] = g.VirusSize
	if g.spareSlots() > 0 {
		dirX, dirY := c.DirX[i], c.DirY[i]
		shot := c.Add(&g.viruses, c.X[i], c.Y[i], g.VirusSize)
		c.DirX[shot], c.DirY[shot], c.Boost[shot] = dirX, dirY, g.VirusShotBoost
	}
}
