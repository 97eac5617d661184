package cells

import (
	"math"

	"github.com/morula-engine/morula/core/cells/internal/solver"
)

const (
	// A range looks this many radii out: two to touch a cell that is no bigger,
	// and one for how far pushes have moved cells since they were sorted.
	contactRadii = 3
	// cellsPerStrip is how many ejected cells one task pushes in a big world.
	cellsPerStrip = 4096
)

// strip is a run of a crowd's cells, and so a band of the map. Its cells push each other in one task.
// The few contacts that reach out of it wait until all strips are done.
type strip struct {
	crowd    *crowd
	from, to int32
	// crossing has those ranges, with places in the whole crowd.
	crossing []solver.ContactRange
}

// cutStrips makes one strip of the dead cells and, unless the world is big, one of the ejected ones.
func (g *Game) cutStrips() {
	g.strips = g.strips[:0]
	if g.dead.Len() > 1 {
		g.strips = append(g.strips, strip{crowd: &g.dead, to: int32(g.dead.Len())})
	}
	n, length := g.ejected.Len(), g.ejected.Len()
	if g.isBig() {
		length = cellsPerStrip
	}
	for from := 0; from < n && n > 1; from += length {
		g.strips = append(g.strips, strip{crowd: &g.ejected, from: int32(from), to: int32(min(from+length, n))})
	}
}

// pushStrip resolves the contacts of dead cells. For ejected cells it resolves those of the ones
// that are flying, and then of the resting ones that those pushed.
func (g *Game) pushStrip(index int, s *scratch) {
	band := &g.strips[index]
	from, to := band.crowd.Start()+int(band.from), band.crowd.Start()+int(band.to)
	s.order = resize(s.order, to-from)
	order, boosts, all, n := s.order, g.cells.Boost[from:to], boolToInt(band.crowd == &g.dead), 0
	for place, boost := range boosts {
		order[n] = int32(place)
		n += boolToInt(boost > 1) | all
	}
	if n == 0 {
		return
	}
	// The solver marks its own copy of the radii. X and Y in the buffer keep the places from before.
	x, y, firstCrossing := g.cells.X[from:to], g.cells.Y[from:to], len(s.crossing)
	s.resizeBuffer(len(x) + solver.RangeSlack)
	wasX, wasY := s.buffer.X, s.buffer.Y
	copy(wasX, x)
	copy(wasY, y)
	copy(s.buffer.R, g.cells.R[from:to])
	if g.pushInStrip(band, order[:n], s) > 0 && n < len(boosts) {
		n, x, y, wasX, wasY = 0, x[:len(boosts)], y[:len(boosts)], wasX[:len(boosts)], wasY[:len(boosts)]
		for place, boost := range boosts {
			moved := (math.Float32bits(x[place]-wasX[place]) | math.Float32bits(y[place]-wasY[place])) << 1
			order[n] = int32(place)
			n += boolToInt(moved != 0) &^ boolToInt(boost > 1)
		}
		g.pushInStrip(band, order[:n], s)
	}
	band.crossing = s.crossing[firstCrossing:]
}

// pushInStrip resolves the contacts of the cells at these places in a strip, with one contact range for each nearby row of tiles.
func (g *Game) pushInStrip(band *strip, places []int32, s *scratch) (contacts int) {
	if len(places) == 0 {
		return 0
	}
	c, first, length := band.crowd, band.from, band.to-band.from
	start, end := c.Start()+int(first), c.Start()+int(band.to)
	r := g.cells.R[start:end]
	c.tiles.Cover(&s.covers, g.cells.X[start:end], g.cells.Y[start:end], r, contactRadii)
	starts, columns := c.tiles.Starts()
	ranges, firsts, lasts, widths := s.ranges[:0], s.covers.First[:len(r)], s.covers.Last[:len(r)], s.covers.Width[:len(r)]
	for _, place := range places {
		if isGone(r[place]) {
			continue
		}
		for square, last, width := firsts[place], lasts[place], widths[place]; square <= last; square += columns {
			from, to := starts[square]-first, starts[square+width]-first
			if to-from > maxCrowdRun {
				from = min(max(from, place-maxCrowdRun/2), to-maxCrowdRun)
				to = from + maxCrowdRun
				s.limited[limitNeighbours]++
			}
			if from|(length-to) < 0 {
				if from < to {
					s.crossing = append(s.crossing, solver.ContactRange{Self: first + place, From: first + from, To: first + to})
				}
				continue
			}
			ranges = append(ranges, solver.ContactRange{Self: place, From: from, To: to})
			ranges = ranges[:len(ranges)-boolToInt(to-from == int32(boolToInt(uint32(place-from) < uint32(to-from))))] // Not if it is alone.
		}
	}
	s.ranges = ranges
	// Far parts of the map are interleaved, so that they can run side by side.
	s.groups.Ranges = resize(s.groups.Ranges, len(ranges))
	interleaved, part, n := s.groups.Ranges, (len(ranges)+lanes-1)/lanes, 0
	for first := range part {
		for i := first; i < len(ranges); i += part {
			interleaved[n] = ranges[i]
			n++
		}
	}
	contacts = s.separate(g.cells.X[start:], g.cells.Y[start:], interleaved, solver.MaxContacts)
	s.contacts += contacts
	return contacts
}

// pushAcrossStrips comes after every pushStrip.
func (g *Game) pushAcrossStrips() {
	s := g.ownScratch()
	s.ranges = s.ranges[:0]
	for i := range g.strips {
		s.ranges = append(s.ranges, g.strips[i].crossing...)
	}
	if len(s.ranges) == 0 {
		return
	}
	e := &g.ejected
	s.resizeBuffer(e.Len() + solver.RangeSlack)
	copy(s.buffer.R, g.cells.R[e.Start():e.End()])
	s.contacts += s.separate(g.cells.X[e.Start():], g.cells.Y[e.Start():], s.ranges, solver.MaxContacts)
}
