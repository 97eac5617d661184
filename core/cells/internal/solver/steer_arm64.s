#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/neon_arm64.h"

// TERM is one step of Horner's rule: V2 = sum×V1 + a term.
#define TERM(sum, term) \
	FMUL4(1, sum, 2); \
	FADD4(term, 2, 2)

// R0, R1, R2 the columns; R4 how many are left. V12, V13 the aim, V14 stride, V15 power;
// V16 to V21 log2Terms, V22 to V26 exp2Terms; V27 the fraction's mask, V28 127, V29 rounder, V30 one.
TEXT ·steerVector(SB), NOSPLIT, $0-48
	MOVD    x+0(FP), R0
	MOVD    y+8(FP), R1
	MOVD    r+16(FP), R2
	MOVD    n+24(FP), R4
	SPLAT_ARGUMENT(aimX+32(FP), V12)
	SPLAT_ARGUMENT(aimY+36(FP), V13)
	SPLAT_ARGUMENT(stride+40(FP), V14)
	SPLAT_ARGUMENT(power+44(FP), V15)
	MOVD    $·log2Terms(SB), R8
	VLD4R.P 16(R8), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD2R   (R8), [V20.S4, V21.S4]
	MOVD    $·exp2Terms(SB), R8
	VLD4R.P 16(R8), [V22.S4, V23.S4, V24.S4, V25.S4]
	VLD1R   (R8), [V26.S4]
	SPLAT(0x7fffff, V27)
	SPLAT(127, V28)
	SPLAT(0x4b400000, V29)
	SPLAT(ONE, V30)

loop:
	// V0 = power × log2(r)
	VLD1.P 16(R2), [V0.S4]
	VAND   V27.B16, V0.B16, V1.B16
	VORR   V30.B16, V1.B16, V1.B16
	FSUB4(30, 1, 1)
	TERM(21, 20)
	TERM(2, 19)
	TERM(2, 18)
	TERM(2, 17)
	TERM(2, 16)
	VUSHR  $23, V0.S4, V0.S4
	VSUB   V28.S4, V0.S4, V0.S4
	SCVTF4(0, 0)
	FADD4(0, 2, 0)
	FMUL4(15, 0, 0)

	// V2 = stride × 2^V0
	FADD4(29, 0, 4)
	FSUB4(29, 4, 1)
	FSUB4(1, 0, 1)
	TERM(26, 25)
	TERM(2, 24)
	TERM(2, 23)
	TERM(2, 22)
	VSHL $23, V4.S4, V4.S4
	VADD V4.S4, V2.S4, V2.S4
	FMUL4(14, 2, 2)

	// V6, V7 the place, V0, V1 the way to the aim, V3 its length, V5 the lanes that move.
	VLD1   (R0), [V6.S4]
	VLD1   (R1), [V7.S4]
	FSUB4(6, 12, 0)
	FSUB4(7, 13, 1)
	FMUL4(0, 0, 3)
	FMUL4(1, 1, 4)
	FADD4(4, 3, 3)
	FSQRT4(3, 3)
	FCMGE4(30, 3, 5)
	FMINNM4(3, 2, 2)
	FDIV4(3, 2, 2)
	FMUL4(2, 0, 0)
	FMUL4(2, 1, 1)
	FADD4(0, 6, 0)
	FADD4(1, 7, 1)
	VBIT   V5.B16, V0.B16, V6.B16
	VBIT   V5.B16, V1.B16, V7.B16
	VST1.P [V6.S4], 16(R0)
	VST1.P [V7.S4], 16(R1)

	SUBS $4, R4
	BGT  loop
	RET
