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

TEXT ·each(SB), NOSPLIT, $0-32
	MOVQ p+0(FP), BX
	MOVQ size+8(FP), DX
	MOVQ indices+16(FP), SI
	MOVQ count+24(FP), CX

entry:
	MOVL       (SI), AX
	IMULQ      DX, AX
	PREFETCHT0 (BX)(AX*1)
	ADDQ       $4, SI
	DECQ       CX
	JNZ        entry
	RET
