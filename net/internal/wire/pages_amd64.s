#include "textflag.h"
#include "go_asm.h"

// Operands read right to left: VSUBPS b, a, d is d = a - b, and VCMPPS LE, b, a, d is d = a <= b.
#define LE $0x12
#define GE $0x1d

// PAGE_SHIFT turns a page into the offset of its floats.
#define PAGE_SHIFT 7

// Packing works within each half of a vector, and this puts the lanes back in order.
DATA packedOrder<>+0(SB)/8, $0x0703060205010400
GLOBL packedOrder<>(SB), RODATA|NOPTR, $8

// PACK narrows the masks Y0 to Y3 into the 32 bytes of Y0. Y15 is packedOrder.
#define PACK \
	VPACKSSDW Y1, Y0, Y0; \
	VPACKSSDW Y3, Y2, Y2; \
	VPACKSSWB Y2, Y0, Y0; \
	VPERMD    Y0, Y15, Y0

// EDGES leaves in Y5 and Y6 the low and high edges of 8 circles, whose radii are in Y4.
#define EDGES(at) \
	VMOVUPS at, Y6;     \
	VSUBPS  Y4, Y6, Y5; \
	VADDPS  Y4, Y6, Y6

// SPANS sets to where those edges reach the range from low to high. It uses Y7.
#define SPANS(low, high, to) \
	VCMPPS LE, high, Y5, to; \
	VCMPPS GE, low, Y6, Y7;  \
	VPAND  Y7, to, to

#define TOUCHES(offset, to) \
	VMOVUPS offset(R10)(BX*1), Y4; \
	EDGES(offset(R8)(BX*1));       \
	SPANS(Y10, Y12, to);           \
	EDGES(offset(R9)(BX*1));       \
	SPANS(Y11, Y13, Y8);           \
	VPAND   Y8, to, to

// SI reads the pages, and DI writes those with a mark. R8 to R10 are the columns, R11 marks and R12 the count of those.
TEXT ·markVector(SB), NOSPLIT, $0-8
	MOVQ         job+0(FP), R13
	MOVQ         markJob_pages(R13), SI
	MOVQ         SI, DI
	MOVQ         markJob_count(R13), CX
	MOVQ         markJob_x(R13), R8
	MOVQ         markJob_y(R13), R9
	MOVQ         markJob_r(R13), R10
	MOVQ         markJob_marks(R13), R11
	XORL         R12, R12
	VBROADCASTSS (markJob_box+0)(R13), Y10
	VBROADCASTSS (markJob_box+4)(R13), Y11
	VBROADCASTSS (markJob_box+8)(R13), Y12
	VBROADCASTSS (markJob_box+12)(R13), Y13
	VPMOVZXBD    packedOrder<>(SB), Y15

page:
	MOVL      (SI), DX
	MOVL      DX, (DI)
	MOVL      DX, BX
	SHLQ      $PAGE_SHIFT, BX
	SHLQ      $(PAGE_SHIFT-2), DX
	TOUCHES(0, Y0)
	TOUCHES(32, Y1)
	TOUCHES(64, Y2)
	TOUCHES(96, Y3)
	PACK
	VPMOVMSKB Y0, AX
	VPABSB    Y0, Y0
	VMOVDQU   Y0, (R11)(DX*1)
	POPCNTL   AX, AX
	ADDQ      AX, R12
	ADDL      $31, AX
	SHRL      $5, AX
	LEAQ      (DI)(AX*4), DI
	ADDQ      $4, SI
	DECQ      CX
	JNZ       page

	SUBQ markJob_pages(R13), DI
	SHRQ $2, DI
	MOVQ DI, markJob_count(R13)
	MOVQ R12, markJob_visible(R13)
	VZEROUPPER
	RET

// SWEEP adds 8 lanes to the masks of those that were in view, in AX, and of those now in view, in DX. The last 8 go first.
// Y8 to Y11 are the old view, and Y12 to Y15 the new.
#define SWEEP(offset) \
	VMOVUPS   offset(R10)(BX*4), Y4; \
	EDGES(offset(R8)(BX*4));         \
	SPANS(Y8, Y10, Y0);              \
	SPANS(Y12, Y14, Y1);             \
	EDGES(offset(R9)(BX*4));         \
	SPANS(Y9, Y11, Y2);              \
	SPANS(Y13, Y15, Y3);             \
	VPAND     Y2, Y0, Y0;            \
	VPAND     Y1, Y3, Y3;            \
	VMOVMSKPS Y0, R14;               \
	VMOVMSKPS Y3, R15;               \
	SHLL      $8, AX;                \
	SHLL      $8, DX;                \
	ORL       R14, AX;               \
	ORL       R15, DX

#define LIST_ONE(mask, list, offset) \
	TZCNTL mask, R14;  \
	BLSRL  mask, mask; \
	ADDL   BX, R14;    \
	MOVL   R14, offset(list)

// LIST appends the lanes of a mask to a list. It writes four at a time, since few pages have more, and their number is hard to predict.
#define LIST(mask, list, again) \
	POPCNTL mask, R15;           \
	LEAQ    (list)(R15*4), R15;  \
again:                           \
	LIST_ONE(mask, list, 0);     \
	LIST_ONE(mask, list, 4);     \
	LIST_ONE(mask, list, 8);     \
	LIST_ONE(mask, list, 12);    \
	ADDQ    $16, list;           \
	TESTL   mask, mask;          \
	JNZ     again;               \
	MOVQ    R15, list

// BX is the lane. R8 to R10 are the columns, SI writes went and DI came.
TEXT ·sweepVector(SB), NOSPLIT, $0-8
	MOVQ         job+0(FP), R13
	VBROADCASTSS (sweepJob_was+0)(R13), Y8
	VBROADCASTSS (sweepJob_was+4)(R13), Y9
	VBROADCASTSS (sweepJob_was+8)(R13), Y10
	VBROADCASTSS (sweepJob_was+12)(R13), Y11
	VBROADCASTSS (sweepJob_is+0)(R13), Y12
	VBROADCASTSS (sweepJob_is+4)(R13), Y13
	VBROADCASTSS (sweepJob_is+8)(R13), Y14
	VBROADCASTSS (sweepJob_is+12)(R13), Y15
	MOVQ         sweepJob_x(R13), R8
	MOVQ         sweepJob_y(R13), R9
	MOVQ         sweepJob_r(R13), R10
	MOVQ         sweepJob_went(R13), SI
	MOVQ         sweepJob_came(R13), DI
	MOVQ         sweepJob_from(R13), BX

page:
	SWEEP(96)
	SWEEP(64)
	SWEEP(32)
	SWEEP(0)
	CMPL  AX, DX
	JEQ   next
	ANDNL DX, AX, CX
	ANDNL AX, DX, AX
	LIST(AX, SI, moreWent)
	LIST(CX, DI, moreCame)

next:
	ADDL $const_lanes, BX
	CMPQ BX, sweepJob_to(R13)
	JCS  page

	SUBQ sweepJob_went(R13), SI
	SHRQ $2, SI
	MOVQ SI, sweepJob_wentCount(R13)
	SUBQ sweepJob_came(R13), DI
	SHRQ $2, DI
	MOVQ DI, sweepJob_cameCount(R13)
	VZEROUPPER
	RET

// GROW widens the bounds in Y0 to Y3 by 8 circles. Given a NaN, VMINPS and VMAXPS return the operand that is written first.
#define GROW(offset) \
	VMOVUPS offset(R10), Y4; \
	EDGES(offset(R8));       \
	VMINPS  Y0, Y5, Y0;      \
	VMAXPS  Y2, Y6, Y2;      \
	EDGES(offset(R9));       \
	VMINPS  Y1, Y5, Y1;      \
	VMAXPS  Y3, Y6, Y3

// FOLD leaves in the first two lanes of xa the least or greatest lane of a and of b. It uses Y4.
#define FOLD(OP, a, b, xa) \
	VUNPCKLPS    b, a, Y4;    \
	VUNPCKHPS    b, a, a;     \
	OP           Y4, a, a;    \
	VEXTRACTF128 $1, a, X4;   \
	OP           X4, xa, xa;  \
	VMOVHLPS     xa, xa, X4;  \
	OP           X4, xa, xa

// R8 to R10 are the circles, AX, DX, SI and DI the bounds, and BX the page. Y14 and Y15 are the infinities.
TEXT ·boundVector(SB), NOSPLIT, $0-8
	MOVQ         job+0(FP), R13
	MOVL         $0x7f800000, AX
	VMOVD        AX, X14
	VPBROADCASTD X14, Y14
	MOVL         $0xff800000, AX
	VMOVD        AX, X15
	VPBROADCASTD X15, Y15
	MOVQ         boundJob_x(R13), R8
	MOVQ         boundJob_y(R13), R9
	MOVQ         boundJob_r(R13), R10
	MOVQ         boundJob_minX(R13), AX
	MOVQ         boundJob_minY(R13), DX
	MOVQ         boundJob_maxX(R13), SI
	MOVQ         boundJob_maxY(R13), DI
	XORL         BX, BX

page:
	VMOVAPS    Y14, Y0
	VMOVAPS    Y14, Y1
	VMOVAPS    Y15, Y2
	VMOVAPS    Y15, Y3
	GROW(0)
	GROW(32)
	GROW(64)
	GROW(96)
	FOLD(VMINPS, Y0, Y1, X0)
	FOLD(VMAXPS, Y2, Y3, X2)
	VMOVSS     X0, (AX)(BX*4)
	VEXTRACTPS $1, X0, (DX)(BX*4)
	VMOVSS     X2, (SI)(BX*4)
	VEXTRACTPS $1, X2, (DI)(BX*4)
	ADDQ       $(1<<PAGE_SHIFT), R8
	ADDQ       $(1<<PAGE_SHIFT), R9
	ADDQ       $(1<<PAGE_SHIFT), R10
	INCQ       BX
	CMPQ       BX, boundJob_count(R13)
	JCS        page
	VZEROUPPER
	RET
