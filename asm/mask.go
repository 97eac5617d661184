package asm

import "github.com/morula-engine/morula/internal/kernel"

// MaskLanes is how many circles one mask describes.
const MaskLanes = 32

// CullMasks tests runs of MaskLanes circles against view, as Cull does. Run k
// starts at index k×MaskLanes. Bit j of masks[i] says whether circle j of run runs[i] touches.
func CullMasks(masks []uint32, runs []uint16, x, y, r []float32, view Box) {
	n := len(runs)
	if n == 0 {
		return
	}
	highest := uint16(0)
	for _, run := range runs {
		highest = max(highest, run)
	}
	last := int(highest)*MaskLanes + MaskLanes - 1
	_, _, _, _ = masks[n-1], x[last], y[last], r[last]
	switch kernel.Active {
	case kernel.Vector:
		cullMasksVector(&masks[0], &runs[0], &x[0], &y[0], &r[0], n, &view)
	case kernel.C:
		cullMasksC(&masks[0], &runs[0], &x[0], &y[0], &r[0], n, &view)
	default:
		for i, run := range runs {
			at := int(run) * MaskLanes
			masks[i] = cullMaskGo((*[MaskLanes]float32)(x[at:]), (*[MaskLanes]float32)(y[at:]), (*[MaskLanes]float32)(r[at:]), view)
		}
	}
}

func cullMaskGo(x, y, r *[MaskLanes]float32, view Box) (mask uint32) {
	for j := MaskLanes - 1; j >= 0; j-- {
		mask = mask<<1 | uint32(touches(x[j]-r[j], y[j]-r[j], x[j]+r[j], y[j]+r[j], view))
	}
	return mask
}
