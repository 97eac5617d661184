#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/avx2_amd64.h"

#define COLUMN(column, reg) \
	MOVQ column(AX), reg; \
	LEAQ (reg)(BX*4), reg

#define KEEP(v, column) \
	VPERMPS v, Y4, Y0; \
	VMOVUPS Y0, (column)(DX*4)

// R11, R12, R13, DI the list's columns and DX its length; SI, R9, R10, R14, R15 the cells' x, y, r, age and boost,
// and BX their index; CX the soft ones' count; R8 setLanes.
// Y7 the rises, Y8 the last place, Y9 to Y13 the rules, Y14 the lanes' places, Y15 all bits but the sign.
TEXT ·siftVector(SB), NOSPLIT, $0-81
	MOVQ         toX+0(FP), R11
	MOVQ         toY+8(FP), R12
	MOVQ         reach+16(FP), R13
	MOVQ         places+24(FP), DI
	MOVQ         f+32(FP), AX
	MOVQ         from+40(FP), BX
	COLUMN(Motion_X, SI)
	COLUMN(Motion_Y, R9)
	COLUMN(Motion_R, R10)
	COLUMN(Motion_Age, R14)
	COLUMN(Motion_Boost, R15)
	MOVQ         rules+56(FP), AX
	VBROADCASTSS SiftRules_OlderThan(AX), Y9
	VBROADCASTSS SiftRules_Added(AX), Y10
	VBROADCASTSS SiftRules_Minimum(AX), Y11
	VBROADCASTSS SiftRules_PerRadius(AX), Y12
	VBROADCASTSS SiftRules_Hard(AX), Y13
	LEAQ         ·setLanes(SB), R8
	VPMOVZXBD    (255*8)(R8), Y14
	VPCMPEQD     Y15, Y15, Y15
	MOVQ         n+48(FP), AX
	VMOVD        AX, X8
	VPBROADCASTD X8, Y8
	VPADDD       Y15, Y8, Y8
	VPSRLD       $1, Y15, Y15
	VPXOR        Y7, Y7, Y7
	XORL         BX, BX
	XORL         CX, CX
	XORL         DX, DX

vector:
	// The next key is bigger if its radius, plus 1 for a bigger boost, is.
	VMOVUPS  (R10)(BX*4), Y2
	VPAND    (R15)(BX*4), Y15, Y0
	VPAND    4(R15)(BX*4), Y15, Y1
	VPSRLD   $14, Y0, Y0
	VPSRLD   $14, Y1, Y1
	VPCMPGTD Y0, Y1, Y1
	VPAND    Y2, Y15, Y0
	VPADDD   Y1, Y0, Y0
	VPAND    4(R10)(BX*4), Y15, Y1
	VPCMPGTD Y0, Y1, Y0
	VPCMPGTD Y14, Y8, Y1
	VPAND    Y1, Y0, Y0
	VPOR     Y0, Y7, Y7

	VMOVUPS   (R14)(BX*4), Y3
	VMULPS    Y10, Y2, Y0
	VMULPS    Y12, Y2, Y1
	VSUBPS    Y0, Y3, Y0
	VCMPPS    GT, Y1, Y0, Y1
	VCMPPS    GT, Y11, Y0, Y0
	VPCMPGTD  Y8, Y14, Y6  // past the end
	VPAND     Y1, Y0, Y5
	VPANDN    Y5, Y6, Y5   // soft
	VMOVMSKPS Y5, AX
	POPCNTL   AX, AX
	ADDL      AX, CX
	VCMPPS    GT, Y9, Y3, Y3
	VPOR      Y13, Y5, Y0
	VPAND     Y0, Y3, Y3
	VPANDN    Y3, Y6, Y3   // kept
	VPAND     Y13, Y5, Y5
	VPANDN    Y5, Y15, Y5
	VPOR      Y5, Y2, Y2

	VMOVMSKPS Y3, AX
	VPMOVZXBD (R8)(AX*8), Y4
	KEEP((SI)(BX*4), R11)
	KEEP((R9)(BX*4), R12)
	KEEP(Y2, R13)
	KEEP(Y14, DI)
	POPCNTL   AX, AX
	ADDL      AX, DX
	VPSRLD    $30, Y15, Y0
	VPSLLD    $3, Y0, Y0
	VPADDD    Y0, Y14, Y14
	ADDQ      $8, BX
	CMPQ      BX, n+48(FP)
	JLT       vector

	MOVQ   DX, kept+64(FP)
	MOVQ   CX, soft+72(FP)
	VPTEST Y7, Y7
	SETEQ  sorted+80(FP)
	VZEROUPPER
	RET
