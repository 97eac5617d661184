#include "textflag.h"
#include "go_asm.h"
#include "avx2_amd64.h"

#define SELECT \
	EDGES;                   \
	TOUCHES(Y3, Y4, Y5, Y6); \
	KEEP_HITS;               \
	VPERMPS Y0, Y4, Y0;      \
	VPERMPS Y1, Y4, Y1;      \
	VPERMPS Y2, Y4, Y2;      \
	VMOVUPS Y0, (R11)(DX*4); \
	VMOVUPS Y1, (R12)(DX*4); \
	VMOVUPS Y2, (R13)(DX*4); \
	ADDQ    AX, DX

// END_OF points at the first free entry of a column of the list at AX, whose length is in DX.
#define END_OF(column, reg) \
	MOVQ column(AX), reg; \
	LEAQ (reg)(DX*4), reg

// R11, R12, R13, DI the list's columns; SI, R9, R10 the input's.
TEXT ·selectVector(SB), NOSPLIT, $0-64
	MOVQ list+0(FP), AX
	MOVQ (Circles_Tag+8)(AX), DX
	END_OF(Circles_X, R11)
	END_OF(Circles_Y, R12)
	END_OF(Circles_R, R13)
	END_OF(Circles_Tag, DI)
	MOVQ x+8(FP), SI
	MOVQ y+16(FP), R9
	MOVQ r+24(FP), R10
	MOVQ n+32(FP), CX
	MOVQ view+40(FP), AX
	LOAD_VIEW(AX)
	START_HITS(base+48(FP))
	FOR_LANES(SI, R9, R10, SELECT)
	MOVQ DX, ret+56(FP)
	VZEROUPPER
	RET
