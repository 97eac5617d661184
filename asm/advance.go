package asm

import "github.com/morula-engine/morula/internal/kernel"

// Advance moves each point by its velocity times dt.
func Advance(x, y, vx, vy []float32, dt float32) {
	n, done := len(x), 0
	if n >= kernel.Lanes && kernel.Active != kernel.Go {
		_, _, _, done = y[n-1], vx[n-1], vy[n-1], n&^(kernel.Lanes-1)
		if kernel.Active == kernel.Vector {
			advanceVector(&x[0], &y[0], &vx[0], &vy[0], done, dt)
		} else {
			advanceC(&x[0], &y[0], &vx[0], &vy[0], done, dt)
		}
	}
	for i := done; i < n; i++ {
		x[i] += float32(vx[i] * dt)
		y[i] += float32(vy[i] * dt)
	}
}
