#include "textflag.h"
#include "go_asm.h"
#include "avx2_amd64.h"

// After two packs, this order of 32-bit groups puts 32 lanes' bytes back in line.
DATA unpack<>+0(SB)/8, $0x0703060205010400
GLOBL unpack<>(SB), RODATA|NOPTR, $8

// SCAN sets out where 8 circles overlap Self.
#define SCAN(offset, out) \
	VSUBPS offset(SI)(BX*4), Y12, out; \
	VSUBPS offset(DI)(BX*4), Y13, Y4;  \
	VANDPS offset(R8)(BX*4), Y11, Y5;  \
	VADDPS Y14, Y5, Y5;                \
	WITHIN(out, Y4, Y5)

// A turn scans 32 circles at a time into a list on the stack: a mask of hits and
// the index of its first bit. Then one loop walks every bit of every mask.
//
// SI, DI, R8 the columns; R9 the turn; R10 Self, R11 its reach's bits, Y12, Y13, Y14
// its circle; R12 the list's end; R13 pairs met. Y11 masks a reach: it leaves
// the sign on when Self is soft, so that few other soft circles come up.
// Y15 unpack, X10 tiny, X9 zero, X8 the sign bit in two lanes.
TEXT ·separateVector(SB), 0, $1056-48
	MOVQ      x+0(FP), SI
	MOVQ      y+8(FP), DI
	MOVQ      reach+16(FP), R8
	MOVQ      turns+24(FP), R9
	MOVQ      n+32(FP), AX
	IMULQ     $Turn__size, AX
	ADDQ      R9, AX
	MOVQ      AX, end-8(SP)
	XORQ      R13, R13
	VPMOVZXBD unpack<>(SB), Y15
	SPLAT(0x1e3ce508, X10, X10)
	VPXOR     X9, X9, X9
	SPLAT(SIGN, X8, X8)
	VMOVQ     X8, X8

turn:
	MOVL         Turn_Self(R9), R10
	MOVL         (R8)(R10*4), R11
	LEAL         (R11)(R11*1), AX
	CMPL         AX, $0xff000000
	JHI          nextTurn
	VBROADCASTSS (SI)(R10*4), Y12
	VBROADCASTSS (DI)(R10*4), Y13
	VBROADCASTSS (R8)(R10*4), Y11
	VPCMPEQD     Y0, Y0, Y0
	VPSRLD       $1, Y0, Y0
	VPAND        Y0, Y11, Y14
	VPOR         Y0, Y11, Y11
	MOVL         Turn_From(R9), BX
	MOVL         Turn_To(R9), CX
	SUBL         BX, CX
	MOVQ         SP, R12

	PCALIGN $32

scan:
	SCAN(0, Y0)
	SCAN(32, Y1)
	SCAN(64, Y2)
	SCAN(96, Y3)
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKSSWB Y2, Y0, Y0
	VPERMD    Y0, Y15, Y0
	VPMOVMSKB Y0, AX

	// Drop the bits past To, and Self's own.
	MOVL    $32, R15
	CMPL    CX, R15
	MOVL    R15, DX
	CMOVLLT CX, DX
	BZHIL   DX, AX, AX
	MOVL    R10, DX
	SUBL    BX, DX
	CMPL    DX, R15
	CMOVLHI R15, DX
	BTRQ    DX, AX

	MOVL    AX, (R12)
	MOVL    BX, 4(R12)
	LEAQ    8(R12), DX
	TESTL   AX, AX
	CMOVQNE DX, R12
	ADDL    $32, BX
	SUBL    $32, CX
	JGT     scan

	CMPQ      R12, SP
	JEQ       nextTurn
	VUNPCKLPS X13, X12, X12
	MOVQ      SP, R15
	MOVL      (R15), CX

	// X12 holds Self's place twice. The pair's four coordinates move as one vector.
hit:
	TZCNTL  CX, BX
	ADDL    4(R15), BX
	LEAQ    8(R15), DX
	BLSRL   CX, CX
	CMOVLEQ (DX), CX
	CMOVQEQ DX, R15

	MOVL  (R8)(BX*4), AX
	TESTL R11, AX
	JMI   nextHit
	ADDL  AX, AX
	LEAL  (R11)(R11*1), DX
	CMPL  AX, DX
	JHI   nextHit
	INCQ  R13

	VBROADCASTSS (R8)(BX*4), X6
	VBROADCASTSS (SI)(BX*4), X0
	VBROADCASTSS (DI)(BX*4), X1
	VBLENDPS     $10, X1, X0, X0    // xb yb xb yb
	VSUBPS       X12, X0, X1
	VMULPS       X1, X1, X2
	VPSHUFD      $0xb1, X2, X3
	VADDPS       X3, X2, X2
	VSQRTPS      X2, X2             // the distance
	VANDNPS      X6, X8, X7
	VPSHUFD      $0, X7, X7         // rb
	VBLENDPS     $12, X7, X14, X3   // ra ra rb rb
	VMULPS       X3, X3, X4
	VPSHUFD      $0x4e, X4, X5
	VADDPS       X5, X4, X4
	VXORPS       X8, X5, X5
	VDIVPS       X4, X5, X5         // the shares, with Self's negated
	VMAXPS       X10, X2, X4
	VDIVPS       X4, X1, X1         // the direction
	VADDPS       X7, X14, X4
	VSUBPS       X2, X4, X4
	VMAXPS       X9, X4, X4
	VMINPS       X3, X4, X4
	VMULPS       X5, X4, X4
	VMULPS       X1, X4, X4
	VBLENDPS     $12, X0, X12, X0
	VADDPS       X4, X0, X0
	VMOVDDUP     X0, X12
	VEXTRACTPS   $2, X0, (SI)(BX*4)
	VEXTRACTPS   $3, X0, (DI)(BX*4)

	VADDSS X7, X2, X7
	VCMPSS LT, X14, X7, X7
	VCMPSS GT, X9, X2, X2
	VPAND  X2, X7, X7
	VPOR   X7, X6, X6
	VMOVSS X6, (R8)(BX*4)

nextHit:
	CMPQ       R15, R12
	JNE        hit
	VMOVSS     X12, (SI)(R10*4)
	VEXTRACTPS $1, X12, (DI)(R10*4)

nextTurn:
	ADDQ $Turn__size, R9
	CMPQ R9, end-8(SP)
	JNE  turn
	MOVQ R13, ret+40(FP)
	VZEROUPPER
	RET
