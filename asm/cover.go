package asm

const fewSieves, manySieves = 4, 64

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
	if na >= 8 && nb <= manySieves*sieveSize && depth >= 0 && noneNegative(br[:nb]) {
		as, bs := Circles{X: ax, Y: ay[:na], R: ar[:na]}, Circles{X: bx, Y: by[:nb], R: br[:nb]}
		// Clearing more sieves than needed would take longer than a small call does.
		if nb <= fewSieves*sieveSize {
			return coverSieved(pairs, make([]sieve, fewSieves), &as, &bs, ratio, depth, later)
		}
		return coverSieved(pairs, make([]sieve, manySieves), &as, &bs, ratio, depth, later)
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
func coverSieved(pairs []Pair, sieves []sieve, as, bs *Circles, ratio, depth float32, later int) (found int) {
	nb, step := len(bs.X), typicalSize(as.R)/2
	for from := 0; from < nb; from += sieveSize {
		to := min(from+sieveSize, nb)
		sieves[from/sieveSize].fill(bs.X[from:to], bs.Y[from:to], step)
	}
	for a, ra := range as.R {
		x, y, from := as.X[a], as.Y[a], uint((a+1)*later)
		wanted := ^uint64(0) << (from % sieveSize)
		for first := int(from &^ (sieveSize - 1)); first < nb; first += sieveSize {
			for near := sieves[uint(first)/sieveSize].near(x, y, ra) & wanted & firstBits(nb-first); near != 0; near &= near - 1 {
				if b := first + lowestBit(near); covers(bs.X[b]-x, bs.Y[b]-y, ra, bs.R[b], ratio, depth) {
					pairs[found] = Pair{int32(a), int32(b)}
					if found++; found == len(pairs) {
						return found
					}
				}
			}
			wanted = ^uint64(0)
		}
	}
	return found
}
