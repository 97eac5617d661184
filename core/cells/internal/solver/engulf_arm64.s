#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/neon_arm64.h"

// NEAR sets out where 4 centres are within reach, which it leaves in reach.
#define NEAR(x, y, r, out, reach) \
	FMUL4(20, r, reach);     \
	FSUB4(16, x, out);       \
	FSUB4(17, y, 10);        \
	FSUB4(reach, 18, reach); \
	SQUARE_LENGTH(out, 10);  \
	FMUL4(reach, reach, 10); \
	FCMGT4(out, 10, out)

// ANY_NEAR leaves R8 above 0 if V6 or V7 has a lane set.
#define ANY_NEAR \
	VORR  V6.B16, V7.B16, V10.B16; \
	UMAXV4(10, 10);                \
	FMOVS F10, R8

// EDIBLE keeps the lanes of out whose radius is small enough and whose reach is above 0.
#define EDIBLE(r, reach, outReg) \
	FMUL4(19, r, 10);                     \
	FCMGT4(10, 18, 10);                   \
	FCMGT4(21, reach, 11);                \
	VAND V10.B16, outReg.B16, outReg.B16; \
	VAND V11.B16, outReg.B16, outReg.B16

// SHIFT_IN moves 8 lanes down by one, and puts entry R9 of a column in the last.
#define SHIFT_IN(column, low, high) \
	FMOVS (column)(R9<<2), F0;             \
	VEXT  $4, high.B16, low.B16, low.B16;  \
	VEXT  $4, V0.B16, high.B16, high.B16

#define LOAD_LAST(column, low, high) \
	ADD  R7<<2, column, R8; \
	VLD1 (R8), [low.S4, high.S4]

// R0 the next pair and R13 the end of them; R14 the index in a, R15 its length, R10, R11, R12 its columns and V16, V17, V18
// its circle; R9 the index in b, R7 its length less 8, R4, R5, R6 its columns and R1, R2, R3 their next entries; R16 later.
// V19 ratio, V20 depth, V21 zero, V22 a bit for each lane; V24 to V29 b's last 8 circles.
TEXT ·findEngulfedVector(SB), NOSPLIT, $0-104
	MOVD  pairs+0(FP), R0
	MOVD  capacity+8(FP), R13
	ADD   R13<<3, R0, R13
	MOVD  ax+16(FP), R10
	MOVD  ay+24(FP), R11
	MOVD  ar+32(FP), R12
	MOVD  na+40(FP), R15
	MOVD  bx+48(FP), R4
	MOVD  by+56(FP), R5
	MOVD  br+64(FP), R6
	MOVD  nb+72(FP), R17
	MOVD  later+88(FP), R16
	SPLAT_ARGUMENT(ratio+80(FP), V19)
	SPLAT_ARGUMENT(depth+84(FP), V20)
	VMOVI $0, V21.B16
	VMOVQ $0x0008000400020001, $0x0080004000200010, V22
	MOVD  ZR, R14
	SUBS  $8, R17, R7
	BLT   few
	LOAD_LAST(R4, V24, V25)
	LOAD_LAST(R5, V26, V27)
	LOAD_LAST(R6, V28, V29)
	B     row

	// The lanes before b's first circle get a radius of NaN.
few:
	VMOVI $255, V28.B16
	VMOVI $255, V29.B16
	MOVD  ZR, R9

shift:
	SHIFT_IN(R4, V24, V25)
	SHIFT_IN(R5, V26, V27)
	SHIFT_IN(R6, V28, V29)
	ADD $1, R9
	CMP R17, R9
	BLT shift

	// R17 has a bit for each lane that counts.
row:
	VLD1R.P 4(R10), [V16.S4]
	VLD1R.P 4(R11), [V17.S4]
	VLD1R.P 4(R12), [V18.S4]
	MADD    R14, R16, R16, R9
	ADD     R9<<2, R4, R1
	ADD     R9<<2, R5, R2
	ADD     R9<<2, R6, R3
	MOVD    $255, R17
	CMP     R7, R9
	BGE     tail

whole:
	VLD1.P 32(R1), [V0.S4, V1.S4]
	VLD1.P 32(R2), [V2.S4, V3.S4]
	VLD1.P 32(R3), [V4.S4, V5.S4]
	NEAR(0, 2, 4, 6, 8)
	NEAR(1, 3, 5, 7, 9)
	ANY_NEAR
	CBNZ   R8, near

next:
	CMP R7, R9
	BEQ nextRow
	ADD $8, R9
	CMP R7, R9
	BLT whole

	// The last 8, but for those that are done.
tail:
	SUB  R7, R9, R8
	LSL  R8, R17
	MOVD R7, R9
	VMOV V28.B16, V4.B16
	VMOV V29.B16, V5.B16
	NEAR(24, 26, 4, 6, 8)
	NEAR(25, 27, 5, 7, 9)
	ANY_NEAR
	CBNZ R8, near

nextRow:
	ADD $1, R14
	CMP R15, R14
	BLT row

done:
	MOVD pairs+0(FP), R8
	SUB  R8, R0
	LSR  $3, R0
	MOVD R0, ret+96(FP)
	RET

near:
	EDIBLE(4, 8, V6)
	EDIBLE(5, 9, V7)
	VUZP1 V7.H8, V6.H8, V6.H8
	VAND  V22.B16, V6.B16, V6.B16
	VADDV V6.H8, V6
	FMOVS F6, R8
	ANDS  R17, R8
	BEQ   next

pair:
	RBIT   R8, R19
	CLZ    R19, R19
	ADD    R9, R19
	STPW.P (R14, R19), Pair__size(R0)
	CMP    R13, R0
	BEQ    done
	SUB    $1, R8, R19
	ANDS   R19, R8
	BNE    pair
	B      next
