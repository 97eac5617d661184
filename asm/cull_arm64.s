#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

#define CULL \
	EDGES;               \
	TOUCHES(3, 4, 5, 6); \
	KEEP_HITS;           \
	ADD R9, R6

// R0 hits; R1, R2, R3 the columns.
TEXT ·cullVector(SB), NOSPLIT, $0-64
	MOVD hits+0(FP), R0
	MOVD x+8(FP), R1
	MOVD y+16(FP), R2
	MOVD r+24(FP), R3
	MOVD n+32(FP), R4
	MOVD view+40(FP), R8
	LOAD_VIEW(R8)
	START_HITS(base+48(FP))
	FOR_LANES(CULL)
	LSR  $2, R6
	MOVD R6, ret+56(FP)
	RET

#define LOAD_MAX_Y VLD1.P 16(R5), [V7.S4]
#define LOAD_ONE_MAX_Y(lane) VLD1.P 4(R5), V7.S[lane]

#define CULL_BOXES \
	TOUCHES(0, 1, 2, 7); \
	KEEP_HITS;           \
	ADD R9, R6

// R0 hits; R1, R2, R3, R5 the columns.
TEXT ·cullBoxesVector(SB), NOSPLIT, $0-72
	MOVD hits+0(FP), R0
	MOVD minX+8(FP), R1
	MOVD minY+16(FP), R2
	MOVD maxX+24(FP), R3
	MOVD maxY+32(FP), R5
	MOVD n+40(FP), R4
	MOVD view+48(FP), R8
	LOAD_VIEW(R8)
	START_HITS(base+56(FP))
	FOR_LANES_AND(LOAD_MAX_Y, LOAD_ONE_MAX_Y, CULL_BOXES)
	LSR  $2, R6
	MOVD R6, ret+64(FP)
	RET
