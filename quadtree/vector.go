//go:build amd64 || arm64

package quadtree

// The assembly kernels. Their callers have checked all lengths, and n is a whole number of vectors above 0.

//go:noescape
func squaresVector(l *lattice, squares *int32, x, y *float32, n int, none int32)

//go:noescape
func coversVector(l *lattice, c *Covers, x, y, r *float32, n int, scale float32)
