#include "textflag.h"

// AX is the line, and BX the end.
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVQ p+0(FP), AX
	MOVQ bytes+8(FP), BX
	ADDQ AX, BX
	ANDQ $~63, AX

line:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, BX
	JCS        line
	RET

TEXT ·four(SB), NOSPLIT, $0-32
	MOVQ       a+0(FP), AX
	PREFETCHT0 (AX)
	MOVQ       b+8(FP), AX
	PREFETCHT0 (AX)
	MOVQ       c+16(FP), AX
	PREFETCHT0 (AX)
	MOVQ       d+24(FP), AX
	PREFETCHT0 (AX)
	RET
