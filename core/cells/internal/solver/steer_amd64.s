#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/avx2_amd64.h"

// TERM is one step of Horner's rule: Y2 = Y2×Y1 + a term.
#define TERM(term) \
	VBROADCASTSS term, Y3;   \
	VMULPS       Y1, Y2, Y2; \
	VADDPS       Y3, Y2, Y2

// STEP moves one axis by its offset times Y2, in the lanes set in Y5.
#define STEP(column, offset) \
	VMOVUPS   (column)(BX*4), Y3;     \
	VMULPS    Y2, offset, offset;     \
	VADDPS    offset, Y3, offset;     \
	VBLENDVPS Y5, offset, Y3, Y3;     \
	VMOVUPS   Y3, (column)(BX*4)

// SI, DI, R8 the columns; Y8 the fraction's mask, Y9 127, Y10 rounder, Y11 one;
// Y12, Y13 the aim, Y14 stride, Y15 power.
TEXT ·steerVector(SB), NOSPLIT, $0-48
	MOVQ         x+0(FP), SI
	MOVQ         y+8(FP), DI
	MOVQ         r+16(FP), R8
	MOVQ         n+24(FP), CX
	VBROADCASTSS aimX+32(FP), Y12
	VBROADCASTSS aimY+36(FP), Y13
	VBROADCASTSS stride+40(FP), Y14
	VBROADCASTSS power+44(FP), Y15
	SPLAT(0x7fffff, X8, Y8)
	SPLAT(127, X9, Y9)
	SPLAT(0x4b400000, X10, Y10)
	SPLAT(ONE, X11, Y11)
	XORQ         BX, BX

loop:
	// Y0 = power × log2(r)
	VMOVUPS      (R8)(BX*4), Y0
	VPAND        Y8, Y0, Y1
	VPOR         Y11, Y1, Y1
	VSUBPS       Y11, Y1, Y1
	VBROADCASTSS ·log2Terms+20(SB), Y2
	TERM(·log2Terms+16(SB))
	TERM(·log2Terms+12(SB))
	TERM(·log2Terms+8(SB))
	TERM(·log2Terms+4(SB))
	TERM(·log2Terms+0(SB))
	VPSRLD       $23, Y0, Y0
	VPSUBD       Y9, Y0, Y0
	VCVTDQ2PS    Y0, Y0
	VADDPS       Y0, Y2, Y0
	VMULPS       Y15, Y0, Y0

	// Y2 = stride × 2^Y0
	VADDPS       Y10, Y0, Y4
	VSUBPS       Y10, Y4, Y1
	VSUBPS       Y1, Y0, Y1
	VBROADCASTSS ·exp2Terms+16(SB), Y2
	TERM(·exp2Terms+12(SB))
	TERM(·exp2Terms+8(SB))
	TERM(·exp2Terms+4(SB))
	TERM(·exp2Terms+0(SB))
	VPSLLD       $23, Y4, Y4
	VPADDD       Y4, Y2, Y2
	VMULPS       Y14, Y2, Y2

	VSUBPS  (SI)(BX*4), Y12, Y0
	VSUBPS  (DI)(BX*4), Y13, Y1
	VMULPS  Y0, Y0, Y3
	VMULPS  Y1, Y1, Y4
	VADDPS  Y4, Y3, Y3
	VSQRTPS Y3, Y3
	VCMPPS  GE, Y11, Y3, Y5
	VMINPS  Y3, Y2, Y2
	VDIVPS  Y3, Y2, Y2
	STEP(SI, Y0)
	STEP(DI, Y1)

	ADDQ $8, BX
	CMPQ BX, CX
	JLT  loop
	VZEROUPPER
	RET
