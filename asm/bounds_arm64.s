#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// Lanes past the end get a radius of NaN, which the minimums and maximums pass over.
#define BOUNDS \
	VBIF V31.B16, V20.B16, V2.B16; \
	EDGES;                         \
	FMINNM4(3, 16, 16);            \
	FMINNM4(4, 17, 17);            \
	FMAXNM4(5, 18, 18);            \
	FMAXNM4(6, 19, 19)

// R0 the box, which grows in V16 to V19; R1, R2, R3 the columns; V20 NaN.
TEXT ·boundsVector(SB), NOSPLIT, $0-40
	MOVD  box+0(FP), R0
	MOVD  x+8(FP), R1
	MOVD  y+16(FP), R2
	MOVD  r+24(FP), R3
	MOVD  n+32(FP), R4
	LOAD_VIEW(R0)
	VMOVI $255, V20.B16
	FOR_LANES(BOUNDS)
	FMINNMV4(16, 16)
	FMINNMV4(17, 17)
	FMAXNMV4(18, 18)
	FMAXNMV4(19, 19)
	FSTPS (F16, F17), Box_MinX(R0)
	FSTPS (F18, F19), Box_MaxX(R0)
	RET
