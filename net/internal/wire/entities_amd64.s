#include "textflag.h"
#include "go_asm.h"
#include "follow.h"
#include "put_amd64.h"

// ZIGZAG uses DX.
#define ZIGZAG(v) \
	MOVL v, DX;   \
	SARL $31, DX; \
	ADDL v, v;    \
	XORL DX, v

// WIDTH is bits.Len32.
#define WIDTH(v, to) \
	LZCNTL v, to; \
	NEGL   to;    \
	ADDL   $32, to

// PAIR_WIDTH zigzags AX and R14, and leaves their width in R15.
#define PAIR_WIDTH \
	ZIGZAG(AX);    \
	ZIGZAG(R14);   \
	MOVL AX, R15;  \
	ORL  R14, R15; \
	WIDTH(R15, R15)

// PUT_PAIR follows it, for a pair that fits in one put.
#define PUT_PAIR \
	SHLXQ R15, R14, R14;                     \
	ORQ   R14, AX;                           \
	SHLQ  $const_widthBits, AX;              \
	ORQ   R15, AX;                           \
	LEAL  const_widthBits(R15)(R15*1), R13;  \
	PUT

// NUMBER turns AX into the R13 bits that bitWriter.number puts. It uses DX and R15.
#define NUMBER \
	WIDTH(AX, R13);                 \
	MOVL    R13, R15;               \
	CMPL    R13, $const_fullWidth;  \
	MOVL    $32, DX;                \
	CMOVLCC DX, R13;                \
	MOVL    $const_fullWidth, DX;   \
	CMOVLCC DX, R15;                \
	SHLQ    $const_widthBits, AX;   \
	ORQ     R15, AX;                \
	ADDL    $const_widthBits, R13

// DI is the job, SI its indices and R8 its tracks. CX counts them. BX is the track, and R9 the last one.
TEXT ·putEntitiesBMI2(SB), NOSPLIT, $0-8
	MOVQ job+0(FP), DI
	MOVQ entitiesJob_indices(DI), SI
	MOVQ entitiesJob_tracks(DI), R8
	MOVQ entitiesJob_last(DI), R9
	MOVQ entitiesJob_writer(DI), AX
	OPEN_WRITER
	XORL CX, CX

entity:
	MOVL  CX, BX
	TESTQ SI, SI
	JZ    2(PC)
	MOVL  (SI)(CX*4), BX
	SHLQ  $TRACK_SHIFT, BX
	ADDQ  R8, BX
	TESTL $const_withName, entitiesJob_parts(DI)
	JZ    place

	// A 1, the slot, and a look if it is new.
	MOVL    body_look(BX), R14
	LEAQ    1(R14)(R14*1), AX
	MOVL    $const_lookBits, R15
	XORL    DX, DX
	CMPL    R14, body_look(R9)
	CMOVQEQ DX, AX
	CMOVLEQ DX, R15
	MOVL    entitiesJob_slotBits(DI), R13
	SHLXQ   R13, AX, AX
	MOVL    track_id(BX), DX
	ANDL    entitiesJob_slotMask(DI), DX
	ORQ     DX, AX
	LEAQ    1(AX)(AX*1), AX
	LEAL    2(R13)(R15*1), R13
	PUT

place:
	MOVL body_x(BX), AX
	SUBL body_x(R9), AX
	MOVL body_y(BX), R14
	SUBL body_y(R9), R14
	PAIR_WIDTH
	CMPL R15, $((const_maxPutBits-const_widthBits)/2)
	JHI  far
	PUT_PAIR

size:
	// The two flags, and a size if it is new.
	MOVL    body_size(BX), AX
	MOVL    AX, R14
	NUMBER
	LEAQ    1(AX*4), AX
	XORL    DX, DX
	CMPL    R14, body_size(R9)
	CMOVQEQ DX, AX
	CMOVLEQ DX, R13
	ADDL    $2, R13
	MOVL    body_extra(BX), R14
	CMPL    R14, body_extra(R9)
	JNE     extra

rest:
	PUT
	TESTL   $const_withStep, entitiesJob_parts(DI)
	JZ      next
	MOVWLSX track_stepX(BX), AX
	MOVWLSX track_stepY(BX), R14
	PAIR_WIDTH
	PUT_PAIR

next:
	MOVQ BX, R9
	INCQ CX
	CMPQ CX, entitiesJob_count(DI)
	JCS  entity
	MOVQ entitiesJob_writer(DI), AX
	CLOSE_WRITER
	RET

extra:
	ORQ  $2, AX
	PUT
	MOVL R14, AX
	NUMBER
	JMP  rest

far:
	SHLQ $const_widthBits, AX
	ORQ  $const_fullWidth, AX
	MOVL $(const_widthBits+32), R13
	PUT
	MOVL R14, AX
	MOVL $32, R13
	PUT
	JMP  size
