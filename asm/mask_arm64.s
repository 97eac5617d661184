#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// TEST_4 sets out where the next 4 circles touch the view.
#define TEST_4(out) \
	VLD1.P 16(R5), [V0.S4]; \
	VLD1.P 16(R6), [V1.S4]; \
	VLD1.P 16(R7), [V2.S4]; \
	EDGES;                  \
	TOUCHES(3, 4, 5, 6);    \
	VMOV   V3.B16, out.B16

#define TEST_16(out) \
	TEST_4(V8);  \
	TEST_4(V9);  \
	TEST_4(V10); \
	TEST_4(V11); \
	NARROW(V8, V9, V10, V11, out)

// R0 masks; R9 runs and R4 how many are left; R1, R2, R3 the columns and R5, R6, R7 their next entries.
TEXT ·cullMasksVector(SB), NOSPLIT, $0-56
	MOVD masks+0(FP), R0
	MOVD runs+8(FP), R9
	MOVD x+16(FP), R1
	MOVD y+24(FP), R2
	MOVD r+32(FP), R3
	MOVD n+40(FP), R4
	MOVD view+48(FP), R8
	LOAD_VIEW(R8)
	MOVD $BIT_OF_EACH_BYTE, R8
	VDUP R8, V23.D2

run:
	MOVHU.P 2(R9), R8
	ADD     R8<<7, R1, R5
	ADD     R8<<7, R2, R6
	ADD     R8<<7, R3, R7
	TEST_16(V12)
	TEST_16(V13)
	MASK_OF(V12, V13)
	MOVW.P  R8, 4(R0)
	SUBS    $1, R4
	BNE     run
	RET
