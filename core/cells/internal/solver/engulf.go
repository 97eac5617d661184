package solver

import (
	"math"
	"math/bits"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/kernel"
)

const fewSieves, manySieves = 4, 64

// Pair holds an index into each of two lists.
type Pair struct{ A, B int32 }

// FindEngulfed lists each circle of a with each circle of b that it could swallow:
// ra > rb×ratio, and the centres are less than ra - rb×depth apart. Pairs come
// in order of A and then B. It stops when pairs is full, and returns how many it wrote.
func FindEngulfed(pairs []Pair, ax, ay, ar, bx, by, br []float32, ratio, depth float32) int {
	return findEngulfed(pairs, ax, ay, ar, bx, by, br, ratio, depth, 0)
}

// FindEngulfedLater is FindEngulfed of one list with itself, for the pairs where B comes after A.
func FindEngulfedLater(pairs []Pair, x, y, r []float32, ratio, depth float32) int {
	return findEngulfed(pairs, x, y, r, x, y, r, ratio, depth, 1)
}

// findEngulfed starts B at (A+1)×later.
func findEngulfed(pairs []Pair, ax, ay, ar, bx, by, br []float32, ratio, depth float32, later int) int {
	na, nb := len(ax), len(bx)
	if na == 0 || nb == 0 || len(pairs) == 0 {
		return 0
	}
	_, _, _, _ = ay[na-1], ar[na-1], by[nb-1], br[nb-1]
	switch kernel.Active {
	case kernel.Vector:
		return findEngulfedVector(&pairs[0], len(pairs), &ax[0], &ay[0], &ar[0], na, &bx[0], &by[0], &br[0], nb, ratio, depth, later)
	case kernel.C:
		return findEngulfedC(&pairs[0], len(pairs), &ax[0], &ay[0], &ar[0], na, &bx[0], &by[0], &br[0], nb, ratio, depth, later)
	}
	if na >= 8 && nb <= manySieves*sieveSize && depth >= 0 {
		return findEngulfedMany(pairs, &asm.Circles{X: ax, Y: ay[:na], R: ar[:na]}, &asm.Circles{X: bx, Y: by[:nb], R: br[:nb]}, ratio, depth, later)
	}
	found := 0
	by, br = by[:nb], br[:nb]
	for a, x := range ax {
		for b := (a + 1) * later; b < len(bx); b++ {
			if engulfs(bx[b]-x, by[b]-ay[a], ar[a], br[b], ratio, depth) {
				pairs[found] = Pair{int32(a), int32(b)}
				if found++; found == len(pairs) {
					return found
				}
			}
		}
	}
	return found
}

func engulfs(dx, dy, ra, rb, ratio, depth float32) bool {
	reach := ra - float32(rb*depth)
	return kernel.Within(dx, dy, reach) && reach > 0 && ra > rb*ratio
}

// findEngulfedMany finds room for the sieves. Clearing the most would take longer than a small call does.
// It stays out of line, so that the other back ends do not carry its frame.
//
//go:noinline
func findEngulfedMany(pairs []Pair, as, bs *asm.Circles, ratio, depth float32, later int) int {
	if len(bs.X) <= fewSieves*sieveSize {
		var sieves [fewSieves]sieve
		return findEngulfedSieved(pairs, sieves[:], as, bs, ratio, depth, later)
	}
	var sieves [manySieves]sieve
	return findEngulfedSieved(pairs, sieves[:], as, bs, ratio, depth, later)
}

// findEngulfedSieved relies on no reach being above ra less the smallest radius in b times depth.
func findEngulfedSieved(pairs []Pair, sieves []sieve, as, bs *asm.Circles, ratio, depth float32, later int) (found int) {
	nb, scale := uint(len(bs.X)), scale(4/typicalSize(as.R))
	sieves = sieves[:(nb+sieveSize-1)/sieveSize]
	for i := range sieves {
		from, to := uint(i)*sieveSize, min(uint(i+1)*sieveSize, nb)
		sieves[i].fill(bs.X[from:to], bs.Y[from:to], scale)
	}
	smallest := float32(math.MaxFloat32)
	for _, r := range bs.R {
		smallest = kernel.Min(r, smallest)
	}
	ax, ay, shortfall := as.X[:len(as.R)], as.Y[:len(as.R)], float32(smallest*depth)
	for a, ra := range as.R {
		x, y, from := ax[a], ay[a], uint((a+1)*later)
		across, down := scale.window(x, ra-shortfall), scale.window(y, ra-shortfall)
		wanted := uint64(allPoints) << (from % sieveSize)
		for i := from / sieveSize; i < uint(len(sieves)); i++ {
			for near := sieves[i].near(across, down) & wanted; near != 0; near &= near - 1 {
				b := i*sieveSize + uint(bits.TrailingZeros64(near))
				if engulfs(bs.X[b]-x, bs.Y[b]-y, ra, bs.R[b], ratio, depth) {
					pairs[found] = Pair{int32(a), int32(b)}
					if found++; found == len(pairs) {
						return found
					}
				}
			}
			wanted = allPoints
		}
	}
	return found
}
