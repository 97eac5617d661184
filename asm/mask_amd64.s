#include "textflag.h"
#include "go_asm.h"
#include "avx2_amd64.h"

// MASK_BYTE tests the 8 circles that are so many bytes into the run at offset BX.
#define MASK_BYTE(offset, mask) \
	VMOVUPS   offset(SI)(BX*1), Y0;  \
	VMOVUPS   offset(R9)(BX*1), Y1;  \
	VMOVUPS   offset(R10)(BX*1), Y2; \
	EDGES;                           \
	TOUCHES(Y3, Y4, Y5, Y6);         \
	VMOVMSKPS Y3, mask

// DI masks; DX runs; SI, R9, R10 the columns.
TEXT ·cullMasksVector(SB), NOSPLIT, $0-56
	MOVQ masks+0(FP), DI
	MOVQ runs+8(FP), DX
	MOVQ x+16(FP), SI
	MOVQ y+24(FP), R9
	MOVQ r+32(FP), R10
	MOVQ n+40(FP), CX
	MOVQ view+48(FP), AX
	LOAD_VIEW(AX)

run:
	MOVWLZX (DX), BX
	SHLQ    $7, BX
	MASK_BYTE(0, AX)
	MASK_BYTE(32, R11)
	MASK_BYTE(64, R12)
	MASK_BYTE(96, R13)
	SHLL    $8, R11
	SHLL    $16, R12
	SHLL    $24, R13
	ORL     R11, AX
	ORL     R13, R12
	ORL     R12, AX
	MOVL    AX, (DI)
	ADDQ    $2, DX
	ADDQ    $4, DI
	DECQ    CX
	JNZ     run
	VZEROUPPER
	RET
