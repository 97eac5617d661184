#include "textflag.h"
#include "go_asm.h"
#include "follow.h"

// This is follow_amd64.s for 16 entities at a time. Operands read right to left, and a mask comes just before the result.

// The frame holds 16 indices, and then 16 codes.
#define PLACES 0
#define CODES 64

#define SCALE Z16
#define EVENS Z17
#define LOW_TRACKS Z18
#define HIGH_TRACKS Z19
#define LANE_NUMBERS Z20
#define TOP Z21
#define SPARE Z22
#define PREFIXES Z23
#define PREFIX_TAILS Z24
#define WIDTHS Z25
#define WORD_BITS Z26

#define CONSTANT(name, value) \
	DATA  name+0(SB)/4, $(value); \
	GLOBL name(SB), RODATA|NOPTR, $4

CONSTANT(kinds<>, KIND_MASK)
CONSTANT(one<>, 1)
CONSTANT(sixteen<>, 16)
CONSTANT(wordBits<>, 32)
CONSTANT(ageSteps<>, 0x0101)
CONSTANT(ageByte<>, 0xff)
CONSTANT(halfStep<>, 0x8000)
CONSTANT(resizedBits<>, BITS_OF(const_codeResized))
CONSTANT(resizedTail<>, RESIZED_FIXED-1)
CONSTANT(absoluteBits<>, BITS_OF(const_codeAbsolute))
CONSTANT(absoluteLength<>, LENGTH_OF(const_codeAbsolute))

DATA rounder<>+0(SB)/8, $ROUNDER_BITS
GLOBL rounder<>(SB), RODATA|NOPTR, $8

// These pair the halves of tracks from two vectors.
DATA trackOrders<>+0(SB)/8, $0x0b0a030209080100
DATA trackOrders<>+8(SB)/8, $0x0f0e07060d0c0504
GLOBL trackOrders<>(SB), RODATA|NOPTR, $16

// ROUND is scale.round for 16 of a column. It uses Z15.
#define ROUND(column, to) \
	MOVQ        column(DI), R12;      \
	VCVTPS2PD   (R12)(BX*4), to;      \
	VCVTPS2PD   32(R12)(BX*4), Z15;   \
	VMULPD      SCALE, to, to;        \
	VMULPD      SCALE, Z15, Z15;      \
	VADDPD.BCST rounder<>(SB), to, to;   \
	VADDPD.BCST rounder<>(SB), Z15, Z15; \
	VPERMT2D    Z15, EVENS, to

// TRANSPOSE transposes 4 by 4 words, in each quarter of the vectors. It uses Z30 and Z31.
#define TRANSPOSE(a, b, c, d) \
	VPUNPCKLDQ  b, a, Z30;   \
	VPUNPCKHDQ  b, a, b;     \
	VPUNPCKLDQ  d, c, Z31;   \
	VPUNPCKHDQ  d, c, d;     \
	VPUNPCKLQDQ d, b, c;     \
	VPUNPCKHQDQ d, b, d;     \
	VPUNPCKLQDQ Z31, Z30, a; \
	VPUNPCKHQDQ Z31, Z30, b

#define LOAD_TWO(i, y, z) \
	MOVL         (PLACES+4*(i))(SP), AX;    \
	MOVL         (PLACES+4*(i)+16)(SP), DX; \
	VMOVDQU      (R14)(AX*1), y;            \
	VINSERTI64X4 $1, (R14)(DX*1), z, z

// LOAD_FOUR reads every fourth of the last frame's tracks from i on, and parts their halves.
#define LOAD_FOUR(i, first, second) \
	LOAD_TWO(i, Y14, Z14);              \
	LOAD_TWO(i+8, Y15, Z15);            \
	VSHUFI32X4 $0x88, Z15, Z14, first;  \
	VSHUFI32X4 $0xdd, Z15, Z14, second

#define STORE_TWO(i, y, z) \
	VMOVDQU       y, ((i)*track__size)(R13); \
	VEXTRACTI64X4 $1, z, ((i+4)*track__size)(R13)

// STORE_FOUR undoes it, into this frame's.
#define STORE_FOUR(i, first, firstY, second) \
	VMOVDQA64 first, Z30;                 \
	VPERMT2Q  second, LOW_TRACKS, first;  \
	VMOVDQA64 HIGH_TRACKS, Z15;           \
	VPERMI2Q  second, Z30, Z15;           \
	STORE_TWO(i, firstY, first);          \
	STORE_TWO(i+8, Y15, Z15)

// STORE_CODES puts the codes of four entities from i on in their places. Unpacking has left them in two vectors.
#define STORE_CODE(i, at) \
	MOVL (PLACES+4*(i))(SP), AX; \
	MOVQ (CODES+at)(SP), DX;     \
	MOVQ DX, (R12)(AX*8)

#define STORE_CODES(i) \
	STORE_CODE(i, 4*i);      \
	STORE_CODE(i+1, 4*i+8);  \
	STORE_CODE(i+2, 4*i+64); \
	STORE_CODE(i+3, 4*i+72)

// ZIGZAG uses Z15.
#define ZIGZAG(v) \
	VPSRAD $31, v, Z15; \
	VPADDD v, v, v;     \
	VPXORD Z15, v, v

// WIDTH is bits.Len32.
#define WIDTH(v, to) \
	VPLZCNTD v, to; \
	VPSUBD   to, WORD_BITS, to

// OR3 is the truth table of a | b | c.
#define OR3 $0xfe

// DI is the job and BX the index in its run. R13 is the next track, and R14 before.
TEXT ·followAVX512(SB), NOSPLIT, $192-8
	MOVQ         job+0(FP), DI
	VPMOVZXBD    ·laneNumbers(SB), Z0
	VPADDD       Z0, Z0, EVENS
	VPADDD.BCST  followJob_first(DI), Z0, LANE_NUMBERS
	VPBROADCASTD followJob_top(DI), TOP
	VPBROADCASTD followJob_spare(DI), SPARE
	VPBROADCASTQ followJob_scale(DI), SCALE
	VPBROADCASTD wordBits<>(SB), WORD_BITS
	VPMOVZXBQ    trackOrders<>+0(SB), LOW_TRACKS
	VPMOVZXBQ    trackOrders<>+8(SB), HIGH_TRACKS
	MOVQ         followJob_forms(DI), AX
	VPMOVZXBD    accelForms_prefixes(AX), PREFIXES
	VPMOVZXBD    accelForms_prefixTails(AX), PREFIX_TAILS
	VPMOVZXBD    accelForms_widths(AX), WIDTHS
	MOVQ         followJob_tracks(DI), R13
	MOVQ         followJob_before(DI), R14
	XORL         BX, BX

sixteen:
	// The last frame's x, y, size and extra go in Z4 to Z7, and its look, id, steps, and age with rest in Z8 to Z11.
	MOVQ      followJob_lasts(DI), R12
	VPMINUD   (R12)(BX*4), TOP, Z27
	VPSLLD    $TRACK_SHIFT, Z27, Z0
	VMOVDQU32 Z0, PLACES(SP)
	LOAD_FOUR(0, Z4, Z8)
	LOAD_FOUR(1, Z5, Z9)
	LOAD_FOUR(2, Z6, Z10)
	LOAD_FOUR(3, Z7, Z11)
	PREFETCH_FOUR(0)
	PREFETCH_FOUR(256)
	TRANSPOSE(Z4, Z5, Z6, Z7)
	TRANSPOSE(Z8, Z9, Z10, Z11)

	// Z0 to Z3 get this frame's first half, and Z4 to Z7 the changes in it.
	ROUND(followJob_x, Z0)
	ROUND(followJob_y, Z1)
	ROUND(followJob_size, Z2)
	VPXORD    Z3, Z3, Z3
	MOVQ      followJob_extra(DI), R12
	TESTQ     R12, R12
	JZ        2(PC)
	VMOVDQU32 (R12)(BX*4), Z3
	VPSUBD    Z4, Z0, Z4
	VPSUBD    Z5, Z1, Z5
	VPSUBD    Z6, Z2, Z6
	VPSUBD    Z7, Z3, Z7

	// Z12 gets the look and Z13 the id. K1 is set for the entities that were there.
	MOVQ        followJob_kind(DI), R12
	VPMOVZXBD   (R12)(BX*1), Z12
	VPANDD.BCST kinds<>(SB), Z12, Z12
	MOVQ        followJob_owner(DI), R12
	VPMOVZXWD   (R12)(BX*2), Z13
	VPSLLD      $const_kindBits, Z13, Z13
	VPORD       Z13, Z12, Z12
	MOVQ        followJob_id(DI), R12
	VMOVDQU32   (R12)(BX*4), Z13
	VPCMPEQD    Z12, Z8, K1
	VPCMPEQD    Z13, Z9, K1, K1
	VPBLENDMD   Z27, SPARE, K1, Z27
	VMOVDQU32   Z27, PLACES(SP)

	// Z8 and Z9 get the acceleration, Z28 both of its fields together, and Z6 the growth. Z10 gets the steps.
	VPSLLD    $16, Z10, Z8
	VPSRAD    $16, Z8, Z8
	VPSRAD    $16, Z10, Z9
	VPSUBD    Z8, Z4, Z8
	VPSUBD    Z9, Z5, Z9
	ZIGZAG(Z8)
	ZIGZAG(Z9)
	ZIGZAG(Z6)
	VPORD     Z8, Z9, Z28
	VPSLLD    $16, Z4, Z10
	VPSHLDD.Z $16, Z10, Z5, K1, Z10

	// Age and rest rise to MaxAge, and any change ends the rest.
	VPORD        Z4, Z5, Z14
	VPTERNLOGD   OR3, Z6, Z7, Z14
	VPORD        Z28, Z14, Z14
	VPTESTMD     Z14, Z14, K2
	VPBROADCASTD ageSteps<>(SB), Z14
	VPADDUSB     Z14, Z11, Z11
	VPANDD.BCST  ageByte<>(SB), Z11, K2, Z11
	VMOVDQA32.Z  Z11, K1, Z11

	TRANSPOSE(Z0, Z1, Z2, Z3)
	TRANSPOSE(Z12, Z13, Z10, Z11)
	STORE_FOUR(0, Z0, Y0, Z12)
	STORE_FOUR(1, Z1, Y1, Z13)
	STORE_FOUR(2, Z2, Y2, Z10)
	STORE_FOUR(3, Z3, Y3, Z11)

	// K2 is set where a field is too wide, or extra has changed.
	VPADDD.BCST halfStep<>(SB), Z4, Z4
	VPADDD.BCST halfStep<>(SB), Z5, Z5
	VPORD       Z5, Z4, Z4
	VPSRLD      $16, Z4, Z4
	VPSRLD      $const_maxAccelBits, Z28, Z0
	VPSRLD      $MAX_GROWTH_BITS, Z6, Z1
	VPTERNLOGD  OR3, Z0, Z1, Z4
	VPORD       Z7, Z4, Z4
	VPTESTMD    Z4, Z4, K2

	// What comes before an acceleration is Z0, of Z1+1 bits. The acceleration's fields have Z28 bits. First, as resizedCode has them.
	WIDTH(Z28, Z28)
	WIDTH(Z6, Z1)
	VPSLLVD     Z1, Z28, Z0
	VPORD       Z6, Z0, Z0
	VPSLLD      $const_shortWidthBits, Z0, Z0
	VPORD       Z1, Z0, Z0
	VPSLLD      $LENGTH_OF(const_codeResized), Z0, Z0
	VPORD.BCST  resizedBits<>(SB), Z0, Z0
	VPADDD.BCST resizedTail<>(SB), Z1, Z1

	// Then, where there is no growth, as the forms do.
	VPTESTNMD Z6, Z6, K3
	VPERMD    PREFIXES, Z28, K3, Z0
	VPERMD    PREFIX_TAILS, Z28, K3, Z1
	VPERMD    WIDTHS, Z28, K3, Z28

	// Z0 gets the codes' upper halves, and Z1 their lower.
	VPADDD.BCST  one<>(SB), Z1, Z1
	VPSLLVD      Z28, Z9, Z9
	VPORD        Z8, Z9, Z9
	VPSLLVD      Z1, Z9, Z9
	VPORD        Z9, Z0, Z0
	VPADDD       Z28, Z1, Z1
	VPADDD       Z28, Z1, Z1
	VPCMPGTD     WORD_BITS, Z1, K3
	KORW         K3, K2, K2
	VPBROADCASTD absoluteBits<>(SB), K2, Z0
	VPBROADCASTD absoluteLength<>(SB), K2, Z1
	VPSLLD       $const_indexBits, Z1, Z1
	VPORD        LANE_NUMBERS, Z1, Z1
	VPADDD.BCST  sixteen<>(SB), LANE_NUMBERS, LANE_NUMBERS

	VPUNPCKLDQ Z0, Z1, Z2
	VPUNPCKHDQ Z0, Z1, Z3
	VMOVDQU32  Z2, CODES(SP)
	VMOVDQU32  Z3, (CODES+64)(SP)
	MOVQ       followJob_codes(DI), R12
	STORE_CODES(0)
	STORE_CODES(4)
	STORE_CODES(8)
	STORE_CODES(12)

	ADDQ $(16*track__size), R13
	ADDL $16, BX
	CMPL BX, followJob_count(DI)
	JCS  sixteen
	VZEROUPPER
	RET
