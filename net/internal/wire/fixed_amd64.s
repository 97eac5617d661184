#include "textflag.h"
#include "go_asm.h"
#include "follow.h"

// Operands read right to left: VCMPPS LE, b, a, d is d = a <= b.
#define LE $0x12

#define ENTITY_SHIFT 5

// FIND appends the slot of the lowest lane in AX, whether or not there is one.
#define FIND(offset) \
	TZCNTL AX, DX;                         \
	BLSRL  AX, AX;                         \
	ANDL   $(const_lanes-1), DX;           \
	MOVL   binPage_slots(SI)(DX*4), DX;    \
	MOVL   DX, offset(DI)

// BX is the strip, of which R8 are left. SI is its page, of which CX are left. DI writes the slots.
TEXT ·findAVX2(SB), NOSPLIT, $0-32
	MOVQ         slots+0(FP), DI
	MOVQ         strips+8(FP), BX
	MOVQ         count+16(FP), R8
	MOVL         $const_maxMark, AX
	VMOVD        AX, X15
	VPBROADCASTB X15, Y15

strip:
	MOVQ         strip_pages(BX), SI
	MOVQ         (strip_pages+8)(BX), CX
	TESTQ        CX, CX
	JZ           next
	VPBROADCASTB (strip_along+window_shift)(BX), Y10
	VPBROADCASTB (strip_along+window_width)(BX), Y11
	VPBROADCASTB (strip_across+window_shift)(BX), Y12
	VPBROADCASTB (strip_across+window_width)(BX), Y13

page:
	VPADDB    binPage_along(SI), Y10, Y0
	VPADDB    binPage_across(SI), Y12, Y1
	VPAND     Y15, Y0, Y0
	VPAND     Y15, Y1, Y1
	VPCMPGTB  Y11, Y0, Y0
	VPCMPGTB  Y13, Y1, Y1
	VPOR      Y1, Y0, Y0
	VPMOVMSKB Y0, AX
	NOTL      AX
	POPCNTL   AX, R9
	LEAQ      (DI)(R9*4), R9

	// Few pages have more than three, and their number is hard to predict.
three:
	FIND(0)
	FIND(4)
	FIND(8)
	ADDQ  $12, DI
	TESTL AX, AX
	JNZ   three
	MOVQ  R9, DI
	ADDQ  $binPage__size, SI
	DECQ  CX
	JNZ   page

next:
	ADDQ $strip__size, BX
	DECQ R8
	JNZ  strip
	SUBQ slots+0(FP), DI
	SHRQ $2, DI
	MOVQ DI, ret+24(FP)
	VZEROUPPER
	RET

// With its high edges negated, a circle touches a box where all four of its edges are at most the box's.
DATA highEdges<>+8(SB)/8, $0x8000000080000000
GLOBL highEdges<>(SB), RODATA|NOPTR, $16

// Y14 has the two boxes, Y15 the signs, Y12 the scale and Y13 the rounder.
// SI is the slots, CX the index in them and BX the entity. R8 writes the departed, and R9 those that arrived.
TEXT ·compareAVX2(SB), NOSPLIT, $0-8
	MOVQ           job+0(FP), DI
	VBROADCASTF128 highEdges<>(SB), Y15
	VPERMILPS      $0x4e, compareJob_was(DI), X14
	VPERMILPS      $0x4e, compareJob_is(DI), X0
	VINSERTF128    $1, X0, Y14, Y14
	VXORPS         Y15, Y14, Y14
	VBROADCASTSD   compareJob_scale(DI), Y12
	MOVQ           $ROUNDER_BITS, AX
	VMOVQ          AX, X13
	VPBROADCASTQ   X13, Y13
	MOVQ           compareJob_slots(DI), SI
	MOVQ           compareJob_departed(DI), R8
	MOVQ           compareJob_arrived(DI), R9
	MOVL           compareJob_rules(DI), R10
	XORL           CX, CX

entity:
	CMPQ    CX, compareJob_firstMove(DI)
	CMOVLEQ (compareJob_rules+4)(DI), R10
	MOVL    (SI)(CX*4), DX
	MOVQ    DX, BX
	SHLQ    $ENTITY_SHIFT, BX
	ADDQ    compareJob_binned(DI), BX

	// It is written to both lists, and stays in the one that the rule says.
	VMOVDQU      fixedEntity_label(BX), X0
	VMOVDQU      X0, (R8)
	VMOVQ        circle_x(BX), X0
	VPINSRD      $2, circle_r(BX), X0, X0
	VCVTPS2PD    X0, Y0
	VMULPD       Y12, Y0, Y0
	VADDPD       Y13, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VSHUFPS      $0x88, X1, X0, X0
	VPINSRD      $3, (fixedEntity_label+label_extra)(BX), X0, X0
	VMOVDQU      X0, body_x(R9)
	MOVL         (fixedEntity_label+label_look)(BX), AX
	MOVL         AX, body_look(R9)
	MOVL         DX, track_id(R9)

	VBROADCASTSD circle_x(BX), Y0
	VBROADCASTSS circle_r(BX), Y1
	VXORPS       Y15, Y0, Y0
	VSUBPS       Y1, Y0, Y0
	VCMPPS       LE, Y14, Y0, Y0
	VMOVMSKPS    Y0, AX
	RORXL        $2, AX, DX
	ANDL         DX, AX
	RORXL        $2, AX, DX
	ANDL         $3, AX
	ANDL         $12, DX
	ORL          DX, AX
	SHRXL        AX, R10, AX

	MOVQ (fixedEntity_label+label_serial)(BX), DX
	SHRQ $const_maxSlotBits, DX
	CMPQ DX, compareJob_before(DI)
	SBBL DX, DX
	ANDL DX, AX
	MOVL AX, DX
	ANDL $1, AX
	SHLL $4, AX
	ADDQ AX, R8
	SHRL $(const_cameShift-TRACK_SHIFT), DX
	ANDL $track__size, DX
	ADDQ DX, R9

	INCQ CX
	CMPQ CX, compareJob_count(DI)
	JCS  entity

	SUBQ compareJob_departed(DI), R8
	SHRQ $4, R8
	MOVQ R8, compareJob_wentCount(DI)
	SUBQ compareJob_arrived(DI), R9
	SHRQ $TRACK_SHIFT, R9
	MOVQ R9, compareJob_cameCount(DI)
	VZEROUPPER
	RET
