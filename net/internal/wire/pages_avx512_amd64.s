#include "textflag.h"
#include "go_asm.h"

// Operands read right to left, and a mask comes just before the result.
#define LE $0x12
#define GE $0x1d

// PAGE_SHIFT turns a page into the offset of its floats.
#define PAGE_SHIFT 7

DATA ·laneNumbers+0(SB)/8, $0x0706050403020100
DATA ·laneNumbers+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL ·laneNumbers(SB), RODATA|NOPTR, $16

// The order in which listAdds takes a page's lanes.
DATA addOrder<>+0(SB)/8, $0x1911090118100800
DATA addOrder<>+8(SB)/8, $0x1b130b031a120a02
DATA addOrder<>+16(SB)/8, $0x1d150d051c140c04
DATA addOrder<>+24(SB)/8, $0x1f170f071e160e06
GLOBL addOrder<>(SB), RODATA|NOPTR, $32

#define LOAD_BOX(at, job) \
	VBROADCASTSS (at+0)(job), Z10; \
	VBROADCASTSS (at+4)(job), Z11; \
	VBROADCASTSS (at+8)(job), Z12; \
	VBROADCASTSS (at+12)(job), Z13

#define TOUCHES(offset, to) \
	VMOVUPS offset(R10)(BX*1), Z4; \
	VMOVUPS offset(R8)(BX*1), Z2;  \
	VMOVUPS offset(R9)(BX*1), Z3;  \
	VSUBPS  Z4, Z2, Z0;            \
	VSUBPS  Z4, Z3, Z1;            \
	VADDPS  Z4, Z2, Z2;            \
	VADDPS  Z4, Z3, Z3;            \
	VCMPPS  LE, Z12, Z0, to;       \
	VCMPPS  LE, Z13, Z1, to, to;   \
	VCMPPS  GE, Z10, Z2, to, to;   \
	VCMPPS  GE, Z11, Z3, to, to

// NEAR adds to the mask in SI those of 16 pages whose bounds touch the box. The last 16 go first.
#define NEAR(offset) \
	VCMPPS GE, offset(AX)(R14*4), Z12, K1;      \
	VCMPPS GE, offset(BX)(R14*4), Z13, K1, K1;  \
	VCMPPS LE, offset(DX)(R14*4), Z10, K1, K1;  \
	VCMPPS LE, offset(R15)(R14*4), Z11, K1, K1; \
	KMOVW  K1, CX;                              \
	SHLQ   $16, SI;                             \
	ORQ    CX, SI

// R14 is the first of a run of pages, and SI has those that are near. DI writes those with a mark.
// R8 to R10 are the columns, R11 marks and R12 the count of those.
TEXT ·markAVX512(SB), NOSPLIT, $0-32
	MOVQ         job+0(FP), R13
	MOVQ         markJob_pages(R13), DI
	MOVQ         markJob_x(R13), R8
	MOVQ         markJob_y(R13), R9
	MOVQ         markJob_r(R13), R10
	MOVQ         markJob_marks(R13), R11
	MOVQ         markJob_visible(R13), R12
	MOVQ         markJob_count(R13), AX
	LEAQ         (DI)(AX*4), DI
	MOVQ         from+16(FP), R14
	LOAD_BOX(markJob_box, R13)
	MOVL         $1, AX
	VPBROADCASTB AX, Y14

run:
	MOVQ    bounds+8(FP), R15
	MOVQ    boxes_minX(R15), AX
	MOVQ    boxes_minY(R15), BX
	MOVQ    boxes_maxX(R15), DX
	MOVQ    boxes_maxY(R15), R15
	MOVQ    to+24(FP), CX
	SUBQ    R14, CX
	CMPQ    CX, $(const_runPages/2)
	JLS     half
	NEAR(192)
	NEAR(128)

half:
	NEAR(64)
	NEAR(0)
	MOVQ    to+24(FP), CX
	SUBQ    R14, CX
	MOVL    $const_runPages, AX
	CMPQ    CX, AX
	CMOVQHI AX, CX
	BZHIQ   CX, SI, SI
	JZ      next

page:
	TZCNTQ     SI, DX
	ADDL       R14, DX
	MOVL       DX, (DI)
	MOVL       DX, BX
	SHLQ       $PAGE_SHIFT, BX
	SHLQ       $(PAGE_SHIFT-2), DX
	TOUCHES(0, K1)
	TOUCHES(64, K2)
	KUNPCKWD   K1, K2, K1
	VMOVDQU8.Z Y14, K1, Y0
	VMOVDQU    Y0, (R11)(DX*1)
	KMOVD      K1, AX
	POPCNTL    AX, AX
	ADDQ       AX, R12
	ADDL       $31, AX
	SHRL       $5, AX
	LEAQ       (DI)(AX*4), DI
	BLSRQ      SI, SI
	JNZ        page

next:
	ADDQ $const_runPages, R14
	CMPQ R14, to+24(FP)
	JCS  run

	SUBQ markJob_pages(R13), DI
	SHRQ $2, DI
	MOVQ DI, markJob_count(R13)
	MOVQ R12, markJob_visible(R13)
	VZEROUPPER
	RET

// SI reads the pages, of which CX are left, and DI writes the entities. R11 is marks.
TEXT ·listAddsAVX512(SB), NOSPLIT, $0-32
	MOVQ    added+0(FP), DI
	MOVQ    marks+8(FP), R11
	MOVQ    pages+16(FP), SI
	MOVQ    count+24(FP), CX
	VMOVDQU addOrder<>(SB), Y4
	VPXOR   Y5, Y5, Y5

page:
	MOVL         (SI), DX
	SHLL         $(PAGE_SHIFT-2), DX
	VPERMB       (R11)(DX*1), Y4, Y0
	VMOVDQU      Y5, (R11)(DX*1)
	VPTESTMB     Y0, Y0, K1
	VPCOMPRESSB  Y4, K1, Y0
	VPBROADCASTD DX, Z1
	VPMOVZXBD    X0, Z2
	VPADDD       Z1, Z2, Z2
	VMOVDQU32    Z2, (DI)
	KMOVD        K1, AX
	POPCNTL      AX, AX
	CMPL         AX, $16
	JHI          many

next:
	LEAQ (DI)(AX*4), DI
	ADDQ $4, SI
	DECQ CX
	JNZ  page
	VZEROUPPER
	RET

many:
	VEXTRACTI128 $1, Y0, X0
	VPMOVZXBD    X0, Z2
	VPADDD       Z1, Z2, Z2
	VMOVDQU32    Z2, 64(DI)
	JMP          next
