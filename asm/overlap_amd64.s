#include "textflag.h"
#include "go_asm.h"
#include "avx2_amd64.h"

#define OVERLAP \
	VSUBPS Y10, Y0, Y3; \
	VSUBPS Y11, Y1, Y1; \
	VADDPS Y12, Y2, Y2; \
	WITHIN(Y3, Y1, Y2); \
	KEEP_HITS;          \
	ADDQ   AX, DX

// DI hits; SI, R9, R10 the columns; Y10, Y11, Y12 the circle.
TEXT ·overlapVector(SB), NOSPLIT, $0-64
	MOVQ         hits+0(FP), DI
	MOVQ         x+8(FP), SI
	MOVQ         y+16(FP), R9
	MOVQ         r+24(FP), R10
	MOVQ         n+32(FP), CX
	VBROADCASTSS cx+40(FP), Y10
	VBROADCASTSS cy+44(FP), Y11
	VBROADCASTSS cr+48(FP), Y12
	START_HITS(base+52(FP))
	FOR_LANES(SI, R9, R10, OVERLAP)
	MOVQ         DX, ret+56(FP)
	VZEROUPPER
	RET
