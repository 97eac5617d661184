package asm

import "github.com/morula-engine/morula/internal/kernel"

// Slack is how many entries past the length of its input a kernel may use of a list that it fills.
const Slack = 8

// Cull lists the circles whose boxes touch view. It writes base plus the index
// of each to hits, in order, and returns how many. hits needs len(x)+Slack entries.
func Cull(hits []int32, base int32, x, y, r []float32, view Box) int {
	n := len(x)
	if n == 0 {
		return 0
	}
	_, _, _ = hits[n+Slack-1], y[n-1], r[n-1]
	switch kernel.Active {
	case kernel.Vector:
		return cullVector(&hits[0], &x[0], &y[0], &r[0], n, &view, base)
	case kernel.C:
		return cullC(&hits[0], &x[0], &y[0], &r[0], n, &view, base)
	}
	return cullGo(hits, base, x, y[:n], r[:n], view)
}

func cullGo(hits []int32, base int32, x, y, r []float32, view Box) (found int) {
	y, r = y[:len(x)], r[:len(x)]
	for i := range x {
		hits[found] = base + int32(i)
		found += touches(x[i]-r[i], y[i]-r[i], x[i]+r[i], y[i]+r[i], view)
	}
	return found
}

// CullBoxes is Cull for boxes.
func CullBoxes(hits []int32, base int32, minX, minY, maxX, maxY []float32, view Box) int {
	n := len(minX)
	if n == 0 {
		return 0
	}
	_, _, _, _ = hits[n+Slack-1], minY[n-1], maxX[n-1], maxY[n-1]
	switch kernel.Active {
	case kernel.Vector:
		return cullBoxesVector(&hits[0], &minX[0], &minY[0], &maxX[0], &maxY[0], n, &view, base)
	case kernel.C:
		return cullBoxesC(&hits[0], &minX[0], &minY[0], &maxX[0], &maxY[0], n, &view, base)
	}
	found := 0
	for i := range minX {
		hits[found] = base + int32(i)
		found += touches(minX[i], minY[i], maxX[i], maxY[i], view)
	}
	return found
}

func touches(minX, minY, maxX, maxY float32, view Box) int {
	return kernel.Bit(minX <= view.MaxX) & kernel.Bit(maxX >= view.MinX) & kernel.Bit(minY <= view.MaxY) & kernel.Bit(maxY >= view.MinY)
}
