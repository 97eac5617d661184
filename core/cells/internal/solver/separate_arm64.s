#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/neon_arm64.h"
#include "separate.h"

// SCAN sets x where 4 circles overlap Self, which is in V16, V17 and V18.
// V19 masks a reach: it keeps the sign when Self is soft, so that few other soft circles come up.
#define SCAN(x, y, reach, reachReg) \
	FSUB4(16, x, x);                          \
	FSUB4(17, y, y);                          \
	VAND V19.B16, reachReg.B16, reachReg.B16; \
	FADD4(18, reach, reach);                  \
	WITHIN(x, y, reach)

// SCAN_16 sets a byte in out for each hit among the next 16 circles.
#define SCAN_16(out) \
	VLD1.P 64(R15), [V0.S4, V1.S4, V2.S4, V3.S4];   \
	VLD1.P 64(R16), [V4.S4, V5.S4, V6.S4, V7.S4];   \
	VLD1.P 64(R17), [V8.S4, V9.S4, V10.S4, V11.S4]; \
	SCAN(0, 4, 8, V8);                              \
	SCAN(1, 5, 9, V9);                              \
	SCAN(2, 6, 10, V10);                            \
	SCAN(3, 7, 11, V11);                            \
	NARROW(V0, V1, V2, V3, out)

// MOVE pushes one axis of the Selves at self, and of the others, which are in a register, at entries.
#define MOVE(direction, selfReg, self, other, otherReg, entries) \
	FMUL4(direction, 3, 5);       \
	VAND  V12.B16, V5.B16, V5.B16; \
	FSUB4(5, selfReg, 5);         \
	FMOVQ F5, self;               \
	FMUL4(direction, 4, 5);       \
	FADD4(5, other, other);       \
	FMOVQ otherReg, entries

// R0, R1, R2 the columns; R3 the next range and R4 the end of them; R5 the frame; R6 the wave's lanes × 4;
// R19 the end of the entries, R20 the count of contacts, R21 the first mask, R22 the first contact; R23, R24, R25 the others' rows.
// V20 zero, V21 all bits but the sign, V22 tiny, V23 a bit for each of 8 bytes, V31 one.
TEXT ·separateVector(SB), 0, $25344-56
	MOVD  RSP, R5
	ADD   $(8+63), R5
	AND   $~63, R5
	MOVD  x+0(FP), R0
	MOVD  y+8(FP), R1
	MOVD  reach+16(FP), R2
	MOVD  ranges+24(FP), R3
	MOVD  n+32(FP), R4
	MOVD  $ContactRange__size, R8
	MADD  R8, R3, R4, R4
	MOVD  limit+40(FP), R19
	MOVD  $ROW, R8
	MUL   R8, R19
	MOVD  ZR, R20
	ADD   $MASKS, R5, R21
	ADD   $CONTACTS, R5, R22
	ADD   $OTHER_X, R5, R23
	ADD   $OTHER_Y, R5, R24
	ADD   $OTHER_REACH, R5, R25
	VMOVI $0, V20.B16
	SPLAT(0x7fffffff, V21)
	SPLAT(const_tinyBits, V22)
	SPLAT(ONE, V31)
	MOVD  $BIT_OF_EACH_BYTE, R8
	VDUP  R8, V23.D2

	// R7 the next mask, R9 the scan's index, R10 Self less that, R11 To less that, R12 the entry and Self's reach,
	// R13 where the wave's ranges end, R15, R16, R17 the scan's next entries.
wave:
	FSTPQ (F20, F20), NEXT_ENTRY(R5)
	FSTPQ (F20, F20), (NEXT_ENTRY+32)(R5)
	MOVD  R21, R7
	MOVD  ZR, R6
	MOVD  ZR, R13

span:
	MOVWU ContactRange_Self(R3), R10
	MOVWU ContactRange_From(R3), R9
	MOVWU ContactRange_To(R3), R11
	CMP   R13, R10
	CCMP  GE, R9, R13, $8
	BLT   deal
	ADD   $ContactRange__size, R3
	CMP   R10, R11
	CSINC GT, R11, R10, R13

	FMOVS (R0)(R10<<2), F16
	FMOVS (R1)(R10<<2), F17
	MOVWU (R2)(R10<<2), R12
	ADD   R6, R5, R8
	FMOVS F16, SELF_X(R8)
	FMOVS F17, SELF_Y(R8)
	MOVW  R12, SELF_REACH(R8)
	MOVW  R10, SELF_INDEX(R8)
	MOVW  R6, NEXT_ENTRY(R8)
	VDUP  V16.S[0], V16.S4
	VDUP  V17.S[0], V17.S4
	VDUP  R12, V19.S4
	FABS4(19, 18)
	VORR  V21.B16, V19.B16, V19.B16
	ORR   R12<<32, R6, R12
	SUB   R9, R10
	SUB   R9, R11
	ADD   R9<<2, R0, R15
	ADD   R9<<2, R1, R16
	ADD   R9<<2, R2, R17

scan:
	SCAN_16(V12)
	CMP $16, R11
	BLE scanned
	SCAN_16(V13)

scanned:
	MASK_OF(V12, V13)

	// Drop Self's own bit, and those past To.
	MOVD  $1, R14
	LSL   R10, R14
	CMP   $32, R10
	CSEL  LO, R14, ZR, R14
	BIC   R14, R8
	MOVD  $-1, R14
	LSL   R11, R14
	CMP   $32, R11
	CSEL  LT, R14, ZR, R14
	BICS  R14, R8

	STPW (R8, R9), (R7)
	MOVD R12, 8(R7)
	ADD  $16, R7, R8
	CSEL NE, R8, R7, R7
	ADD  $32, R9
	SUB  $32, R10
	SUBS $32, R11
	BGT  scan

	ADD $4, R6
	SUB R21, R7, R8
	CMP $(MASKS_FULL-MASKS), R8
	BHI deal
	CMP $ROW, R6
	BEQ deal
	CMP R4, R3
	BNE span

	// R13 the mask and R11 its bits left, R10 the next contact; R9 the other, R14 its reach, R15 the lane's NEXT_ENTRY less the row.
deal:
	CMP   R21, R7
	BEQ   nextWave
	MOVD  R21, R13
	MOVD  R22, R10
	MOVWU (R13), R11

hit:
	RBIT  R11, R9
	CLZ   R9, R9
	LDPW  4(R13), (R8, R15)
	LDPW  12(R13), (R12, R14)
	ADD   R8, R9
	ADD   $16, R13, R16
	SUB   $1, R11, R8
	ANDS  R8, R11
	CSEL  EQ, R14, R11, R11
	CSEL  EQ, R16, R13, R13

	// Pass over two soft circles, a bigger one, and a lane that is full.
	MOVWU  (R2)(R9<<2), R14
	TSTW   R14, R12
	BMI    nextHit
	LSLW   $1, R12
	CMPW   R14<<1, R12
	BLO    nextHit
	ADD    R5, R15
	MOVWU  NEXT_ENTRY(R15), R16
	CMP    R19, R16
	BGE    dropped
	ADD    $ROW, R16, R8
	MOVW   R8, NEXT_ENTRY(R15)
	STPW.P (R9, R16), 8(R10)
	MOVWU  (R0)(R9<<2), R8
	MOVWU  (R1)(R9<<2), R12
	MOVW   R8, (R23)(R16)
	MOVW   R12, (R24)(R16)
	MOVW   R14, (R25)(R16)

nextHit:
	CMP R7, R13
	BNE hit

	SUBS R22, R10, R8
	BEQ  nextWave
	ADD  R8>>3, R20

	// R9 the round's first entry and V13 its last; R11 the first of 4 lanes × 4; R12 is 0 until a lane pushes in this round.
	MOVD ZR, R9

round:
	ADD  $(ROW-1), R9, R8
	VDUP R8, V13.S4
	MOVD ZR, R11
	MOVD ZR, R12

	// R13 the Selves' rows, R15, R16, R17 the others'. V8, V9 the Selves, V10, V11, V14 the others, V12 the lanes that have a contact.
push:
	ADD   R11, R5, R13
	FMOVQ NEXT_ENTRY(R13), F12
	CMGT4(13, 12, 12)
	UMAXV4(12, 0)
	FMOVS F0, R8
	CBZ   R8, nextLanes
	MOVD  R8, R12
	ADD   R11, R9, R8
	ADD   R8, R23, R15
	ADD   R8, R24, R16
	ADD   R8, R25, R17
	FMOVQ SELF_X(R13), F8
	FMOVQ SELF_Y(R13), F9
	FMOVQ SELF_REACH(R13), F3
	FMOVQ (R15), F10
	FMOVQ (R16), F11
	FMOVQ (R17), F14
	FSUB4(8, 10, 0)
	FSUB4(9, 11, 1)
	FMUL4(0, 0, 2)
	FMUL4(1, 1, 4)
	FADD4(4, 2, 2)
	FSQRT4(2, 7)                  // the distance
	FABS4(3, 3)                   // ra
	FABS4(14, 4)                  // rb
	FADD4(4, 7, 5)
	FCMGT4(5, 3, 5)
	FCMGT4(20, 7, 6)
	VAND  V6.B16, V5.B16, V5.B16
	VORR  V14.B16, V5.B16, V5.B16
	FMOVQ F5, (R17)               // contained, or as it was
	FMUL4(3, 3, 5)
	FMUL4(4, 4, 6)
	FADD4(6, 5, 14)
	FMUL4(14, 2, 2)
	FADD4(22, 2, 2)
	FDIV4(2, 31, 2)
	FMUL4(2, 7, 2)
	FMUL4(2, 0, 0)
	FMUL4(2, 1, 1)                // the direction, over both areas
	FADD4(4, 3, 2)
	FSUB4(7, 2, 2)
	FMAXNM4(20, 2, 2)             // the overlap
	FMINNM4(3, 2, 3)
	FMINNM4(4, 2, 4)
	FMUL4(6, 3, 3)                // Self's move, times both areas
	FMUL4(5, 4, 4)                // and the other's
	MOVE(0, 8, SELF_X(R13), 10, F10, (R15))
	MOVE(1, 9, SELF_Y(R13), 11, F11, (R16))

nextLanes:
	ADD  $16, R11
	CMP  R6, R11
	BLT  push
	ADD  $ROW, R9
	CBNZ R12, round

writeOther:
	LDPW.W -8(R10), (R9, R16)
	MOVWU  (R23)(R16), R8
	MOVWU  (R24)(R16), R11
	MOVWU  (R25)(R16), R12
	MOVW   R8, (R0)(R9<<2)
	MOVW   R11, (R1)(R9<<2)
	MOVW   R12, (R2)(R9<<2)
	CMP    R22, R10
	BNE    writeOther

writeSelf:
	SUBS  $4, R6
	ADD   R6, R5, R13
	MOVWU SELF_INDEX(R13), R9
	MOVWU SELF_X(R13), R8
	MOVWU SELF_Y(R13), R11
	MOVW  R8, (R0)(R9<<2)
	MOVW  R11, (R1)(R9<<2)
	BNE   writeSelf

nextWave:
	CMP  R4, R3
	BNE  wave
	MOVD R20, ret+48(FP)
	RET

dropped:
	ADD $(1<<32), R20
	B   nextHit
