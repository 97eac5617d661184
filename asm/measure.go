package asm

// Bounds returns the smallest box around the circles. It passes over edges that are NaN.
func Bounds(x, y, r []float32) Box {
	box, n := EmptyBox(), len(x)
	if n == 0 {
		return box
	}
	_, _ = y[n-1], r[n-1]
	switch active {
	case vector:
		boundsVector(&box, &x[0], &y[0], &r[0], n)
	case cgo:
		boundsC(&box, &x[0], &y[0], &r[0], n)
	default:
		box = boundsGo(box, x, y, r)
	}
	// Adding 0 turns -0 into 0, so the order of the comparisons cannot show.
	return Box{box.MinX + 0, box.MinY + 0, box.MaxX + 0, box.MaxY + 0}
}

func boundsGo(box Box, x, y, r []float32) Box {
	y, r = y[:len(x)], r[:len(x)]
	// The built-in min takes no branch, and is quicker than max. But it keeps a NaN.
	left, top, minusRight, minusBottom := box.MinX, box.MinY, -box.MaxX, -box.MaxY
	for i := range x {
		left, top = min(left, x[i]-r[i]), min(top, y[i]-r[i])
		minusRight, minusBottom = min(minusRight, -x[i]-r[i]), min(minusBottom, -y[i]-r[i])
	}
	if sum := left + top + minusRight + minusBottom; sum == sum {
		return Box{left, top, -minusRight, -minusBottom}
	}
	for i := range x {
		box = box.Union(BoxAround(x[i], y[i], r[i], r[i]))
	}
	return box
}

// Weigh returns the sums of r², x×r² and y×r²: the circles' weight and moments.
func Weigh(x, y, r []float32) (weight, momentX, momentY float32) {
	n := len(x)
	if n == 0 {
		return 0, 0, 0
	}
	_, _ = y[n-1], r[n-1]
	var sums [3][lanes]float32
	switch active {
	case vector:
		weighVector(&sums, &x[0], &y[0], &r[0], n)
	case cgo:
		weighC(&sums, &x[0], &y[0], &r[0], n)
	default:
		for i := range x {
			square := float32(r[i] * r[i])
			sums[0][i%lanes] += square
			sums[1][i%lanes] += float32(x[i] * square)
			sums[2][i%lanes] += float32(y[i] * square)
		}
	}
	return total(&sums[0]), total(&sums[1]), total(&sums[2])
}

func total(l *[lanes]float32) float32 {
	return ((l[0] + l[4]) + (l[2] + l[6])) + ((l[1] + l[5]) + (l[3] + l[7]))
}
