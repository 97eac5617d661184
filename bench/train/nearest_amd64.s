#include "textflag.h"
#include "go_asm.h"

// Operands read right to left: VSUBPS b, a, d is d = a - b.

#define SPLAT(value, x, y) \
	MOVL         value, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTD x, y

// KEYS puts the keys of the 8 cells from index BX in Y0. One that is out of view gets all bits, which as a float is NaN.
#define KEYS \
	VSUBPS (SI)(BX*4), Y15, Y0;       \
	VSUBPS (DI)(BX*4), Y14, Y1;       \
	VANDPS Y11, Y0, Y2;               \
	VANDPS Y11, Y1, Y3;               \
	VSUBPS Y13, Y2, Y2;               \
	VSUBPS Y12, Y3, Y3;               \
	VMAXPS Y3, Y2, Y2;                \
	VCMPPS $0x16, (R9)(BX*4), Y2, Y2; \
	VMULPS Y0, Y0, Y0;                \
	VMULPS Y1, Y1, Y1;                \
	VADDPS Y1, Y0, Y0;                \
	VORPS  Y10, Y2, Y2;               \
	VORPS  Y2, Y0, Y0

// ORDER is one stage of a sorting network. Y1 has each lane's partner, and the lanes in the mask take the larger of the two.
#define ORDER(keys, mask) \
	VPMINUD  Y1, keys, Y2; \
	VPMAXUD  Y1, keys, Y3; \
	VPBLENDD $(mask), Y3, Y2, keys

#define NEIGHBOURS 0xb1
#define PAIRS 0x4e
#define MIRROR 0x1b

// It makes three passes. The first finds each lane's nearest cell, so the furthest of those bounds the
// 8 nearest of all. The second packs the keys within that bound, and the third sorts those few.
//
// R12 the search; SI, DI, R9 the columns; CX their length; R10 the keys; R11 the candidates; DX their number.
// Y15, Y14 the middle; Y13, Y12 the half sizes; Y11 all but the sign; Y10 placeMask; Y9 the lanes' numbers; Y8 is 8.
TEXT ·nearestVector(SB), NOSPLIT, $0-56
	MOVQ         s+0(FP), R12
	MOVQ         x+8(FP), SI
	MOVQ         y+16(FP), DI
	MOVQ         r+24(FP), R9
	MOVQ         n+32(FP), CX
	MOVQ         search_keys(R12), R10
	MOVQ         search_candidates(R12), R11
	LEAQ         ·setLanes(SB), R8
	VBROADCASTSS search_x(R12), Y15
	VBROADCASTSS search_y(R12), Y14
	VBROADCASTSS search_halfWidth(R12), Y13
	VBROADCASTSS search_halfHeight(R12), Y12
	VPCMPEQD     Y7, Y7, Y7
	VPSRLD       $1, Y7, Y11
	SPLAT($const_placeMask, X10, Y10)
	VPMOVZXBD    (255*8)(R8), Y9
	SPLAT($8, X8, Y8)

	// Y7 has each lane's least key.
	XORQ BX, BX
	LEAQ -8(CX), DX
	JMP  more

whole:
	KEYS
	VMOVDQU Y0, (R10)(BX*4)
	VPMINUD Y0, Y7, Y7
	ADDQ    $8, BX

more:
	CMPQ     BX, DX
	JLT      whole
	KEYS
	LEAQ     -1(CX), DX
	SUBQ     BX, DX
	SPLAT(DX, X1, Y1)
	VPCMPGTD Y1, Y9, Y1
	VPOR     Y1, Y0, Y0
	VMOVDQU  Y0, (R10)(BX*4)
	VPMINUD  Y0, Y7, Y7

	// The bound goes to Y7. For 4 cells, each pair of lanes counts as one.
	VPERM2I128 $1, Y7, Y7, Y1
	CMPQ       count+40(FP), $4
	JGT        eight
	VPMINUD    Y1, Y7, Y7
	VMOVDQA    Y7, Y1

eight:
	VPMAXUD Y1, Y7, Y7
	VPSHUFD $PAIRS, Y7, Y1
	VPMAXUD Y1, Y7, Y7
	VPSHUFD $NEIGHBOURS, Y7, Y1
	VPMAXUD Y1, Y7, Y7
	SPLAT($0x7f800000, X1, Y1)
	VPMINUD Y1, Y7, Y7

	// Y6 is the index of lane 0.
	XORQ  BX, BX
	XORQ  DX, DX
	VPXOR Y6, Y6, Y6

pack:
	VMOVDQU   (R10)(BX*4), Y0
	VCMPPS    $0x12, Y7, Y0, Y1
	VMOVMSKPS Y1, AX
	VPMOVZXBD (R8)(AX*8), Y1
	VPERMD    Y0, Y1, Y0
	VPADDD    Y6, Y1, Y1
	VMOVDQU   Y0, (R10)(DX*4)
	VMOVDQU   Y1, (R11)(DX*4)
	POPCNTL   AX, AX
	ADDQ      AX, DX
	VPADDD    Y8, Y6, Y6
	ADDQ      $8, BX
	CMPQ      BX, CX
	JLT       pack

	MOVQ DX, ret+48(FP)
	CMPQ DX, $const_maxCandidates
	JGT  done

	// Y7 has the best keys so far, rising, and Y6 the last candidate's place.
	LEAQ     -1(DX), CX
	SPLAT(CX, X6, Y6)
	VPCMPEQD Y7, Y7, Y7
	XORQ     BX, BX

sort:
	VPANDN   (R10)(BX*4), Y10, Y0
	VPCMPGTD Y6, Y9, Y1
	VPOR     Y9, Y0, Y0
	VPOR     Y1, Y0, Y0

	// Sort these 8 to fall.
	VPSHUFD $NEIGHBOURS, Y0, Y1
	ORDER(Y0, 0x55)
	VPSHUFD $MIRROR, Y0, Y1
	ORDER(Y0, 0x33)
	VPSHUFD $NEIGHBOURS, Y0, Y1
	ORDER(Y0, 0x55)
	VPSHUFD $MIRROR, Y0, Y1
	VPERM2I128 $1, Y1, Y1, Y1
	ORDER(Y0, 0x0f)
	VPSHUFD $PAIRS, Y0, Y1
	ORDER(Y0, 0x33)
	VPSHUFD $NEIGHBOURS, Y0, Y1
	ORDER(Y0, 0x55)

	// The lesser of each lane are the best 8 of the 16. They rise and then fall, so three stages sort them.
	VPMINUD    Y0, Y7, Y7
	VPERM2I128 $1, Y7, Y7, Y1
	ORDER(Y7, 0xf0)
	VPSHUFD    $PAIRS, Y7, Y1
	ORDER(Y7, 0xcc)
	VPSHUFD    $NEIGHBOURS, Y7, Y1
	ORDER(Y7, 0xaa)

	VPADDD  Y8, Y9, Y9
	ADDQ    $8, BX
	CMPQ    BX, DX
	JLT     sort
	VMOVDQU Y7, search_best(R12)

done:
	VZEROUPPER
	RET
