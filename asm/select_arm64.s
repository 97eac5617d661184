#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

#define PACK(v, column) \
	VTBL V4.B16, [v.B16], v.B16; \
	APPEND(v, column)

#define SELECT \
	EDGES;               \
	TOUCHES(3, 4, 5, 6); \
	KEEP_HITS;           \
	PACK(V0, R10);       \
	PACK(V1, R11);       \
	PACK(V2, R12);       \
	ADD R9, R6

// END_OF points at the first free entry of a column of the list at R8, whose length is in R6.
#define END_OF(column, reg) \
	MOVD column(R8), reg; \
	ADD  R6<<2, reg

// R10, R11, R12, R0 the list's columns; R1, R2, R3 the input's.
TEXT ·selectVector(SB), NOSPLIT, $0-64
	MOVD list+0(FP), R8
	MOVD (Circles_Tag+8)(R8), R6
	END_OF(Circles_X, R10)
	END_OF(Circles_Y, R11)
	END_OF(Circles_R, R12)
	END_OF(Circles_Tag, R0)
	MOVD x+8(FP), R1
	MOVD y+16(FP), R2
	MOVD r+24(FP), R3
	MOVD n+32(FP), R4
	MOVD view+40(FP), R8
	LOAD_VIEW(R8)
	START_HITS(base+48(FP))
	FOR_LANES(SELECT)
	LSR  $2, R6
	MOVD R6, ret+56(FP)
	RET
