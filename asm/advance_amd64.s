#include "textflag.h"
#include "go_asm.h"
#include "avx2_amd64.h"

#define ADVANCE(at, velocity) \
	VMULPS  (velocity)(BX*4), Y15, Y0; \
	VADDPS  (at)(BX*4), Y0, Y0;        \
	VMOVUPS Y0, (at)(BX*4)

// SI, DI, R8, R9 the columns; Y15 dt.
TEXT ·advanceVector(SB), NOSPLIT, $0-44
	MOVQ         x+0(FP), SI
	MOVQ         y+8(FP), DI
	MOVQ         vx+16(FP), R8
	MOVQ         vy+24(FP), R9
	MOVQ         n+32(FP), CX
	VBROADCASTSS dt+40(FP), Y15
	XORQ         BX, BX

loop:
	ADVANCE(SI, R8)
	ADVANCE(DI, R9)
	ADDQ $8, BX
	CMPQ BX, CX
	JLT  loop
	VZEROUPPER
	RET
