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

// A sum's two halves take turns. They may end up swapped, but total adds them to each other first.
#define SUM(term, now, termReg, nowReg, nextReg) \
	FADD4(term, now, term);         \
	VMOV nextReg.B16, nowReg.B16;   \
	VMOV termReg.B16, nextReg.B16

#define WEIGH \
	FMUL4(2, 2, 2);           \
	FMUL4(2, 0, 0);           \
	FMUL4(2, 1, 1);           \
	SUM(2, 16, V2, V16, V17); \
	SUM(0, 18, V0, V18, V19); \
	SUM(1, 20, V1, V20, V21)

// R0 the sums, which grow in V16 to V21; R1, R2, R3 the columns.
TEXT ·weighVector(SB), NOSPLIT, $0-40
	MOVD sums+0(FP), R0
	MOVD x+8(FP), R1
	MOVD y+16(FP), R2
	MOVD r+24(FP), R3
	MOVD n+32(FP), R4
	ADD  $64, R0, R5
	VLD1 (R0), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1 (R5), [V20.S4, V21.S4]
	FOR_LANES(WEIGH)
	VST1 [V16.S4, V17.S4, V18.S4, V19.S4], (R0)
	VST1 [V20.S4, V21.S4], (R5)
	RET
