#include "textflag.h"
#include "go_asm.h"

// The parts of the code at an index. Its length is read with its flag, which makes it too long for a pair.
#define INDEX(i) 0(R8)(i*8)
#define LENGTH(i) 2(R8)(i*8)
#define FLAG(i) 3(R8)(i*8)
#define BITS(i) 4(R8)(i*8)

// PUT is putAt for the R13 bits in AX. It uses DX.
#define PUT \
	SHLXQ R11, AX, AX;  \
	ORQ   AX, R12;      \
	ADDL  R13, R11;     \
	MOVQ  R12, (R10);   \
	MOVL  R11, DX;      \
	ANDL  $7, R11;      \
	ANDL  $~7, DX;      \
	SHRXQ DX, R12, R12; \
	SHRL  $3, DX;       \
	ADDQ  DX, R10

// APPEND adds value to one of the job's lists. It uses BX, DX and R13.
#define APPEND(value, list, count) \
	MOVQ job+0(FP), BX;      \
	MOVQ list(BX), DX;       \
	MOVQ count(BX), R13;     \
	MOVW value, (DX)(R13*2); \
	INCQ count(BX)

// SI reads the known entities and DI writes those kept, while CX is the last of them. R8 is codes and R9 unsent.
// R10 is the unfinished byte, which has the R11 bits in R12.
TEXT ·putCodesBMI2(SB), NOSPLIT, $0-8
	MOVQ job+0(FP), BX
	MOVQ codesJob_known(BX), SI
	MOVQ SI, DI
	MOVQ codesJob_count(BX), CX
	LEAQ -knownEntity__size(SI)(CX*knownEntity__size), CX
	MOVQ codesJob_codes(BX), R8
	MOVQ codesJob_unsent(BX), R9
	MOVQ codesJob_writer(BX), AX
	MOVQ bitWriter_tail(AX), R12
	MOVQ bitWriter_at(AX), R11
	MOVQ R11, R10
	SHRQ $3, R10
	ADDQ bitWriter_buf(AX), R10
	ANDL $7, R11
	JMP  next

	// Most neighbours both stay in view, have no details, and fit in one put.
	PCALIGN $32
pair:
	MOVWLZX knownEntity_index(SI), AX
	MOVWLZX (knownEntity__size+knownEntity_index)(SI), BX
	MOVWLZX LENGTH(AX), DX
	MOVWLZX LENGTH(BX), R13
	ADDL    DX, R13
	CMPL    R13, $const_maxPutBits
	JHI     single
	MOVWLZX INDEX(AX), R14
	MOVWLZX INDEX(BX), R15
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
	MOVQ    (SI), BX
	MOVQ    BX, (DI)
	MOVW    R14, knownEntity_index(DI)
	MOVW    R15, (knownEntity__size+knownEntity_index)(DI)
	ADDQ    $(2*knownEntity__size), SI
	ADDQ    $(2*knownEntity__size), DI
	PUT

next:
	CMPQ SI, CX
	JCS  pair
	JHI  done

single:
	MOVWLZX knownEntity_slot(SI), R15
	MOVWLZX knownEntity_index(SI), AX
	ADDQ    $knownEntity__size, SI
	MOVQ    $const_codeGone, DX
	CMPQ    DX, (R8)(AX*8)
	JEQ     went
	MOVWLZX INDEX(AX), R14
	CMPB    (R9)(R14*1), $0
	JEQ     went
	MOVB    $0, (R9)(R14*1)
	MOVW    R15, knownEntity_slot(DI)
	MOVW    R14, knownEntity_index(DI)
	ADDQ    $knownEntity__size, DI
	CMPB    FLAG(AX), $0
	JEQ     stayed
	APPEND(R14, codesJob_restated, codesJob_restatedCount)

stayed:
	MOVBLZX LENGTH(AX), R13
	MOVL    BITS(AX), AX
	PUT
	JMP     next

went:
	APPEND(R15, codesJob_left, codesJob_leftCount)
	MOVL $((const_codeGone>>const_indexBits)&255), R13
	MOVL $(const_codeGone>>const_codeShift), AX
	PUT
	JMP  next

done:
	MOVQ job+0(FP), BX
	SUBQ codesJob_known(BX), DI
	SHRQ $2, DI
	MOVQ DI, codesJob_kept(BX)
	MOVQ codesJob_writer(BX), AX
	SUBQ bitWriter_buf(AX), R10
	LEAQ (R11)(R10*8), R11
	MOVQ R11, bitWriter_at(AX)
	MOVQ R12, bitWriter_tail(AX)
	RET
