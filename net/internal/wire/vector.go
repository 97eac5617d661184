package wire

import "github.com/morula-engine/morula/asm"

// The jobs of the assembly, which checks no bounds. Each has a Go twin beside its caller.

// boundJob sets the bounds of count whole pages.
type boundJob struct {
	x, y, r                *float32
	minX, minY, maxX, maxY *float32
	count                  int
}

// markJob is the loop of markVisible. It leaves in count how many of the pages it kept.
type markJob struct {
	marks          *uint8
	pages          *int32
	x, y, r        *float32
	count, visible int
	box            asm.Box
}

// sweepJob is sweepGo. The second of its ranges starts at or after the first's limit, or is empty. It leaves the lengths of its lists in wentCount and cameCount.
type sweepJob struct {
	went, came           *int32
	x, y, r              *float32
	lanes                [2]laneRange
	was, is              asm.Box
	rule                 sweepRule
	wentCount, cameCount int
}
