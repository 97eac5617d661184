#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/avx2_amd64.h"
#include "separate.h"

// After two packs, this order of 32-bit groups puts 32 lanes' bytes back in line.
DATA unpack<>+0(SB)/8, $0x0703060205010400
GLOBL unpack<>(SB), RODATA|NOPTR, $8

// SCAN sets out where 8 circles overlap Self, which is in Y12, Y13 and Y14.
// Y11 masks a reach: it keeps the sign when Self is soft, so that few other soft circles come up.
#define SCAN(offset, out) \
	VSUBPS offset(SI)(BX*4), Y12, out; \
	VSUBPS offset(DI)(BX*4), Y13, Y4;  \
	VANDPS offset(R8)(BX*4), Y11, Y5;  \
	VADDPS Y14, Y5, Y5;                \
	WITHIN(out, Y4, Y5)

// PUSH does the round at BX for 8 lanes, whose Selves are at ax and ay. Y8 is the round's last entry.
#define PUSH(half, ax, ay) \
	VMOVUPS   (OTHER_X+half)(R14)(BX*1), Y0;       \
	VMOVUPS   (OTHER_Y+half)(R14)(BX*1), Y1;       \
	VSUBPS    ax, Y0, Y0;                          \
	VSUBPS    ay, Y1, Y1;                          \
	VMULPS    Y0, Y0, Y2;                          \
	VMULPS    Y1, Y1, Y3;                          \
	VADDPS    Y3, Y2, Y2;                          \
	VSQRTPS   Y2, Y7;                              /* the distance */ \
	VANDPS    (SELF_REACH+half)(R14), Y10, Y3;     /* ra */ \
	VANDPS    (OTHER_REACH+half)(R14)(BX*1), Y10, Y4; /* rb */ \
	VMULPS    Y3, Y3, Y5;                          \
	VMULPS    Y4, Y4, Y6;                          \
	VADDPS    Y6, Y5, Y5;                          \
	VMULPS    Y5, Y2, Y2;                          \
	VADDPS    TINY, Y2, Y2;                        \
	VMOVUPS   ONES(R14), Y5;                       \
	VDIVPS    Y2, Y5, Y2;                          \
	VMULPS    Y2, Y7, Y2;                          \
	VMULPS    Y2, Y0, Y0;                          \
	VMULPS    Y2, Y1, Y1;                          /* the direction, over both areas */ \
	VADDPS    Y4, Y7, Y5;                          \
	VCMPPS    LT, Y3, Y5, Y5;                      \
	VCMPPS    GT, Y9, Y7, Y2;                      \
	VANDPS    Y2, Y5, Y5;                          \
	VORPS     (OTHER_REACH+half)(R14)(BX*1), Y5, Y5; \
	VMOVUPS   Y5, (OTHER_REACH+half)(R14)(BX*1);   /* contained, or as it was */ \
	VADDPS    Y4, Y3, Y2;                          \
	VSUBPS    Y7, Y2, Y2;                          \
	VMAXPS    Y9, Y2, Y2;                          /* the overlap */ \
	VMULPS    Y3, Y3, Y5;                          \
	VMINPS    Y3, Y2, Y3;                          \
	VMINPS    Y4, Y2, Y4;                          \
	VMULPS    Y6, Y3, Y3;                          /* Self's move, times both areas */ \
	VMULPS    Y5, Y4, Y4;                          /* and the other's */ \
	VMOVDQU   (NEXT_ENTRY+half)(R14), Y7;           \
	VPCMPGTD  Y8, Y7, Y7;                          /* the lanes that have a contact */ \
	MOVE(Y0, ax, OTHER_X+half);                    \
	MOVE(Y1, ay, OTHER_Y+half)

#define MOVE(direction, self, other) \
	VMULPS  direction, Y3, Y5;             \
	VANDPS  Y7, Y5, Y5;                    \
	VSUBPS  Y5, self, self;                \
	VMULPS  direction, Y4, Y5;             \
	VADDPS  (other)(R14)(BX*1), Y5, Y5;    \
	VMOVUPS Y5, (other)(R14)(BX*1)

#define TINY Y11
#define ONES (RANGES_END+32)

// SI, DI, R8 the columns; R9 the next range; R13 the wave's lanes × 4; R14 the frame.
// Y9 zero, Y10 all bits but the sign.
TEXT ·separateVector(SB), 0, $25344-56
	LEAQ     63(SP), R14
	ANDQ     $-64, R14
	MOVQ     x+0(FP), SI
	MOVQ     y+8(FP), DI
	MOVQ     reach+16(FP), R8
	MOVQ     ranges+24(FP), R9
	MOVQ     n+32(FP), AX
	IMULQ    $ContactRange__size, AX
	ADDQ     R9, AX
	MOVQ     AX, RANGES_END(R14)
	MOVQ     limit+40(FP), AX
	IMULQ    $ROW, AX
	MOVQ     AX, ENTRIES_END(R14)
	MOVQ     $0, CONTACT_COUNT(R14)
	VPXOR    Y9, Y9, Y9
	VPCMPEQD Y10, Y10, Y10
	VPSRLD   $1, Y10, Y10
	SPLAT(ONE, X0, Y0)
	VMOVUPS  Y0, ONES(R14)

	// R10 Self less the scan's index, R11 Self's reach, R12 the next mask, R15 where the wave's ranges end.
wave:
	VPMOVZXBD unpack<>(SB), Y15
	VMOVDQU   Y9, NEXT_ENTRY(R14)
	VMOVDQU   Y9, (NEXT_ENTRY+32)(R14)
	LEAQ      MASKS(R14), R12
	XORL      R13, R13
	XORL      R15, R15

span:
	MOVL    ContactRange_Self(R9), R10
	MOVL    ContactRange_From(R9), BX
	MOVL    ContactRange_To(R9), CX
	CMPL    R10, R15
	JLT     deal
	CMPL    BX, R15
	JLT     deal
	ADDQ    $ContactRange__size, R9
	LEAL    1(R10), R15
	CMPL    CX, R15
	CMOVLGT CX, R15

	MOVL         (R8)(R10*4), R11
	VBROADCASTSS (SI)(R10*4), Y12
	VBROADCASTSS (DI)(R10*4), Y13
	VBROADCASTSS (R8)(R10*4), Y11
	VPAND        Y10, Y11, Y14
	VPOR         Y10, Y11, Y11
	VMOVSS       X12, SELF_X(R14)(R13*1)
	VMOVSS       X13, SELF_Y(R14)(R13*1)
	MOVL         R11, SELF_REACH(R14)(R13*1)
	MOVL         R10, SELF_INDEX(R14)(R13*1)
	MOVL         R13, NEXT_ENTRY(R14)(R13*1)
	SHLQ         $32, R11
	ORQ          R13, R11
	SUBL         BX, CX
	SUBL         BX, R10

	PCALIGN $32

scan:
	SCAN(0, Y0)
	SCAN(32, Y1)
	CMPL CX, $16
	JLE  short
	SCAN(64, Y2)
	SCAN(96, Y3)
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKSSWB Y2, Y0, Y0
	VPERMD    Y0, Y15, Y0
	VPMOVMSKB Y0, AX

	// Drop Self's own bit, and those past To.
scanned:
	MOVL    $32, DX
	CMPL    R10, DX
	CMOVLCS R10, DX
	BTRQ    DX, AX
	MOVL    $32, DX
	CMPL    CX, DX
	CMOVLLT CX, DX
	BZHIL   DX, AX, AX

	MOVL    AX, (R12)
	MOVL    BX, 4(R12)
	MOVQ    R11, 8(R12)
	LEAQ    16(R12), DX
	CMOVQNE DX, R12
	ADDL    $32, BX
	SUBL    $32, R10
	SUBL    $32, CX
	JGT     scan

	ADDL $4, R13
	LEAQ MASKS_FULL(R14), AX
	CMPQ R12, AX
	JHI  deal
	CMPL R13, $ROW
	JEQ  deal
	CMPQ R9, RANGES_END(R14)
	JNE  span

	// R15 the mask and CX its bits left, R10 the next contact.
deal:
	LEAQ MASKS(R14), R15
	CMPQ R12, R15
	JEQ  nextWave
	LEAQ CONTACTS(R14), R10
	MOVL (R15), CX

hit:
	TZCNTL  CX, BX
	ADDL    4(R15), BX
	MOVL    8(R15), R11
	MOVL    12(R15), DX
	LEAQ    16(R15), AX
	BLSRL   CX, CX
	CMOVLEQ (AX), CX
	CMOVQEQ AX, R15

	// Pass over two soft circles, a bigger one, and a lane that is full.
	MOVL   (R8)(BX*4), AX
	TESTL  AX, DX
	JMI    nextHit
	VMOVD  AX, X2
	ADDL   AX, AX
	ADDL   DX, DX
	CMPL   AX, DX
	JHI    nextHit
	MOVL   NEXT_ENTRY(R14)(R11*1), AX
	CMPL   AX, ENTRIES_END(R14)
	JGE    dropped
	LEAL   ROW(AX), DX
	MOVL   DX, NEXT_ENTRY(R14)(R11*1)
	MOVL   BX, (R10)
	MOVL   AX, 4(R10)
	ADDQ   $8, R10
	MOVL   (SI)(BX*4), DX
	MOVL   (DI)(BX*4), R11
	MOVL   DX, OTHER_X(R14)(AX*1)
	MOVL   R11, OTHER_Y(R14)(AX*1)
	VMOVSS X2, OTHER_REACH(R14)(AX*1)

nextHit:
	CMPQ R15, R12
	JNE  hit

	LEAQ CONTACTS(R14), R15
	MOVQ R10, AX
	SUBQ R15, AX
	JEQ  nextWave
	SHRQ $3, AX
	ADDQ AX, CONTACT_COUNT(R14)

	// CX and DX have a bit for each lane of a half that is in the next round.
	VMOVUPS SELF_X(R14), Y12
	VMOVUPS SELF_Y(R14), Y13
	VMOVUPS (SELF_X+32)(R14), Y14
	VMOVUPS (SELF_Y+32)(R14), Y15
	SPLAT(const_tinyBits, X11, TINY)
	SPLAT(ROW-1, X8, Y8)
	XORL    BX, BX
	MOVL    $1, CX
	LEAL    -4(R13), DX
	SHRL    $5, DX

round:
	TESTL CX, CX
	JZ    secondHalf
	PUSH(0, Y12, Y13)

secondHalf:
	TESTL DX, DX
	JZ    nextRound
	PUSH(32, Y14, Y15)

nextRound:
	ADDL         $ROW, BX
	LEAL         (ROW-1)(BX), AX
	VMOVD        AX, X8
	VPBROADCASTD X8, Y8
	VMOVDQU      NEXT_ENTRY(R14), Y0
	VMOVDQU      (NEXT_ENTRY+32)(R14), Y1
	VPCMPGTD     Y8, Y0, Y0
	VPCMPGTD     Y8, Y1, Y1
	VMOVMSKPS    Y0, CX
	VMOVMSKPS    Y1, DX
	MOVL         CX, AX
	ORL          DX, AX
	JNZ          round

	VMOVUPS Y12, SELF_X(R14)
	VMOVUPS Y13, SELF_Y(R14)
	VMOVUPS Y14, (SELF_X+32)(R14)
	VMOVUPS Y15, (SELF_Y+32)(R14)

writeOther:
	MOVL (R15), BX
	MOVL 4(R15), AX
	MOVL OTHER_X(R14)(AX*1), CX
	MOVL OTHER_Y(R14)(AX*1), DX
	MOVL OTHER_REACH(R14)(AX*1), AX
	MOVL CX, (SI)(BX*4)
	MOVL DX, (DI)(BX*4)
	MOVL AX, (R8)(BX*4)
	ADDQ $8, R15
	CMPQ R15, R10
	JNE  writeOther

writeSelf:
	MOVL (SELF_INDEX-4)(R14)(R13*1), BX
	MOVL (SELF_X-4)(R14)(R13*1), CX
	MOVL (SELF_Y-4)(R14)(R13*1), DX
	MOVL CX, (SI)(BX*4)
	MOVL DX, (DI)(BX*4)
	SUBL $4, R13
	JNZ  writeSelf

nextWave:
	CMPQ R9, RANGES_END(R14)
	JNE  wave
	MOVQ CONTACT_COUNT(R14), AX
	MOVQ AX, ret+48(FP)
	VZEROUPPER
	RET

short:
	VMOVMSKPS Y0, AX
	VMOVMSKPS Y1, DX
	SHLL      $8, DX
	ORL       DX, AX
	JMP       scanned

dropped:
	INCL (CONTACT_COUNT+4)(R14)
	JMP  nextHit
