//go:build !amd64

package train

const hasNearestVector = false

func nearestVector(*search, *float32, *float32, *float32, int, int) int { panic("unreachable") }
