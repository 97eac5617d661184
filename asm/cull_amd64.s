#include "textflag.h"
#include "go_asm.h"
#include "avx2_amd64.h"

#define CULL \
	EDGES;                   \
	TOUCHES(Y3, Y4, Y5, Y6); \
	KEEP_HITS;               \
	ADDQ AX, DX

// DI hits; SI, R9, R10 the columns.
TEXT ·cullVector(SB), NOSPLIT, $0-64
	MOVQ hits+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ y+16(FP), R9
	MOVQ r+24(FP), R10
	MOVQ n+32(FP), CX
	MOVQ view+40(FP), AX
	LOAD_VIEW(AX)
	START_HITS(base+48(FP))
	FOR_LANES(SI, R9, R10, CULL)
	MOVQ DX, ret+56(FP)
	VZEROUPPER
	RET

#define CULL_BOXES \
	VMASKMOVPS (R11)(BX*4), Y15, Y7; \
	TOUCHES(Y0, Y1, Y2, Y7);         \
	KEEP_HITS;                       \
	ADDQ       AX, DX

// DI hits; SI, R9, R10, R11 the columns.
TEXT ·cullBoxesVector(SB), NOSPLIT, $0-72
	MOVQ hits+0(FP), DI
	MOVQ minX+8(FP), SI
	MOVQ minY+16(FP), R9
	MOVQ maxX+24(FP), R10
	MOVQ maxY+32(FP), R11
	MOVQ n+40(FP), CX
	MOVQ view+48(FP), AX
	LOAD_VIEW(AX)
	START_HITS(base+56(FP))
	FOR_LANES(SI, R9, R10, CULL_BOXES)
	MOVQ DX, ret+64(FP)
	VZEROUPPER
	RET
