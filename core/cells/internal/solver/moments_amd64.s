#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/avx2_amd64.h"

#define MOMENTS \
	VMULPS Y2, Y2, Y2;   \
	VMULPS Y2, Y0, Y0;   \
	VMULPS Y2, Y1, Y1;   \
	VADDPS Y2, Y9, Y9;   \
	VADDPS Y0, Y10, Y10; \
	VADDPS Y1, Y11, Y11

// SI, R9, R10 the columns; Y9, Y10, Y11 the sums.
TEXT ·momentsVector(SB), NOSPLIT, $0-40
	MOVQ    sums+0(FP), DI
	MOVQ    x+8(FP), SI
	MOVQ    y+16(FP), R9
	MOVQ    r+24(FP), R10
	MOVQ    n+32(FP), CX
	VPXOR   Y9, Y9, Y9
	VPXOR   Y10, Y10, Y10
	VPXOR   Y11, Y11, Y11
	FOR_LANES(SI, R9, R10, MOMENTS)
	VMOVUPS Y9, (DI)
	VMOVUPS Y10, 32(DI)
	VMOVUPS Y11, 64(DI)
	VZEROUPPER
	RET
