#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/avx2_amd64.h"

// NEAR sets Y0 where 8 centres are within reach, which it leaves in Y5.
#define NEAR(x, y) \
	VMULPS Y14, Y2, Y5; \
	VSUBPS x, Y10, Y0;  \
	VSUBPS y, Y11, Y1;  \
	VSUBPS Y5, Y12, Y5; \
	VMULPS Y0, Y0, Y0;  \
	VMULPS Y1, Y1, Y1;  \
	VMULPS Y5, Y5, Y6;  \
	VADDPS Y1, Y0, Y0;  \
	VCMPPS LT, Y6, Y0, Y0

// DI the next pair and R8 the end of them; DX the index in a, whose columns are
// R11, R12, R13 and whose circle is Y10, Y11, Y12; BX the index in b and SI, R9, R10
// its columns; CX b's length less 8. Y13 ratio, Y14 depth, Y15 zero.
TEXT ·findEngulfedVector(SB), NOSPLIT, $0-104
	MOVQ         pairs+0(FP), DI
	MOVQ         capacity+8(FP), R8
	LEAQ         (DI)(R8*8), R8
	MOVQ         ax+16(FP), R11
	MOVQ         ay+24(FP), R12
	MOVQ         ar+32(FP), R13
	MOVQ         bx+48(FP), SI
	MOVQ         by+56(FP), R9
	MOVQ         br+64(FP), R10
	MOVQ         nb+72(FP), CX
	SUBQ         $8, CX
	VBROADCASTSS ratio+80(FP), Y13
	VBROADCASTSS depth+84(FP), Y14
	VPXOR        Y15, Y15, Y15
	XORQ         DX, DX

row:
	VBROADCASTSS (R11)(DX*4), Y10
	VBROADCASTSS (R12)(DX*4), Y11
	VBROADCASTSS (R13)(DX*4), Y12
	LEAQ         1(DX), BX
	IMULQ        later+88(FP), BX
	CMPQ         BX, CX
	JGE          tail

	PCALIGN $16

whole:
	VMOVUPS (R10)(BX*4), Y2
	NEAR((SI)(BX*4), (R9)(BX*4))
	VTESTPS Y0, Y0
	JNZ     near

next:
	ADDQ $8, BX
	CMPQ BX, CX
	JLT  whole

tail:
	MOVQ       BX, R15
	SUBQ       CX, R15
	CMPQ       R15, $8
	JGE        nextRow
	LEAQ       ·tailMasks(SB), AX
	VMOVDQU    (AX)(R15*4), Y7
	VMASKMOVPS (SI)(BX*4), Y7, Y3
	VMASKMOVPS (R9)(BX*4), Y7, Y4
	VMASKMOVPS (R10)(BX*4), Y7, Y2
	NEAR(Y3, Y4)
	VPAND      Y7, Y0, Y0
	VTESTPS    Y0, Y0
	JNZ        near

nextRow:
	INCQ DX
	CMPQ DX, na+40(FP)
	JLT  row

done:
	SUBQ pairs+0(FP), DI
	SHRQ $3, DI
	MOVQ DI, ret+96(FP)
	VZEROUPPER
	RET

near:
	VMULPS    Y13, Y2, Y2
	VCMPPS    GT, Y2, Y12, Y2
	VCMPPS    GT, Y15, Y5, Y5
	VPAND     Y2, Y0, Y0
	VPAND     Y5, Y0, Y0
	VMOVMSKPS Y0, AX
	TESTL     AX, AX
	JZ        next

pair:
	TZCNTL AX, R15
	ADDL   BX, R15
	MOVL   DX, Pair_A(DI)
	MOVL   R15, Pair_B(DI)
	ADDQ   $Pair__size, DI
	CMPQ   DI, R8
	JEQ    done
	BLSRL  AX, AX
	JNZ    pair
	JMP    next
