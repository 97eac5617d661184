package asm

// Pair holds an index into each of two lists.
type Pair struct{ A, B int32 }

// Cover lists each circle of a with each circle of b that it could swallow:
// ra > rb×ratio, and the centres are less than ra - rb×depth apart. Pairs come
// in order of A and then B. It stops when pairs is full, and returns how many it wrote.
func Cover(pairs []Pair, ax, ay, ar, bx, by, br []float32, ratio, depth float32) int {
	na, nb := len(ax), len(bx)
	if na == 0 || nb == 0 || len(pairs) == 0 {
		return 0
	}
	_, _, _, _ = ay[na-1], ar[na-1], by[nb-1], br[nb-1]
	switch active {
	case vector:
		return coverVector(&pairs[0], len(pairs), &ax[0], &ay[0], &ar[0], na, &bx[0], &by[0], &br[0], nb, ratio, depth)
	case cgo:
		return coverC(&pairs[0], len(pairs), &ax[0], &ay[0], &ar[0], na, &bx[0], &by[0], &br[0], nb, ratio, depth)
	}
	return coverGo(pairs, ax, ay, ar, bx, by, br, ratio, depth)
}

func coverGo(pairs []Pair, ax, ay, ar, bx, by, br []float32, ratio, depth float32) (found int) {
	by, br = by[:len(bx)], br[:len(bx)]
	for a, x := range ax {
		y, r := ay[a], ar[a]
		for b := range bx {
			reach := r - float32(br[b]*depth)
			if within(bx[b]-x, by[b]-y, reach) && reach > 0 && r > br[b]*ratio {
				pairs[found] = Pair{int32(a), int32(b)}
				if found++; found == len(pairs) {
					return found
				}
			}
		}
	}
	return found
}
