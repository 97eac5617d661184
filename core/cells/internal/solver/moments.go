package solver

import "github.com/morula-engine/morula/internal/kernel"

// Moments returns the sums of r², x×r² and y×r²: the circles' weight and moments.
func Moments(x, y, r []float32) (weight, momentX, momentY float32) {
	n := len(x)
	if n == 0 {
		return 0, 0, 0
	}
	_, _ = y[n-1], r[n-1]
	var sums [3][lanes]float32
	switch kernel.Active {
	case kernel.Vector:
		momentsVector(&sums, &x[0], &y[0], &r[0], n)
	case kernel.C:
		momentsC(&sums, &x[0], &y[0], &r[0], n)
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
