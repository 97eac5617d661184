package train

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/kernel"
)

const (
	maxNearest = 8
	// A cell's key is the bits of its squared distance, which sort as that does, with those of
	// placeMask set. The kernel needs these for the cell's place among its candidates.
	placeMask     = 63
	maxCandidates = placeMask + 1
)

// search finds the cells in a view that are nearest to its middle. The assembly knows its fields.
type search struct {
	x, y, halfWidth, halfHeight float32
	// keys and candidates are the kernel's working memory, and best its result.
	keys       []uint32
	candidates []int32
	best       [maxNearest]uint32
	found      [maxNearest]int32
}

func (s *search) lookFrom(v *viewer) {
	s.x, s.y, s.halfWidth, s.halfHeight = v.x, v.y, (v.view.MaxX-v.view.MinX)/2, (v.view.MaxY-v.view.MinY)/2
}

// nearest returns the indexes of up to 4 or 8 cells of a range, nearest first, and in their own order
// where distances differ by less than 4 parts in a million. The list is good until the next call.
func (s *search) nearest(c *asm.Circles, among indexRange, count int) []int32 {
	n := among.to - among.from
	if n == 0 {
		return nil
	}
	if !hasNearestVector || kernel.Active != kernel.Vector {
		return s.nearestGo(c, among, count)
	}
	if len(s.keys) < n+asm.Slack {
		s.keys, s.candidates = make([]uint32, 2*n+asm.Slack), make([]int32, 2*n+asm.Slack)
	}
	c.Reserve(0) // The kernel reads whole vectors.
	_, _, _ = c.X[among.to-1], c.Y[among.to-1], c.R[among.to-1]
	candidates := nearestVector(s, &c.X[among.from], &c.Y[among.from], &c.R[among.from], n, count)
	if candidates > maxCandidates {
		return s.nearestGo(c, among, count)
	}
	found := s.found[:min(candidates, count)]
	for i := range found {
		found[i] = int32(among.from) + s.candidates[s.best[i]&placeMask]
	}
	return found
}

func (s *search) nearestGo(c *asm.Circles, among indexRange, count int) []int32 {
	const none = math.MaxUint64
	best := [maxNearest]uint64{none, none, none, none, none, none, none, none}
	x, y, r := c.X[among.from:among.to], c.Y[among.from:among.to], c.R[among.from:among.to]
	for i := range x {
		dx, dy := x[i]-s.x, y[i]-s.y
		key := uint64(math.Float32bits(core.Dot(dx, dy, dx, dy))|placeMask)<<32 | uint64(among.from+i)
		if key < best[count-1] && abs(dx)-s.halfWidth <= r[i] && abs(dy)-s.halfHeight <= r[i] {
			b := &best // No branch depends on where the key belongs.
			b[7], b[6], b[5], b[4] = min(b[7], max(b[6], key)), min(b[6], max(b[5], key)), min(b[5], max(b[4], key)), min(b[4], max(b[3], key))
			b[3], b[2], b[1], b[0] = min(b[3], max(b[2], key)), min(b[2], max(b[1], key)), min(b[1], max(b[0], key)), min(b[0], key)
		}
	}
	if end := slices.Index(best[:count], none); end >= 0 {
		count = end
	}
	for i, key := range best[:count] {
		s.found[i] = int32(key)
	}
	return s.found[:count]
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
