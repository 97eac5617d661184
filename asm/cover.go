package asm

// Pair holds an index into each of two lists.
type Pair struct{ A, B int32 }

// Cover lists each circle of a with each circle of b that it could swallow:
// ra > rb×ratio, and the centres are less than ra - rb×depth apart. Pairs come
// in order of A and then B. It stops when pairs is full, and returns how many it wrote.
func Cover(pairs []Pair, ax, ay, ar, bx, by, br []float32, ratio, depth float32) int {
	return cover(pairs, ax, ay, ar, bx, by, br, ratio, depth, 0)
}

// CoverLater is Cover of one list with itself, for the pairs where B comes after A.
func CoverLater(pairs []Pair, x, y, r []float32, ratio, depth float32) int {
	return cover(pairs, x, y, r, x, y, r, ratio, depth, 1)
}

// cover starts B at (A+1)×later.
func cover(pairs []Pair, ax, ay, ar, bx, by, br []float32, ratio, depth float32, later int) int {
	na, nb := len(ax), len(bx)
	if na == 0 || nb == 0 || len(pairs) == 0 {
		return 0
	}
	_, _, _, _ = ay[na-1], ar[na-1], by[nb-1], br[nb-1]
	switch active {
	case vector:
		return coverVector(&pairs[0], len(pairs), &ax[0], &ay[0], &ar[0], na, &bx[0], &by[0], &br[0], nb, ratio, depth, later)
	case cgo:
		return coverC(&pairs[0], len(pairs), &ax[0], &ay[0], &ar[0], na, &bx[0], &by[0], &br[0], nb, ratio, depth, later)
	}
	if na*nb >= 256 && na >= 8 && nb <= sieveSize && depth >= 0 && noneNegative(br[:nb]) {
		if size := typicalSize(ar[:na]); size > 0 {
			return coverSieved(pairs, ax, ay, ar, bx, by, br, ratio, depth, later, size)
		}
	}
	found := 0
	by, br = by[:nb], br[:nb]
	for a, x := range ax {
		for b := (a + 1) * later; b < len(bx); b++ {
			if covers(bx[b]-x, by[b]-ay[a], ar[a], br[b], ratio, depth) {
				pairs[found] = Pair{int32(a), int32(b)}
				if found++; found == len(pairs) {
					return found
				}
			}
		}
	}
	return found
}

func covers(dx, dy, ra, rb, ratio, depth float32) bool {
	reach := ra - float32(rb*depth)
	return within(dx, dy, reach) && reach > 0 && ra > rb*ratio
}

func noneNegative(values []float32) bool {
	for _, v := range values {
		if v < 0 {
			return false
		}
	}
	return true
}

// coverSieved relies on no reach being above ra.
func coverSieved(pairs []Pair, ax, ay, ar, bx, by, br []float32, ratio, depth float32, later int, size float32) (found int) {
	var s sieve
	var list [sieveSize]uint16
	s.fill(bx, by, size)
	for a, x := range ax {
		for _, b := range s.near(list[:0], (a+1)*later, len(bx), x, ay[a], ar[a]) {
			if covers(bx[b]-x, by[b]-ay[a], ar[a], br[b], ratio, depth) {
				pairs[found] = Pair{int32(a), int32(b)}
				if found++; found == len(pairs) {
					return found
				}
			}
		}
	}
	return found
}
