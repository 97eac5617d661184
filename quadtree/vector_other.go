//go:build !amd64 && !arm64

package quadtree

func squaresVector(l *lattice, squares *int32, x, y *float32, n int, none int32) {
	panic("unreachable")
}
func coversVector(l *lattice, c *Covers, x, y, r *float32, n int, scale float32) {
	panic("unreachable")
}
