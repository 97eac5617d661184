#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/neon_arm64.h"

// A sum's two halves take turns. They may end up swapped, but total adds them to each other first.
#define SUM(term, now, termReg, nowReg, nextReg) \
	FADD4(term, now, term);         \
	VMOV nextReg.B16, nowReg.B16;   \
	VMOV termReg.B16, nextReg.B16

#define MOMENTS \
	FMUL4(2, 2, 2);           \
	FMUL4(2, 0, 0);           \
	FMUL4(2, 1, 1);           \
	SUM(2, 16, V2, V16, V17); \
	SUM(0, 18, V0, V18, V19); \
	SUM(1, 20, V1, V20, V21)

// R0 the sums, which grow in V16 to V21; R1, R2, R3 the columns.
TEXT ·momentsVector(SB), NOSPLIT, $0-40
	MOVD sums+0(FP), R0
	MOVD x+8(FP), R1
	MOVD y+16(FP), R2
	MOVD r+24(FP), R3
	MOVD n+32(FP), R4
	ADD  $64, R0, R5
	VLD1 (R0), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1 (R5), [V20.S4, V21.S4]
	FOR_LANES(MOMENTS)
	VST1 [V16.S4, V17.S4, V18.S4, V19.S4], (R0)
	VST1 [V20.S4, V21.S4], (R5)
	RET
