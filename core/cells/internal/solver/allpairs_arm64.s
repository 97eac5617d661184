#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/neon_arm64.h"
#include "allpairs.h"

// SHIFT moves the circles in a register by move times direction, and stores those that meet.
#define SHIFT(OPERATION, move, direction, was, wasReg, wasQuad, place) \
	FMUL4(direction, move, 2);        \
	OPERATION(2, was, 2);             \
	VBIT  V6.B16, V2.B16, wasReg.B16; \
	FMOVQ wasQuad, place

// R0 selves, R1 others as this diagonal pairs them, R2 the diagonal, R3 the last one,
// R4 its first Self (if not below 0), R5 its last, R6 a Self's index, R7 and R9 the pairs' places.
// V16, V17, V18 the Selves, V19, V20, V21 the others, V28 counts contacts, V29 tiny, V30 one, V31 zero.
TEXT ·allPairsVector(SB), NOSPLIT, $0-24
	MOVD  s+0(FP), R0
	MOVD  n+8(FP), R6
	ADD   R6<<2, R0, R1
	ADD   $(pairColumns_others+4*const_lanes-8), R1
	MOVD  $1, R2
	ADD   R6, R6, R3
	SUB   $3, R3
	MOVD  $2, R4
	SUB   R6, R4
	VMOVI $0, V28.B16
	VMOVI $0, V31.B16
	SPLAT(const_tinyBits, V29)
	SPLAT(ONE, V30)

diagonal:
	SUB $1, R2, R5
	LSR $1, R5
	TBZ $0, R2, pairs

	// The last Self's contacts begin. It lies just after the circle that it meets first.
	ADD   R5<<2, R0, R7
	ADD   R5<<2, R1, R9
	MOVWU (X_AT+4)(R9), R10
	MOVWU (Y_AT+4)(R9), R11
	MOVWU (REACH_AT+4)(R9), R12
	MOVW  R10, X_AT(R7)
	MOVW  R11, Y_AT(R7)
	MOVW  R12, REACH_AT(R7)

pairs:
	BIC R4->63, R4, R6
	AND $-4, R6

four:
	ADD   R6<<2, R0, R7
	ADD   R6<<2, R1, R9
	FMOVQ X_AT(R7), F16
	FMOVQ Y_AT(R7), F17
	FMOVQ REACH_AT(R7), F18
	FMOVQ X_AT(R9), F19
	FMOVQ Y_AT(R9), F20
	FMOVQ REACH_AT(R9), F21
	FSUB4(16, 19, 0)
	FSUB4(17, 20, 1)
	FMUL4(0, 0, 2)
	FMUL4(1, 1, 3)
	FADD4(3, 2, 2)                 // the distance, squared
	FABS4(18, 3)                   // ra
	FABS4(21, 4)                   // rb
	FADD4(4, 3, 5)
	FMUL4(5, 5, 6)
	FCMGT4(2, 6, 6)
	VAND  V18.B16, V21.B16, V7.B16
	CMGT4(7, 31, 7)
	VBIT  V7.B16, V31.B16, V6.B16  // the pairs that meet
	VSUB  V6.S4, V28.S4, V28.S4
	FSQRT4(2, 7)                   // the distance
	FSUB4(7, 5, 5)
	FMAXNM4(31, 5, 5)              // the overlap

	FADD4(4, 7, 8)
	FCMGT4(8, 3, 8)
	FCMGT4(31, 7, 9)
	VAND  V6.B16, V8.B16, V8.B16
	VAND  V9.B16, V8.B16, V8.B16
	VORR  V21.B16, V8.B16, V8.B16
	FMOVQ F8, REACH_AT(R9)         // contained, or as it was

	FMINNM4(3, 5, 8)
	FMINNM4(4, 5, 9)
	FMUL4(3, 3, 3)
	FMUL4(4, 4, 4)
	FMUL4(4, 8, 8)                 // Self's move, times both areas
	FMUL4(3, 9, 9)                 // and the other's
	FADD4(4, 3, 4)
	FMUL4(4, 2, 2)
	FADD4(29, 2, 2)
	FDIV4(2, 30, 2)
	FMUL4(2, 7, 7)
	FMUL4(7, 0, 0)
	FMUL4(7, 1, 1)                 // the direction, over both areas
	SHIFT(FSUB4, 8, 0, 16, V16, F16, X_AT(R7))
	SHIFT(FSUB4, 8, 1, 17, V17, F17, Y_AT(R7))
	SHIFT(FADD4, 9, 0, 19, V19, F19, X_AT(R9))
	SHIFT(FADD4, 9, 1, 20, V20, F20, Y_AT(R9))
	ADD $4, R6
	CMP R5, R6
	BLE four

	SUB $4, R1
	ADD $1, R4
	ADD $1, R2
	CMP R3, R2
	BLE diagonal

	VADDV V28.S4, V28
	FMOVS F28, R8
	MOVD  R8, ret+16(FP)
	RET
