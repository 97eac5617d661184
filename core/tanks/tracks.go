package tanks

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

const (
	// A tank leaves a track each trackGap that it drives. None is laid on top of another.
	trackGap, trackSize = 32, 22
	// clockMs is the unit of the clock by which clients fade tracks, and clockBits its width.
	clockMs, clockBits = 50, 12
)

type track struct {
	id      pool.ID
	owner   core.PlayerID
	x, y    float32
	heading kit.Angle
	laidMs  float64
}

// tracks is a ring, from the oldest at first. The grid has each by its place in the ring.
type tracks struct {
	ring  []track
	first int
	grid  *quadtree.Grid
}

func newTracks(area asm.Box, limit int) tracks {
	return tracks{ring: make([]track, limit), grid: quadtree.NewGrid(area, limit)}
}

// tracksNear returns the places in the ring of the tracks near a place. They last until the next query.
func (g *game) tracksNear(x, y, reach float32) []int32 {
	g.found.Truncate(0)
	g.tracks.grid.Query(&g.found, asm.BoxAround(x, y, reach, reach))
	return g.found.Tag
}

func (g *game) layTrack(p *seat) {
	d, t := &p.Data, &g.tracks
	if core.Length(p.X-d.trackX, p.Y-d.trackY) < trackGap || g.TrackMs == 0 {
		return
	}
	d.trackX, d.trackY = p.X, p.Y
	if len(g.tracksNear(p.X, p.Y, trackSize/2)) > 0 {
		return
	}
	if t.grid.Len() == len(t.ring) {
		g.dropTrack()
	}
	place := (t.first + t.grid.Len()) % len(t.ring)
	t.ring[place] = track{g.ids.Take(), p.Player, p.X, p.Y, d.heading, g.nowMs}
	g.placeTrack(place)
}

// placeTrack puts the track at a place in the ring on the map.
func (g *game) placeTrack(place int) {
	t := &g.tracks.ring[place]
	g.tracks.grid.Add(t.x, t.y, 0, int32(place))
	g.scene.Place(core.Entity{ID: t.id, Kind: kindTrack, X: t.x, Y: t.y, Size: trackSize, Extra: uint32(t.heading) | clockAt(t.laidMs)<<angleBits})
}

func (g *game) clock() uint32 { return clockAt(g.nowMs) }

func clockAt(ms float64) uint32 { return uint32(int64(ms/clockMs) % (1 << clockBits)) }

func (g *game) fadeTracks() {
	for t := &g.tracks; t.grid.Len() > 0 && g.nowMs >= t.ring[t.first].laidMs+g.TrackMs; {
		g.dropTrack()
	}
}

func (g *game) dropTrack() {
	t := &g.tracks
	oldest := &t.ring[t.first]
	t.grid.Remove(oldest.x, oldest.y, int32(t.first))
	g.scene.Remove(oldest.id)
	g.ids.Release(oldest.id)
	t.first = (t.first + 1) % len(t.ring)
}
