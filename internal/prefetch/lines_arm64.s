#include "textflag.h"

// R0 is the line, and R1 the end.
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVD p+0(FP), R0
	MOVD bytes+8(FP), R1
	ADD  R0, R1
	AND  $~63, R0

line:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	CMP  R1, R0
	BLO  line
	RET

TEXT ·four(SB), NOSPLIT, $0-32
	MOVD a+0(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD b+8(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD c+16(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD d+24(FP), R0
	PRFM (R0), PLDL1KEEP
	RET

TEXT ·each(SB), NOSPLIT, $0-32
	MOVD p+0(FP), R1
	MOVD size+8(FP), R2
	MOVD indices+16(FP), R3
	MOVD count+24(FP), R4

entry:
	MOVWU.P 4(R3), R0
	MADD    R2, R1, R0, R0
	PRFM    (R0), PLDL1KEEP
	SUBS    $1, R4
	BNE     entry
	RET
