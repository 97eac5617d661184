package cells

import "cmp"

// pop is a cell that ate a virus, by its place in its player's block.
type pop struct {
	player *player
	place  int
}

// notePop counts a cell once, however many viruses it eats in one step.
func (g *Game) notePop(p *player, i int) {
	if next := (pop{p, i - p.Start()}); len(g.pops) == 0 || g.pops[len(g.pops)-1] != next {
		g.pops = append(g.pops, next)
	}
}

func (g *Game) popPlayers() {
	for _, popped := range g.pops {
		p := popped.player
		r := g.cells.R[p.Start()+popped.place]
		if isGone(r) {
			continue
		}
		p.poppedMs = g.nowMs
		maxPieces := cmp.Or(g.PopMaxCells, g.MaxCells)
		for _, r := range g.cells.R[p.Start():p.End()] {
			if !isGone(r) {
				maxPieces--
			}
		}
		if maxPieces = min(maxPieces, g.splitSlots()); maxPieces > 0 {
			g.shatter(p, popped.place, massOf(r), maxPieces)
		}
	}
	g.pops = g.pops[:0]
}

// shatter breaks up to maxPieces pieces off a cell.
func (g *Game) shatter(p *player, place int, mass float32, maxPieces int) {
	minimum := massOf(max(cmp.Or(g.PopMinSize, g.MinSplitSize), 1))
	var left float32
	breakOff := func(count int, piece float32) {
		for range count {
			g.scatter(p, place, radiusOf(piece))
			p.lock.on = false
		}
	}
	switch {
	case g.EvenPop:
		count := int(min(mass/minimum, float32(maxPieces)))
		left = mass / float32(count+1)
		breakOff(count, left)
	case mass/float32(maxPieces) < minimum:
		count := min(2, maxPieces)
		for mass/float32(count+1) >= minimum && 2*count <= maxPieces {
			count *= 2
		}
		left = mass / float32(count+1)
		breakOff(count, left)
	default:
		left = float32(mass / 2)
		budget, piece := left, left
		for ; maxPieces > 0 && piece/float32(maxPieces) >= minimum; maxPieces-- {
			for piece >= budget && maxPieces > 1 {
				piece = float32(piece / 2)
			}
			breakOff(1, piece)
			budget -= piece
		}
		breakOff(maxPieces, budget/float32(max(maxPieces, 1)))
	}
	g.cells.R[p.Start()+place] = radiusOf(left)
}
