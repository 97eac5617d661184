#include "textflag.h"
#include "go_asm.h"
#include "follow.h"

// Operands read right to left: VPSUBD b, a, d is d = a - b, and VPBLENDVB mask, b, a, d is b where mask is set.

// The frame holds 8 indices, and then whole vectors of constants.
#define PLACES 0
#define LANE_NUMBERS 32(SP)
#define TOP 64(SP)
#define SPARE 96(SP)
#define SCALE 128(SP)
#define ROUNDER 160(SP)
#define KINDS 192(SP)
#define ONES 224(SP)
#define EIGHTS 256(SP)
#define AGE_STEPS 288(SP)
#define AGE_BYTE 320(SP)
#define HALF_STEP 352(SP)
#define FLOAT_BIAS 384(SP)
#define RESIZED_BITS 416(SP)
#define RESIZED_TAIL 448(SP)
#define TOO_LONG 480(SP)
#define ABSOLUTE_BITS 512(SP)
#define ABSOLUTE_LENGTH 544(SP)
#define PREFIXES 576(SP)
#define PREFIX_TAILS 608(SP)
#define WIDTHS 640(SP)

#define KEEP(load, from, to) \
	load    from, Y0; \
	VMOVDQU Y0, to

#define SPLAT(value, to) \
	MOVL  $(value), AX; \
	VMOVD AX, X0;       \
	KEEP(VPBROADCASTD, X0, to)

// ROUND is scale.round for 8 of a column. It uses Y14 and Y15.
#define ROUND(column, to) \
	MOVQ      column(DI), R12;      \
	VCVTPS2PD (R12)(BX*4), Y14;     \
	VCVTPS2PD 16(R12)(BX*4), Y15;   \
	VMULPD    SCALE, Y14, Y14;      \
	VMULPD    SCALE, Y15, Y15;      \
	VADDPD    ROUNDER, Y14, Y14;    \
	VADDPD    ROUNDER, Y15, Y15;    \
	VSHUFPS   $0x88, Y15, Y14, Y14; \
	VPERMQ    $0xd8, Y14, to

// TRANSPOSE transposes 4 by 4 words, in each half of the vectors. It uses Y14 and Y15.
#define TRANSPOSE(a, b, c, d) \
	VPUNPCKLDQ  b, a, Y14;   \
	VPUNPCKHDQ  b, a, b;     \
	VPUNPCKLDQ  d, c, Y15;   \
	VPUNPCKHDQ  d, c, d;     \
	VPUNPCKLQDQ d, b, c;     \
	VPUNPCKHQDQ d, b, d;     \
	VPUNPCKLQDQ Y15, Y14, a; \
	VPUNPCKHQDQ Y15, Y14, b

#define LOAD_TWO(half, low, high, x, y) \
	VMOVDQU     half(R14)(low*1), x; \
	VINSERTI128 $1, half(R14)(high*1), y, y

// LOAD_HALF reads 4 words of each of the last frame's 8 tracks, as the columns Y4 to Y7.
#define LOAD_HALF(half) \
	LOAD_TWO(half, AX, R8, X4, Y4);  \
	LOAD_TWO(half, CX, R9, X5, Y5);  \
	LOAD_TWO(half, DX, R10, X6, Y6); \
	LOAD_TWO(half, SI, R11, X7, Y7); \
	TRANSPOSE(Y4, Y5, Y6, Y7)

#define STORE_TWO(at, x, y) \
	VMOVDQU      x, (at)(R13); \
	VEXTRACTI128 $1, y, (at+4*track__size)(R13)

// STORE_HALF writes the columns Y0 to Y3 as 4 words of each of 8 tracks.
#define STORE_HALF(half) \
	TRANSPOSE(Y0, Y1, Y2, Y3);             \
	STORE_TWO(half, X0, Y0);               \
	STORE_TWO(half+track__size, X1, Y1);   \
	STORE_TWO(half+2*track__size, X2, Y2); \
	STORE_TWO(half+3*track__size, X3, Y3)

#define LOAD_PLACES \
	MOVL (PLACES+0)(SP), AX;   \
	MOVL (PLACES+4)(SP), CX;   \
	MOVL (PLACES+8)(SP), DX;   \
	MOVL (PLACES+12)(SP), SI;  \
	MOVL (PLACES+16)(SP), R8;  \
	MOVL (PLACES+20)(SP), R9;  \
	MOVL (PLACES+24)(SP), R10; \
	MOVL (PLACES+28)(SP), R11

// ZIGZAG uses Y14.
#define ZIGZAG(v) \
	VPSRAD $31, v, Y14; \
	VPADDD v, v, v;     \
	VPXOR  Y14, v, v

// WIDTH is bits.Len32 below 2^23, from the exponent of 2v+1.
#define WIDTH(v, to) \
	VPADDD    v, v, to;     \
	VPOR      ONES, to, to; \
	VCVTDQ2PS to, to;       \
	VPSRLD    $23, to, to;  \
	VPSUBD    FLOAT_BIAS, to, to

#define LOOK_UP(table, index, to) \
	VMOVDQU table, to; \
	VPSHUFB index, to, to

DATA laneNumbers<>+0(SB)/8, $0x0706050403020100
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $8

// DI is the job and BX the index in its run. R13 is the next track, and R14 before.
TEXT ·followVector(SB), 0, $672-8
	MOVQ         job+0(FP), DI
	VPMOVZXBD    laneNumbers<>(SB), Y1
	VPBROADCASTD followJob_first(DI), Y0
	VPADDD       Y1, Y0, Y0
	VMOVDQU      Y0, LANE_NUMBERS
	KEEP(VPBROADCASTD, followJob_top(DI), TOP)
	KEEP(VPBROADCASTD, followJob_spare(DI), SPARE)
	KEEP(VPBROADCASTQ, followJob_scale(DI), SCALE)
	MOVQ         $ROUNDER_BITS, AX
	VMOVQ        AX, X0
	KEEP(VPBROADCASTQ, X0, ROUNDER)
	SPLAT(KIND_MASK, KINDS)
	SPLAT(1, ONES)
	SPLAT(8, EIGHTS)
	SPLAT(0x0101, AGE_STEPS)
	SPLAT(0xff, AGE_BYTE)
	SPLAT(0x8000, HALF_STEP)
	SPLAT(127, FLOAT_BIAS)
	SPLAT(BITS_OF(const_codeResized), RESIZED_BITS)
	SPLAT(RESIZED_FIXED-1, RESIZED_TAIL)
	SPLAT(const_maxCodeBits+1, TOO_LONG)
	SPLAT(BITS_OF(const_codeAbsolute), ABSOLUTE_BITS)
	SPLAT(LENGTH_OF(const_codeAbsolute), ABSOLUTE_LENGTH)
	MOVQ         followJob_forms(DI), AX
	KEEP(VBROADCASTI128, accelForms_prefixes(AX), PREFIXES)
	KEEP(VBROADCASTI128, accelForms_prefixTails(AX), PREFIX_TAILS)
	KEEP(VBROADCASTI128, accelForms_widths(AX), WIDTHS)
	MOVQ         followJob_tracks(DI), R13
	MOVQ         followJob_before(DI), R14
	XORL         BX, BX

eight:
	// An index past the last frame's end is stale. The top track, read in its place, has another id.
	MOVQ      followJob_lasts(DI), R12
	VMOVDQU   (R12)(BX*4), Y12
	VPMINUD   TOP, Y12, Y12
	VPSLLD    $TRACK_SHIFT, Y12, Y0
	VMOVDQU   Y0, PLACES(SP)
	LOAD_PLACES
	PREFETCH_FOUR(0)

	// The first half of a track is x, y, size and extra. Y8 to Y11 get the changes in them.
	ROUND(followJob_x, Y0)
	ROUND(followJob_y, Y1)
	ROUND(followJob_size, Y2)
	VPXOR   Y3, Y3, Y3
	MOVQ    followJob_extra(DI), R12
	TESTQ   R12, R12
	JZ      2(PC)
	VMOVDQU (R12)(BX*4), Y3
	LOAD_HALF(0)
	VPSUBD  Y4, Y0, Y8
	VPSUBD  Y5, Y1, Y9
	VPSUBD  Y6, Y2, Y10
	VPSUBD  Y7, Y3, Y11
	STORE_HALF(0)

	// The second is look, id, the steps, and age with rest. Y4 is set for the entities that were there.
	MOVQ      followJob_kind(DI), R12
	VPMOVZXBD (R12)(BX*1), Y0
	VPAND     KINDS, Y0, Y0
	MOVQ      followJob_owner(DI), R12
	VPMOVZXWD (R12)(BX*2), Y1
	VPSLLD    $const_kindBits, Y1, Y1
	VPOR      Y1, Y0, Y0
	MOVQ      followJob_id(DI), R12
	VMOVDQU   (R12)(BX*4), Y1
	LOAD_HALF(16)
	VPCMPEQD  Y0, Y4, Y4
	VPCMPEQD  Y1, Y5, Y5
	VPAND     Y5, Y4, Y4
	VPSLLD    $16, Y9, Y2
	VPBLENDW  $0x55, Y8, Y2, Y2
	VPAND     Y4, Y2, Y2
	VMOVDQU   SPARE, Y5
	VPBLENDVB Y4, Y12, Y5, Y5
	VMOVDQU   Y5, PLACES(SP)

	// Y5 and Y6 get the acceleration, Y12 both of its fields together, and Y10 the growth.
	VPSLLD $16, Y6, Y5
	VPSRAD $16, Y5, Y5
	VPSRAD $16, Y6, Y6
	VPSUBD Y5, Y8, Y5
	VPSUBD Y6, Y9, Y6
	ZIGZAG(Y5)
	ZIGZAG(Y6)
	ZIGZAG(Y10)
	VPOR   Y5, Y6, Y12

	// Age and rest rise to MaxAge, and any change ends the rest.
	VPXOR    Y13, Y13, Y13
	VPOR     Y8, Y9, Y3
	VPOR     Y10, Y11, Y14
	VPOR     Y12, Y3, Y3
	VPOR     Y14, Y3, Y3
	VPCMPEQD Y13, Y3, Y3
	VPOR     AGE_BYTE, Y3, Y3
	VPADDUSB AGE_STEPS, Y7, Y7
	VPAND    Y7, Y3, Y3
	VPAND    Y4, Y3, Y3
	STORE_HALF(16)

	// Y11 is set where no field is too wide, and extra is as it was.
	VPADDD   HALF_STEP, Y8, Y8
	VPADDD   HALF_STEP, Y9, Y9
	VPOR     Y9, Y8, Y8
	VPSRLD   $16, Y8, Y8
	VPSRLD   $const_maxAccelBits, Y12, Y0
	VPSRLD   $MAX_GROWTH_BITS, Y10, Y1
	VPOR     Y8, Y11, Y11
	VPOR     Y1, Y0, Y0
	VPOR     Y0, Y11, Y11
	VPCMPEQD Y13, Y11, Y11

	// What comes before an acceleration is Y0, of Y1+1 bits. The acceleration's fields have Y12 bits. First, as resizedCode has them.
	WIDTH(Y12, Y12)
	WIDTH(Y10, Y1)
	VPSLLVD Y1, Y12, Y0
	VPOR    Y10, Y0, Y0
	VPSLLD  $const_shortWidthBits, Y0, Y0
	VPOR    Y1, Y0, Y0
	VPSLLD  $LENGTH_OF(const_codeResized), Y0, Y0
	VPOR    RESIZED_BITS, Y0, Y0
	VPADDD  RESIZED_TAIL, Y1, Y1

	// Then, where there is no growth, as the forms do.
	VPCMPEQD  Y13, Y10, Y10
	LOOK_UP(PREFIXES, Y12, Y2)
	LOOK_UP(PREFIX_TAILS, Y12, Y3)
	LOOK_UP(WIDTHS, Y12, Y4)
	VPBLENDVB Y10, Y2, Y0, Y0
	VPBLENDVB Y10, Y3, Y1, Y1
	VPBLENDVB Y10, Y4, Y12, Y12

	// Y0 gets the codes' upper halves, and Y1 their lower.
	VPADDD    ONES, Y1, Y1
	VPSLLVD   Y12, Y6, Y6
	VPOR      Y5, Y6, Y6
	VPSLLVD   Y1, Y6, Y6
	VPOR      Y6, Y0, Y0
	VPADDD    Y12, Y1, Y1
	VPADDD    Y12, Y1, Y1
	VMOVDQU   TOO_LONG, Y2
	VPCMPGTD  Y1, Y2, Y2
	VPAND     Y2, Y11, Y11
	VMOVDQU   ABSOLUTE_BITS, Y2
	VMOVDQU   ABSOLUTE_LENGTH, Y3
	VPBLENDVB Y11, Y0, Y2, Y0
	VPBLENDVB Y11, Y1, Y3, Y1
	VPSLLD    $const_indexBits, Y1, Y1
	VMOVDQU   LANE_NUMBERS, Y2
	VPOR      Y2, Y1, Y1
	VPADDD    EIGHTS, Y2, Y2
	VMOVDQU   Y2, LANE_NUMBERS

	LOAD_PLACES
	MOVQ         followJob_codes(DI), R12
	VPUNPCKLDQ   Y0, Y1, Y2
	VPUNPCKHDQ   Y0, Y1, Y3
	VMOVQ        X2, (R12)(AX*8)
	VMOVHPS      X2, (R12)(CX*8)
	VMOVQ        X3, (R12)(DX*8)
	VMOVHPS      X3, (R12)(SI*8)
	VEXTRACTI128 $1, Y2, X2
	VEXTRACTI128 $1, Y3, X3
	VMOVQ        X2, (R12)(R8*8)
	VMOVHPS      X2, (R12)(R9*8)
	VMOVQ        X3, (R12)(R10*8)
	VMOVHPS      X3, (R12)(R11*8)

	ADDQ $(8*track__size), R13
	ADDL $8, BX
	CMPL BX, followJob_count(DI)
	JCS  eight
	VZEROUPPER
	RET
