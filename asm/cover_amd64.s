#include "textflag.h"
#include "go_asm.h"
#include "avx2_amd64.h"

// NEAR sets AX where the centres in Y0 and Y1 are within reach, which it leaves in Y5.
#define NEAR \
	VMULPS    Y14, Y2, Y5; \
	VSUBPS    Y5, Y12, Y5; \
	VMOVAPS   Y5, Y6;      \
	VSUBPS    Y10, Y0, Y0; \
	VSUBPS    Y11, Y1, Y1; \
	WITHIN(Y0, Y1, Y6);    \
	VMOVMSKPS Y0, AX

// DI the next pair and R8 the end of them; DX the index in a, whose circle is in
// Y10, Y11, Y12; BX the index in b and SI, R9, R10 its columns. b's last lanes
// start at CX and stay in Y7, Y8, Y9, with NaN past the end. Y13 ratio, Y14 depth, Y15 zero.
TEXT ·coverVector(SB), NOSPLIT, $0-96
	MOVQ         pairs+0(FP), DI
	MOVQ         room+8(FP), R8
	LEAQ         (DI)(R8*8), R8
	MOVQ         ax+16(FP), R11
	MOVQ         ay+24(FP), R12
	MOVQ         ar+32(FP), R13
	MOVQ         bx+48(FP), SI
	MOVQ         by+56(FP), R9
	MOVQ         br+64(FP), R10
	MOVQ         nb+72(FP), BX
	VBROADCASTSS ratio+80(FP), Y13
	VBROADCASTSS depth+84(FP), Y14
	LEAQ         -1(BX), CX
	ANDQ         $-8, CX
	SUBQ         CX, BX
	TAIL_MASK(BX, Y0)
	VMASKMOVPS   (SI)(CX*4), Y0, Y7
	VMASKMOVPS   (R9)(CX*4), Y0, Y8
	VMASKMOVPS   (R10)(CX*4), Y0, Y9
	VPXOR        Y15, Y15, Y15
	VPCMPEQD     Y15, Y0, Y0
	VPOR         Y0, Y7, Y7
	XORQ         DX, DX

row:
	VBROADCASTSS (R11)(DX*4), Y10
	VBROADCASTSS (R12)(DX*4), Y11
	VBROADCASTSS (R13)(DX*4), Y12
	XORQ         BX, BX
	JMP          choose

	PCALIGN $32

whole:
	VMOVUPS (SI)(BX*4), Y0
	VMOVUPS (R9)(BX*4), Y1
	VMOVUPS (R10)(BX*4), Y2
	NEAR
	TESTL   AX, AX
	JNZ     near

next:
	ADDQ $8, BX

choose:
	CMPQ    BX, CX
	JLT     whole
	JGT     nextRow
	VMOVAPS Y7, Y0
	VMOVAPS Y8, Y1
	VMOVAPS Y9, Y2
	NEAR
	TESTL   AX, AX
	JNZ     near

nextRow:
	INCQ DX
	CMPQ DX, na+40(FP)
	JLT  row

done:
	SUBQ pairs+0(FP), DI
	SHRQ $3, DI
	MOVQ DI, ret+88(FP)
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
