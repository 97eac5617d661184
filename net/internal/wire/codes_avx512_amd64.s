#include "textflag.h"
#include "go_asm.h"
#include "follow.h"
#include "put_amd64.h"

// Operands read right to left, and a mask comes just before the result.

#define EVENS Z16
#define ODDS Z17
#define LOW_PAIRS Z18
#define HIGH_PAIRS Z19
#define INDICES Z20
#define LENGTHS Z21
#define GONE_BITS Z22
#define GONE_LENGTH Z23
#define WORD_BITS Z24
#define IN_WORD Z25
#define LAST_LANE Z26
#define ZERO Z27

// The stream so far, in every lane: its last 32 bits, and how many of them are past its last whole word.
#define RECENT Z28
#define PENDING Z29

#define SPLAT(value, to) \
	MOVL         $(value), AX; \
	VPBROADCASTD AX, to

// These interleave the lower halves of two vectors.
DATA lowPairs<>+0(SB)/8, $0x1303120211011000
DATA lowPairs<>+8(SB)/8, $0x1707160615051404
GLOBL lowPairs<>(SB), RODATA|NOPTR, $16

// FETCH copies a known entity's code, and takes its mark into the mask in BX. Scalar loads are quicker than gathers.
#define FETCH(from, to) \
	MOVL    from, AX;            \
	MOVQ    (R8)(AX*8), AX;      \
	MOVQ    AX, to;              \
	ANDL    $const_indexMask, AX; \
	MOVBLZX (R9)(AX*1), DX;      \
	MOVB    $0, (R9)(AX*1);      \
	LEAL    (DX)(BX*2), BX

#define FETCH_FOUR(i) \
	FETCH((4*i+12)(SI), (8*i+24)(DI)); \
	FETCH((4*i+8)(SI), (8*i+16)(DI));  \
	FETCH((4*i+4)(SI), (8*i+8)(DI));   \
	FETCH((4*i)(SI), (8*i)(DI))

// SCAN joins to each lane the run that ends so many lanes before. Z2 has the runs' last bits at its top, and Z3 their lengths.
#define SCAN(lanes) \
	VALIGND $(16-lanes), ZERO, Z2, Z4; \
	VALIGND $(16-lanes), ZERO, Z3, Z5; \
	VPSRLVD Z3, Z4, Z4;                \
	VPORD   Z4, Z2, Z2;                \
	VPADDD  Z5, Z3, Z3

// ADVANCE moves a list's end past the lanes of a mask, which take so many bytes each.
#define ADVANCE(mask, bytes, list) \
	KMOVW   mask, AX; \
	POPCNTL AX, AX;   \
	LEAQ    (list)(AX*bytes), list

// It has no branch that depends on an entity. It first fills the groups, so that no vector is loaded while its parts are being stored.
// SI reads the known entities, of which CX are left, and DI is the group. R8 is codes and R9 unsent.
TEXT ·putCodesAVX512(SB), NOSPLIT, $0-8
	MOVQ job+0(FP), R15
	MOVQ codesJob_known(R15), SI
	MOVQ codesJob_count(R15), CX
	MOVQ codesJob_groups(R15), DI
	MOVQ codesJob_codes(R15), R8
	MOVQ codesJob_unsent(R15), R9
	JMP  more

whole:
	FETCH_FOUR(12)
	FETCH_FOUR(8)
	FETCH_FOUR(4)
	FETCH_FOUR(0)
	MOVW BX, codeGroup_inView(DI)
	ADDQ $64, SI
	ADDQ $codeGroup__size, DI
	SUBQ $16, CX

more:
	XORL BX, BX
	CMPQ CX, $16
	JHI  whole

rest:
	FETCH(-4(SI)(CX*4), -8(DI)(CX*8))
	DECQ CX
	JNZ  rest
	MOVW BX, codeGroup_inView(DI)

	VPMOVZXBD ·laneNumbers(SB), Z0
	VPADDD    Z0, Z0, EVENS
	SPLAT(1, Z0)
	VPADDD    Z0, EVENS, ODDS
	VPMOVZXBD lowPairs<>(SB), LOW_PAIRS
	SPLAT(8, Z0)
	VPADDD    Z0, LOW_PAIRS, HIGH_PAIRS
	SPLAT(const_indexMask, INDICES)
	SPLAT((1<<const_codeLengthBits)-1, LENGTHS)
	SPLAT(BITS_OF(const_codeGone), GONE_BITS)
	SPLAT(LENGTH_OF(const_codeGone)&127, GONE_LENGTH)
	SPLAT(32, WORD_BITS)
	SPLAT(31, IN_WORD)
	SPLAT(15, LAST_LANE)
	VPXORD    ZERO, ZERO, ZERO

	MOVQ         job+0(FP), R15 // Under dynamic linking, reading a global has used it.
	MOVQ         codesJob_writer(R15), AX
	OPEN_WRITER
	VPBROADCASTD R11, PENDING
	VPBROADCASTD R12, RECENT
	VPRORVD      PENDING, RECENT, RECENT

	// SI and R9 are the indices and the slots, which are read at BX and written at R8. R13 writes those that left, and R14 the absolute ones.
	MOVQ codesJob_known(R15), SI
	MOVQ codesJob_slots(R15), R9
	MOVQ codesJob_groups(R15), DI
	MOVQ codesJob_left(R15), R13
	MOVQ codesJob_absolute(R15), R14
	MOVQ codesJob_count(R15), CX
	XORL BX, BX
	XORL R8, R8

group:
	// K7 has the lanes in use, K1 those that stay and K2 those that left. Z0 gets the codes' lower halves, and Z1 their bits.
	MOVL      $16, AX
	CMPQ      CX, AX
	CMOVQCS   CX, AX
	MOVL      $-1, DX
	BZHIL     AX, DX, DX
	KMOVW     DX, K7
	KMOVW     codeGroup_inView(DI), K1
	KANDNW    K7, K1, K2
	VMOVDQU32 (DI), Z0
	VMOVDQU32 64(DI), Z2
	VMOVDQA32 Z0, Z1
	VPERMT2D  Z2, EVENS, Z0
	VPERMT2D  Z2, ODDS, Z1

	VMOVDQU32.Z (SI)(BX*4), K7, Z2
	VMOVDQU32.Z (R9)(BX*4), K7, Z3
	VPANDD      INDICES, Z0, Z4
	VMOVDQA32   Z4, Z5
	VMOVDQA32   Z3, Z6
	VPCOMPRESSD Z4, K1, Z5
	VPCOMPRESSD Z3, K1, Z6
	VMOVDQU32   Z5, K7, (SI)(R8*4)
	VMOVDQU32   Z6, K7, (R9)(R8*4)
	ADVANCE(K1, 1, R8)

	VPCOMPRESSD Z2, K2, Z2
	VPCOMPRESSD Z3, K2, Z3
	VMOVDQA32   Z2, Z5
	VPERMT2D    Z3, LOW_PAIRS, Z2
	VPERMT2D    Z3, HIGH_PAIRS, Z5
	VMOVDQU32   Z2, (R13)
	VMOVDQU32   Z5, 64(R13)
	ADVANCE(K2, 8, R13)

	VPCMPGTD    Z0, ZERO, K1, K3
	VPCOMPRESSD Z4, K3, Z4
	VMOVDQU32   Z4, (R14)
	ADVANCE(K3, 4, R14)

	// Z0 gets the lengths, which are 0 in the lanes not in use.
	VPSRLD    $const_indexBits, Z0, Z0
	VPANDD.Z  LENGTHS, Z0, K1, Z0
	VMOVDQA32 GONE_LENGTH, K2, Z0
	VMOVDQA32 GONE_BITS, K2, Z1
	VPSUBD    Z0, WORD_BITS, Z2
	VPSLLVD   Z2, Z1, Z2
	VMOVDQA32 Z0, Z3
	SCAN(1)
	SCAN(2)
	SCAN(4)
	SCAN(8)
	VPSRLVD   Z3, RECENT, Z4
	VPORD     Z4, Z2, Z2
	VPADDD    PENDING, Z3, Z3

	// A code that reaches the end of a word finishes it, with the bits that came before.
	VALIGND     $15, RECENT, Z2, Z4
	VPERMD      Z2, LAST_LANE, RECENT
	VPERMD      Z3, LAST_LANE, PENDING
	VPANDD      IN_WORD, PENDING, PENDING
	VPSUBD      Z0, Z3, Z3
	VPANDD      IN_WORD, Z3, Z3
	VPSHLDVD    Z3, Z4, Z1
	VPADDD      Z0, Z3, Z3
	VPCMPGTD    IN_WORD, Z3, K3
	VPCOMPRESSD Z1, K3, Z1
	VMOVDQU32   Z1, (R10)
	ADVANCE(K3, 4, R10)

	ADDQ $codeGroup__size, DI
	ADDQ $16, BX
	SUBQ $16, CX
	JGT  group

	// What is pending is put in the ordinary way.
	SUBQ codesJob_left(R15), R13
	SHRQ $3, R13
	MOVQ R13, codesJob_leftCount(R15)
	SUBQ codesJob_absolute(R15), R14
	SHRQ $2, R14
	MOVQ R14, codesJob_absoluteCount(R15)

	VMOVD X28, AX
	VMOVD X29, R13
	SHLXQ R13, AX, AX
	SHRQ  $32, AX
	XORL  R11, R11
	XORL  R12, R12
	PUT
	MOVQ  codesJob_writer(R15), AX
	CLOSE_WRITER
	VZEROUPPER
	RET
