#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

#define OVERLAP \
	FSUB4(16, 0, 3); \
	FSUB4(17, 1, 1); \
	FADD4(18, 2, 2); \
	WITHIN(3, 1, 2); \
	KEEP_HITS;       \
	ADD R9, R6

// R0 hits; R1, R2, R3 the columns; V16, V17, V18 the circle.
TEXT ·overlapVector(SB), NOSPLIT, $0-64
	MOVD hits+0(FP), R0
	MOVD x+8(FP), R1
	MOVD y+16(FP), R2
	MOVD r+24(FP), R3
	MOVD n+32(FP), R4
	SPLAT_ARGUMENT(cx+40(FP), V16)
	SPLAT_ARGUMENT(cy+44(FP), V17)
	SPLAT_ARGUMENT(cr+48(FP), V18)
	START_HITS(base+52(FP))
	FOR_LANES(OVERLAP)
	LSR  $2, R6
	MOVD R6, ret+56(FP)
	RET
