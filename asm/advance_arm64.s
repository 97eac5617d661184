#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

#define ADVANCE(at, velocity) \
	VLD1.P 32(velocity), [V0.S4, V1.S4]; \
	VLD1   (at), [V2.S4, V3.S4];         \
	FMUL4(16, 0, 0);                     \
	FMUL4(16, 1, 1);                     \
	FADD4(0, 2, 2);                      \
	FADD4(1, 3, 3);                      \
	VST1.P [V2.S4, V3.S4], 32(at)

// R0 to R3 the columns; R4 how many are left; V16 dt.
TEXT ·advanceVector(SB), NOSPLIT, $0-44
	MOVD x+0(FP), R0
	MOVD y+8(FP), R1
	MOVD vx+16(FP), R2
	MOVD vy+24(FP), R3
	MOVD n+32(FP), R4
	SPLAT_ARGUMENT(dt+40(FP), V16)

loop:
	ADVANCE(R0, R2)
	ADVANCE(R1, R3)
	SUBS $8, R4
	BGT  loop
	RET
