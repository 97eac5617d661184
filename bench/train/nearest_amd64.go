package train

import "github.com/morula-engine/morula/internal/kernel"

const hasNearestVector = true

// nearestVector returns how many candidates it has listed, which include the count nearest cells.
// Unless they are more than maxCandidates, it leaves the keys of the nearest in s.best.
//
//go:noescape
func nearestVector(s *search, x, y, r *float32, n, count int) int

//nolint:unused // Only the assembly reads it.
var setLanes = kernel.SetLanes()
