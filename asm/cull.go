package asm

// Slack is how many entries past the length of its input a kernel may use of a list of hits.
const Slack = 8

// Cull lists the circles whose boxes touch view. It writes base plus the index
// of each to hits, in order, and returns how many. hits needs len(x)+Slack entries.
func Cull(hits []int32, base int32, x, y, r []float32, view Box) int {
	hits, y, r = hits[:len(x)+Slack], y[:len(x)], r[:len(x)]
	n := 0
	for i, cx := range x {
		hits[n] = base + int32(i)
		n += one(cx-r[i] <= view.MaxX) & one(cx+r[i] >= view.MinX) & one(y[i]-r[i] <= view.MaxY) & one(y[i]+r[i] >= view.MinY)
	}
	return n
}

// CullBoxes is Cull for boxes.
func CullBoxes(hits []int32, base int32, minX, minY, maxX, maxY []float32, view Box) int {
	n := 0
	for i := range minX {
		hits[n] = base + int32(i)
		n += one(minX[i] <= view.MaxX) & one(maxX[i] >= view.MinX) & one(minY[i] <= view.MaxY) & one(maxY[i] >= view.MinY)
	}
	return n
}

// Bounds returns the smallest box around the circles.
func Bounds(x, y, r []float32) Box {
	box := EmptyBox()
	for i := range x {
		box = box.Union(BoxAround(x[i], y[i], r[i], r[i]))
	}
	return box
}

// Overlap is Cull for the circles that overlap the one at (cx, cy) with radius cr.
func Overlap(hits []int32, base int32, x, y, r []float32, cx, cy, cr float32) int {
	n := 0
	for i := range x {
		dx, dy, reach := x[i]-cx, y[i]-cy, r[i]+cr
		hits[n] = base + int32(i)
		n += one(float32(dx*dx)+float32(dy*dy) < reach*reach)
	}
	return n
}

// Advance moves each point by its velocity times dt.
func Advance(x, y, vx, vy []float32, dt float32) {
	for i := range x {
		x[i] += float32(vx[i] * dt)
		y[i] += float32(vy[i] * dt)
	}
}
