package cells

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/core"
)

// A player cell's tag is its number in order of birth, above two flags.
const (
	tagOutgrown  = 1 // It has been above PLAYER_AUTOSPLIT_SIZE.
	tagContained = 2 // It lay wholly inside a sibling, and takes no further part in this step.
	tagBirth     = 4
)

// maxDoublings takes one cell to the highest PLAYER_MAX_CELLS.
const maxDoublings = 12

func (g *Game) addPlayerCell(p *player, x, y, r float32) int {
	i := g.cells.Add(&p.Block, x, y, r)
	g.cells.Tag[i] = p.births * tagBirth
	p.births++
	return i
}

// splitSlots is how many more cells the pool has for splits, pops and bursts.
func (g *Game) splitSlots() int { return g.ids.Free() - slotsKeptForSpawns }

// splitOff moves a piece of radius r out of the cell at a place in p's block.
// The caller takes the piece's mass from that cell.
func (g *Game) splitOff(p *player, place int, r, dirX, dirY, boost float32) {
	c, parent := g.cells, p.Start()+place
	i := g.addPlayerCell(p, c.X[parent]+float32(dirX*g.SplitDistance), c.Y[parent]+float32(dirY*g.SplitDistance), r)
	c.DirX[i], c.DirY[i], c.Boost[i] = dirX, dirY, boost
}

// scatter splits off a piece in a random direction.
func (g *Game) scatter(p *player, place int, r float32) {
	dirX, dirY := p.seat.random.Direction()
	g.splitOff(p, place, r, dirX, dirY, g.SplitBoost)
}

func (g *Game) split(p *player) {
	presses := min(p.splits, g.SplitsPerTick)
	p.splits -= presses
	if presses == 0 || p.Len() >= g.MaxCells {
		return
	}
	s := g.ownScratch()
	g.listOldestFirst(p, s)
	minimum := g.scale(p.score) * g.MinSplitSize
	g.cells.Grow(&p.Block, max(min(p.Len()<<min(presses, maxDoublings), g.MaxCells, p.Len()+g.splitSlots())-p.Len(), 0))
	for range presses {
		for _, place := range s.order {
			if p.Len() >= g.MaxCells || g.splitSlots() <= 0 {
				return
			}
			i := p.Start() + int(place)
			if r := g.cells.R[i]; r >= minimum {
				dirX, dirY := g.heading(p, i)
				g.cells.R[i] = r * (math.Sqrt2 / 2)
				s.order = append(s.order, int32(p.Len()))
				g.splitOff(p, int(place), g.cells.R[i], dirX, dirY, g.scale(massOf(r))*g.SplitBoost)
			}
		}
	}
}

// listOldestFirst fills s.order, and numbers the births from 0 again so that they never overflow.
func (g *Game) listOldestFirst(p *player, s *scratch) {
	tags := g.cells.Tag[p.Start():p.End()]
	s.keys, s.order = s.keys[:0], s.order[:0]
	for place, tag := range tags {
		s.keys = append(s.keys, uint64(tag)<<32|uint64(place))
	}
	slices.Sort(s.keys)
	for birth, key := range s.keys {
		place := int32(key)
		s.order = append(s.order, place)
		tags[place] = uint32(birth)*tagBirth | tags[place]&tagOutgrown
	}
	p.births = uint32(len(tags))
}

// markAutosplits reports whether any cell must burst. Unless bursts are capped,
// it restarts the age of a cell that first exceeds the size.
func (g *Game) markAutosplits(p *player) (due bool) {
	c := g.cells
	for i := p.Start(); i < p.End(); i++ {
		if c.R[i] > g.BurstSize {
			if c.Tag[i]&tagOutgrown == 0 && !g.BurstCapped {
				c.Tag[i] |= tagOutgrown
				c.Age[i] = 0
			}
			due = due || c.Age[i] > g.BurstDelayMs
		}
	}
	return due
}

func (g *Game) burst(p *player) {
	for place := range p.Len() {
		i := p.Start() + place
		r := g.cells.R[i]
		if r <= g.BurstSize || g.cells.Age[i] <= g.BurstDelayMs {
			continue
		}
		// In float64 both squares are exact, so a whole ratio is not rounded up.
		ratio := float64(r) * float64(r) / (float64(g.BurstSize) * float64(g.BurstSize))
		newCells := min(g.splitSlots(), maxOwnCells-p.Len())
		if g.BurstCapped {
			newCells = min(newCells, g.MaxCells-p.Len())
		}
		pieces := int(min(math.Ceil(ratio), float64(max(newCells, 0)+1)))
		r /= core.Sqrt(float32(pieces))
		if g.BurstCapped {
			r = min(r, g.BurstSize)
		}
		g.cells.R[i] = r
		for range pieces - 1 {
			g.scatter(p, place, r)
		}
	}
}
