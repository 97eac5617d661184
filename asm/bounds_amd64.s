#include "textflag.h"
#include "go_asm.h"
#include "avx2_amd64.h"

// Lanes past the end get a radius of NaN, which the minimums and maximums pass over.
#define BOUNDS \
	VPANDN Y14, Y15, Y3;  \
	VPOR   Y3, Y2, Y2;    \
	EDGES;                \
	VMINPS Y9, Y3, Y9;    \
	VMINPS Y10, Y4, Y10;  \
	VMAXPS Y11, Y5, Y11;  \
	VMAXPS Y12, Y6, Y12

#define FOLD(OP, y, x, edge) \
	VEXTRACTF128 $1, y, X0;    \
	OP           X0, x, x;     \
	VPSHUFD      $0x4e, x, X0; \
	OP           X0, x, x;     \
	VPSHUFD      $0xb1, x, X0; \
	OP           X0, x, x;     \
	VMOVSS       x, edge(DI)

// DI the box, which grows in Y9 to Y12; SI, R9, R10 the columns; Y14 all ones.
TEXT ·boundsVector(SB), NOSPLIT, $0-40
	MOVQ     box+0(FP), DI
	MOVQ     x+8(FP), SI
	MOVQ     y+16(FP), R9
	MOVQ     r+24(FP), R10
	MOVQ     n+32(FP), CX
	LOAD_VIEW(DI)
	VPCMPEQD Y14, Y14, Y14
	FOR_LANES(SI, R9, R10, BOUNDS)
	FOLD(VMINPS, Y9, X9, Box_MinX)
	FOLD(VMINPS, Y10, X10, Box_MinY)
	FOLD(VMAXPS, Y11, X11, Box_MaxX)
	FOLD(VMAXPS, Y12, X12, Box_MaxY)
	VZEROUPPER
	RET
