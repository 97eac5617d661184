#include "textflag.h"
#include "go_asm.h"

// The instructions that Go's assembler lacks. They take the numbers of V registers, and read right to left.
#define ENCODE(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))
#define FADD4(m, n, d) ENCODE(0x4e20d400, m, n, d)
#define FSUB4(m, n, d) ENCODE(0x4ea0d400, m, n, d)
#define FCMGE4(m, n, d) ENCODE(0x6e20e400, m, n, d)
#define FCMGT4(m, n, d) ENCODE(0x6ea0e400, m, n, d)
#define FMINV4(n, d) ENCODE(0x6eb0f800, 0, n, d)
#define FMAXV4(n, d) ENCODE(0x6e30f800, 0, n, d)

// PAGE_SHIFT turns a page into the offset of its floats.
#define PAGE_SHIFT 7

// EDGES leaves in V17 and V18 the low and high edges of the next 4 circles, whose radii are in V16.
#define EDGES(column) \
	VLD1.P 16(column), [V18.S4]; \
	FSUB4(16, 18, 17);           \
	FADD4(16, 18, 18)

// SPANS sets to where those edges reach the range from low to high. It uses V19 and V20.
#define SPANS(low, high, to) \
	FCMGE4(17, high, 19); \
	FCMGE4(low, 18, 20);  \
	VAND V19.B16, V20.B16, to.B16

// PAGE runs TEST for 32 lanes, and narrows the masks into the bytes of V0 and V1.
#define PAGE(TEST) \
	TEST(V0); TEST(V1); TEST(V2); TEST(V3); TEST(V4); TEST(V5); TEST(V6); TEST(V7); \
	VUZP1 V1.H8, V0.H8, V0.H8;    \
	VUZP1 V3.H8, V2.H8, V2.H8;    \
	VUZP1 V5.H8, V4.H8, V4.H8;    \
	VUZP1 V7.H8, V6.H8, V6.H8;    \
	VUZP1 V2.B16, V0.B16, V0.B16; \
	VUZP1 V6.B16, V4.B16, V1.B16

#define TOUCHES(to) \
	VLD1.P 16(R10), [V16.S4]; \
	EDGES(R8);                \
	SPANS(24, 26, to);        \
	EDGES(R9);                \
	SPANS(25, 27, V21);       \
	VAND   V21.B16, to.B16, to.B16

// R1 reads the pages, and R2 writes those with a mark. R4 to R6 are the columns, R7 marks and R12 the count of those. V24 to V27 are the box.
TEXT ·markVector(SB), NOSPLIT, $0-8
	MOVD  job+0(FP), R15
	MOVD  markJob_pages(R15), R1
	MOVD  R1, R2
	MOVD  markJob_count(R15), R3
	MOVD  markJob_x(R15), R4
	MOVD  markJob_y(R15), R5
	MOVD  markJob_r(R15), R6
	MOVD  markJob_marks(R15), R7
	MOVD  ZR, R12
	ADD   $markJob_box, R15, R0
	VLD4R (R0), [V24.S4, V25.S4, V26.S4, V27.S4]
	VMOVI $1, V28.B16

page:
	MOVWU.P 4(R1), R0
	MOVW    R0, (R2)
	ADD     R0<<PAGE_SHIFT, R4, R8
	ADD     R0<<PAGE_SHIFT, R5, R9
	ADD     R0<<PAGE_SHIFT, R6, R10
	ADD     R0<<5, R7, R11
	PAGE(TOUCHES)
	VAND    V28.B16, V0.B16, V0.B16
	VAND    V28.B16, V1.B16, V1.B16
	VST1    [V0.B16, V1.B16], (R11)
	VADD    V1.B16, V0.B16, V0.B16
	VUADDLV V0.B16, V0
	VMOV    V0.H[0], R0
	ADD     R0, R12
	ADD     $31, R0
	LSR     $5, R0
	ADD     R0<<2, R2
	SUBS    $1, R3
	BNE     page

	MOVD markJob_pages(R15), R0
	SUB  R0, R2
	LSR  $2, R2
	MOVD R2, markJob_count(R15)
	MOVD R12, markJob_visible(R15)
	RET

// IN_VIEWS has each lane's lowest bit set if it was in view, and the next if it is now.
#define IN_VIEWS(to) \
	VLD1.P 16(R10), [V16.S4];        \
	EDGES(R8);                       \
	SPANS(24, 26, V8);               \
	SPANS(28, 30, V9);               \
	EDGES(R9);                       \
	SPANS(25, 27, V10);              \
	SPANS(29, 31, V11);              \
	VAND   V9.B16, V11.B16, V11.B16; \
	VAND   V10.B16, V8.B16, to.B16;  \
	VSLI   $1, V11.S4, to.S4

// MASK gathers one bit of each of the bytes of V0 and V1, where bits has it set. V12 has each lane's place.
#define MASK(bits, to) \
	VCMTST bits.B16, V0.B16, V2.B16; \
	VCMTST bits.B16, V1.B16, V3.B16; \
	VAND   V12.B16, V2.B16, V2.B16;  \
	VAND   V12.B16, V3.B16, V3.B16;  \
	VADDP  V3.B16, V2.B16, V2.B16;   \
	VADDP  V2.B16, V2.B16, V2.B16;   \
	VADDP  V2.B16, V2.B16, V2.B16;   \
	VMOV   V2.S[0], to

// LIST appends the lanes of a mask to a list. It uses R0.
#define LIST(mask, list, again, done) \
again:                    \
	CBZW   mask, done;    \
	RBITW  mask, R0;      \
	CLZW   R0, R0;        \
	ADDW   R1, R0;        \
	MOVW.P R0, 4(list);   \
	SUBW   $1, mask, R0;  \
	ANDW   R0, mask;      \
	B      again;         \
done:

// R1 is the lane, and R2 the end. R4 to R6 are the columns, R11 writes went and R12 came.
// V24 to V27 are the old view, and V28 to V31 the new.
TEXT ·sweepVector(SB), NOSPLIT, $0-8
	MOVD  job+0(FP), R15
	ADD   $sweepJob_was, R15, R0
	VLD4R (R0), [V24.S4, V25.S4, V26.S4, V27.S4]
	ADD   $sweepJob_is, R15, R0
	VLD4R (R0), [V28.S4, V29.S4, V30.S4, V31.S4]
	MOVD  $0x8040201008040201, R0
	VDUP  R0, V12.D2
	VMOVI $1, V13.B16
	VMOVI $2, V14.B16
	MOVD  sweepJob_x(R15), R4
	MOVD  sweepJob_y(R15), R5
	MOVD  sweepJob_r(R15), R6
	MOVD  sweepJob_went(R15), R11
	MOVD  sweepJob_came(R15), R12
	MOVD  sweepJob_from(R15), R1
	MOVD  sweepJob_to(R15), R2

page:
	ADD  R1<<2, R4, R8
	ADD  R1<<2, R5, R9
	ADD  R1<<2, R6, R10
	PAGE(IN_VIEWS)
	MASK(V13, R3)
	MASK(V14, R14)
	BICW R14, R3, R13
	BICW R3, R14
	LIST(R13, R11, moreWent, wentDone)
	LIST(R14, R12, moreCame, cameDone)
	ADD  $const_lanes, R1
	CMP  R2, R1
	BLO  page

	MOVD sweepJob_went(R15), R0
	SUB  R0, R11
	LSR  $2, R11
	MOVD R11, sweepJob_wentCount(R15)
	MOVD sweepJob_came(R15), R0
	SUB  R0, R12
	LSR  $2, R12
	MOVD R12, sweepJob_cameCount(R15)
	RET

// WIDEN widens the bounds low and high by the edges, but not by a NaN. It takes each register and its number.
#define WIDEN(low, lowNumber, high, highNumber) \
	FCMGT4(17, lowNumber, 19);      \
	FCMGT4(highNumber, 18, 20);     \
	VBIT V19.B16, V17.B16, low.B16; \
	VBIT V20.B16, V18.B16, high.B16

// R8 to R10 are the circles, and R4 to R7 the bounds. V24 and V25 are the infinities.
TEXT ·boundVector(SB), NOSPLIT, $0-8
	MOVD job+0(FP), R15
	MOVD boundJob_x(R15), R8
	MOVD boundJob_y(R15), R9
	MOVD boundJob_r(R15), R10
	MOVD boundJob_minX(R15), R4
	MOVD boundJob_minY(R15), R5
	MOVD boundJob_maxX(R15), R6
	MOVD boundJob_maxY(R15), R7
	MOVD boundJob_count(R15), R3
	MOVD $0x7f800000, R0
	VDUP R0, V24.S4
	MOVD $0xff800000, R0
	VDUP R0, V25.S4

page:
	VMOV V24.B16, V0.B16
	VMOV V24.B16, V1.B16
	VMOV V25.B16, V2.B16
	VMOV V25.B16, V3.B16
	MOVD $(const_lanes/4), R1

four:
	VLD1.P 16(R10), [V16.S4]
	EDGES(R8)
	WIDEN(V0, 0, V2, 2)
	EDGES(R9)
	WIDEN(V1, 1, V3, 3)
	SUBS   $1, R1
	BNE    four

	FMINV4(0, 0)
	FMINV4(1, 1)
	FMAXV4(2, 2)
	FMAXV4(3, 3)
	FMOVS.P F0, 4(R4)
	FMOVS.P F1, 4(R5)
	FMOVS.P F2, 4(R6)
	FMOVS.P F3, 4(R7)
	SUBS    $1, R3
	BNE     page
	RET
