package cells

// CopyFrom makes g the same world as another, so that the same inputs give both
// the same future. Once g has held as busy a world, it does not allocate.
//
// It is meant for tree search. The scene is not updated, so g must have no viewers,
// and its core.World still takes inputs only from those who joined through it.
func (g *Game) CopyFrom(other *Game) {
	if g.hooks != nil || other.hooks != nil {
		panic("cells: a variant's world cannot be copied")
	}
	if g == other {
		return
	}
	g.area, g.pellets.expected = other.area, other.pellets.expected
	g.applySettings(other.settings)
	g.worldState = other.worldState
	g.reserveStorage(other.reserved.cells, other.reserved.players)
	g.pellets.shed = other.pellets.shed
	g.pellets.grid.CopyFrom(other.pellets.grid)
	g.pellets.bySlot = append(g.pellets.bySlot[:0], other.pellets.bySlot...)

	g.cells.Forget()
	g.ids.CopyFrom(other.ids)
	sources := other.commonBlocks()
	for i, b := range g.commonBlocks() {
		g.cells.CopyBlock(b, other.cells, sources[i])
	}
	g.resizeSeats(len(other.seats))
	for id, source := range other.seats {
		s := g.seats[id]
		*s = *source
		for half := range s.players {
			p := &s.players[half]
			p.seat, p.stepState = s, stepState{}
			g.cells.CopyBlock(&p.Block, other.cells, &source.players[half].Block)
		}
	}
	g.findLeader()
	g.playing = g.playing[:0]
}
