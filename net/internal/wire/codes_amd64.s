#include "textflag.h"
#include "go_asm.h"
#include "put_amd64.h"

// The parts of the code at an index. Its length is read with its flag, which makes it too long for a pair.
#define LOW_HALF(i) 0(R8)(i*8)
#define LENGTH(i) 3(R8)(i*8)
#define BITS(i) 4(R8)(i*8)

// APPEND adds value, which has so many bytes, to one of the job's lists. It uses BX, DX and R15.
#define APPEND(MOVE, value, bytes, list, count) \
	MOVQ job+0(FP), BX;          \
	MOVQ list(BX), DX;           \
	MOVQ count(BX), R15;         \
	MOVE value, (DX)(R15*bytes); \
	INCQ count(BX)

// SI reads the known entities and DI writes those kept, while CX is the last of them. R8 is codes and R9 unsent.
TEXT ·putCodesBMI2(SB), NOSPLIT, $0-8
	MOVQ job+0(FP), BX
	MOVQ codesJob_known(BX), SI
	MOVQ SI, DI
	MOVQ codesJob_count(BX), CX
	LEAQ -4(SI)(CX*4), CX
	MOVQ codesJob_codes(BX), R8
	MOVQ codesJob_unsent(BX), R9
	MOVQ codesJob_writer(BX), AX
	OPEN_WRITER
	JMP  next

	// Most neighbours both stay in view, have no details, and fit in one put.
	PCALIGN $32
pair:
	MOVL    (SI), AX
	MOVL    4(SI), BX
	MOVBLZX LENGTH(AX), DX
	MOVBLZX LENGTH(BX), R13
	ADDL    DX, R13
	CMPL    R13, $const_maxPutBits
	JHI     single
	MOVL    $const_indexMask, R14
	MOVL    R14, R15
	ANDL    LOW_HALF(AX), R14
	ANDL    LOW_HALF(BX), R15
	CMPB    (R9)(R14*1), $0
	JEQ     single
	CMPB    (R9)(R15*1), $0
	JEQ     single
	MOVB    $0, (R9)(R14*1)
	MOVB    $0, (R9)(R15*1)
	MOVL    BITS(AX), AX
	MOVL    BITS(BX), BX
	SHLXQ   DX, BX, BX
	ORQ     BX, AX
	MOVL    R14, (DI)
	MOVL    R15, 4(DI)
	ADDQ    $8, SI
	ADDQ    $8, DI
	PUT

next:
	CMPQ SI, CX
	JCS  pair
	JHI  done

single:
	MOVL    (SI), AX
	MOVL    LOW_HALF(AX), R14
	ANDL    $const_indexMask, R14
	CMPB    (R9)(R14*1), $0
	JEQ     went
	MOVB    $0, (R9)(R14*1)
	MOVL    R14, (DI)
	ADDQ    $4, DI
	MOVBLZX LENGTH(AX), R13
	MOVL    BITS(AX), AX
	BTRL    $const_codeLengthBits, R13
	JCC     put
	APPEND(MOVL, R14, 4, codesJob_absolute, codesJob_absoluteCount)

put:
	ADDQ $4, SI
	PUT
	JMP  next

went:
	MOVQ job+0(FP), BX
	MOVQ SI, R14
	SUBQ codesJob_known(BX), R14
	SHLQ $(32-2), R14
	ORQ  AX, R14
	APPEND(MOVQ, R14, 8, codesJob_left, codesJob_leftCount)
	MOVL $((const_codeGone>>const_indexBits)&127), R13
	MOVL $(const_codeGone>>const_codeShift), AX
	JMP  put

done:
	MOVQ job+0(FP), BX
	MOVQ codesJob_writer(BX), AX
	CLOSE_WRITER
	RET
