package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

const mergeMsPerRadius = 25

// mergeAge returns the age that a cell must pass to merge: the larger of least and perRadius × r.
func (g *Game) mergeAge(p *player) (least, perRadius float32) {
	scale, timeMs := g.scale(p.score), float32(1000*g.MergeSeconds)
	switch {
	case g.MergeSeconds == 0:
		return g.NoMergeMs, 0
	case g.MergeBySize:
		return timeMs / scale, mergeMsPerRadius * g.MergeIncrease / scale
	}
	return (timeMs + g.MergeIncrease) / scale, 0
}

func mayMerge(age, r, least, perRadius float32) int { return one(age > least) & one(age > perRadius*r) }

// merge lets a player's cells eat each other. A cell that is eaten keeps its
// slot, and its eater's id in its tag, until settlePlayers.
func (g *Game) merge(p *player, s *scratch) {
	x, y, r := g.run(&p.Block)
	ages, tags, soft := g.cells.Age[p.Start():p.End()], g.cells.Tag[p.Start():p.End()], &s.found
	least, perRadius := g.mergeAge(p)
	soft.Truncate(0)
	soft.Reserve(len(r))
	places, count := soft.Tag[:len(r)], 0
	for place, age := range ages {
		places[count] = int32(place)
		count += mayMerge(age-float32(g.MergeAddedMs*r[place]), r[place], least, perRadius) & one(tags[place]&tagBuried == 0)
	}
	if count < 2 {
		return
	}
	softX, softY, softR := soft.X[:count], soft.Y[:count], soft.R[:count]
	for i, place := range places[:count] {
		softX[i], softY[i], softR[i] = x[place], y[place], r[place]
	}
	// The block is sorted, so the cells that are no bigger come later.
	for _, pair := range s.pairs[:asm.CoverLater(s.pairs, softX, softY, softR, 0, 1/g.EatOverlap)] {
		if eater, food := places[pair.A], places[pair.B]; !isGone(r[eater]) && !isGone(r[food]) {
			r[eater] = core.Length(r[eater], r[food])
			r[food], tags[food] = notANumber(), uint32(g.cells.ID[p.Start()+int(eater)])
			p.lostCells, p.biggest = true, max(p.biggest, r[eater])
			p.contacts++
		}
	}
}
