#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/avx2_amd64.h"

// FLY moves one axis by the distance in Y5, in the lanes set in Y4.
#define FLY(at, dir) \
	VMULPS    (dir)(BX*4), Y5, Y6; \
	VADDPS    Y6, at, Y6;          \
	VBLENDVPS Y4, Y6, at, at

// WALL keeps one axis within half less the radius, and reflects the lanes whose sign is set in Y4.
#define WALL(at, column, dir, half) \
	VSUBPS  Y2, half, Y5;        \
	VXORPS  Y15, Y5, Y6;         \
	VCMPPS  GT, Y5, at, Y7;      \
	VMINPS  at, Y5, Y5;          \
	VCMPPS  LT, Y6, at, at;      \
	VMAXPS  Y5, Y6, Y5;          \
	VMOVUPS Y5, (column)(BX*4);  \
	VORPS   Y7, at, at;          \
	VANDPS  Y4, at, at;          \
	VXORPS  (dir)(BX*4), at, at; \
	VMOVUPS at, (dir)(BX*4)

// SI, DI, R8 to R12 the columns in Motion's order; Y0 x, Y1 y, Y2 r, Y3 boost;
// Y8 to Y13 the rules in their order; Y14 one, Y15 the sign bit.
TEXT ·integrateVector(SB), NOSPLIT, $0-32
	MOVQ         f+0(FP), AX
	MOVQ         Motion_X(AX), SI
	MOVQ         Motion_Y(AX), DI
	MOVQ         Motion_R(AX), R8
	MOVQ         Motion_Age(AX), R9
	MOVQ         Motion_DirX(AX), R10
	MOVQ         Motion_DirY(AX), R11
	MOVQ         Motion_Boost(AX), R12
	MOVQ         from+8(FP), BX
	MOVQ         to+16(FP), CX
	MOVQ         rules+24(FP), AX
	VBROADCASTSS MotionRules_Dt(AX), Y8
	VBROADCASTSS MotionRules_Spend(AX), Y9
	VBROADCASTSS MotionRules_Decay(AX), Y10
	VBROADCASTSS MotionRules_DecayAbove(AX), Y11
	VBROADCASTSS MotionRules_HalfWidth(AX), Y12
	VBROADCASTSS MotionRules_HalfHeight(AX), Y13
	SPLAT(ONE, X14, Y14)
	SPLAT(SIGN, X15, Y15)

loop:
	VADDPS  (R9)(BX*4), Y8, Y0
	VMOVUPS Y0, (R9)(BX*4)

	VMOVUPS   (SI)(BX*4), Y0
	VMOVUPS   (DI)(BX*4), Y1
	VMOVUPS   (R12)(BX*4), Y3
	VCMPPS    GT, Y14, Y3, Y4
	VMULPS    Y9, Y3, Y5
	FLY(Y0, R10)
	FLY(Y1, R11)
	VSUBPS    Y5, Y3, Y5
	VBLENDVPS Y4, Y5, Y3, Y3
	VMOVUPS   Y3, (R12)(BX*4)

	VMOVUPS   (R8)(BX*4), Y2
	VCMPPS    GT, Y11, Y2, Y4
	VMULPS    Y10, Y2, Y5
	VSUBPS    Y5, Y2, Y5
	VBLENDVPS Y4, Y5, Y2, Y2
	VMOVUPS   Y2, (R8)(BX*4)

	VCMPPS GT, Y14, Y3, Y4
	VANDPS Y15, Y4, Y4
	WALL(Y0, SI, R10, Y12)
	WALL(Y1, DI, R11, Y13)

	ADDQ $8, BX
	CMPQ BX, CX
	JLT  loop
	VZEROUPPER
	RET
