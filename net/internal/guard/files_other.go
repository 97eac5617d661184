//go:build !unix

package guard

import "math"

func openFileLimit() int { return math.MaxInt32 }
