#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/neon_arm64.h"

// FLY moves one axis by the distance in V7, in the lanes set in V6.
#define FLY(at, dir, atReg) \
	FMUL4(7, dir, 8); \
	FADD4(8, at, 8);  \
	VBIT V6.B16, V8.B16, atReg.B16

// WALL keeps one axis within half less the radius, and reflects the lanes whose sign is set in V6.
#define WALL(at, half, atReg, dirReg) \
	FSUB4(2, half, 7);               \
	FNEG4(7, 8);                     \
	FCMGT4(7, at, 9);                \
	VBIT V9.B16, V7.B16, atReg.B16;  \
	FCMGT4(at, 8, 10);               \
	VBIT V10.B16, V8.B16, atReg.B16; \
	VORR V10.B16, V9.B16, V9.B16;    \
	VAND V6.B16, V9.B16, V9.B16;     \
	VEOR V9.B16, dirReg.B16, dirReg.B16

// START_OF points at entry R9 of a column of the Motion at R8.
#define START_OF(column, reg) \
	MOVD column(R8), reg; \
	ADD  R9<<2, reg

// R0 to R6 the columns in Motion's order; R7 how many are left. V0 x, V1 y, V2 r, V3 boost, V4, V5 the direction;
// V16 to V21 the rules in their order; V22 one, V23 the sign bit.
TEXT ·integrateVector(SB), NOSPLIT, $0-32
	MOVD    f+0(FP), R8
	MOVD    from+8(FP), R9
	MOVD    to+16(FP), R7
	SUB     R9, R7
	START_OF(Motion_X, R0)
	START_OF(Motion_Y, R1)
	START_OF(Motion_R, R2)
	START_OF(Motion_Age, R3)
	START_OF(Motion_DirX, R4)
	START_OF(Motion_DirY, R5)
	START_OF(Motion_Boost, R6)
	MOVD    rules+24(FP), R8
	VLD4R.P 16(R8), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD2R   (R8), [V20.S4, V21.S4]
	SPLAT(ONE, V22)
	SPLAT(const_signBit, V23)

loop:
	VLD1   (R3), [V0.S4]
	FADD4(16, 0, 0)
	VST1.P [V0.S4], 16(R3)

	VLD1   (R0), [V0.S4]
	VLD1   (R1), [V1.S4]
	VLD1   (R4), [V4.S4]
	VLD1   (R5), [V5.S4]
	VLD1   (R6), [V3.S4]
	FCMGT4(22, 3, 6)
	FMUL4(17, 3, 7)
	FLY(0, 4, V0)
	FLY(1, 5, V1)
	FSUB4(7, 3, 7)
	VBIT   V6.B16, V7.B16, V3.B16
	VST1.P [V3.S4], 16(R6)

	VLD1   (R2), [V2.S4]
	FCMGT4(19, 2, 6)
	FMUL4(18, 2, 7)
	FSUB4(7, 2, 7)
	VBIT   V6.B16, V7.B16, V2.B16
	VST1.P [V2.S4], 16(R2)

	FCMGT4(22, 3, 6)
	VAND   V23.B16, V6.B16, V6.B16
	WALL(0, 20, V0, V4)
	WALL(1, 21, V1, V5)
	VST1.P [V0.S4], 16(R0)
	VST1.P [V1.S4], 16(R1)
	VST1.P [V4.S4], 16(R4)
	VST1.P [V5.S4], 16(R5)

	SUBS $4, R7
	BGT  loop
	RET
